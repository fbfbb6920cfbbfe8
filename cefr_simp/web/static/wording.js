// The page's words. The server's messages are English, so findings are worded here by their kind.

import { get } from "./api.js";
import { element } from "./marks.js";

const LONGEST_QUOTE = 70;
let words;

export async function loadWording(code) {
  words = await get(`static/wording/${code}.json`);
  document.documentElement.lang = code;
}

/** A pair of templates is the singular and the plural for `values.n`. */
function filled(template, values) {
  const chosen = Array.isArray(template) ? template[values.n === 1 ? 0 : 1] : template;
  return chosen.replace(/\{(\w+)\}/g, (_, name) => values[name]);
}

export function say(key, values = {}) {
  return filled(words.page[key] ?? key.split(".").reduce((table, name) => table[name], words), values);
}

export function translate(root) {
  for (const each of root.querySelectorAll("[data-say]")) each.textContent = say(each.dataset.say);
  for (const each of root.querySelectorAll("[data-placeholder]")) each.placeholder = say(each.dataset.placeholder);
}

export const listed = (items) => new Intl.ListFormat(document.documentElement.lang).format([...new Set(items)]);

function quoted(text) {
  const all = text.trim().split(/\s+/);
  const short = text.length > LONGEST_QUOTE && all.length > 8 ? [...all.slice(0, 5), "…", ...all.slice(-3)] : all;
  return say("quote", { text: short.join(" ") });
}

const named = (table, kind) => words[table][kind] ?? words[table].other;
const english = (message) => element("span", { lang: "en" }, message);

/** Hints as {kind, spans}. Those of a kind that has a plural are told together. */
export function grouped(hints) {
  const groups = new Map();
  for (const hint of hints) {
    const key = Array.isArray(named("hints", hint.kind)) ? hint.kind : hint;
    groups.set(key, { kind: hint.kind, spans: [...(groups.get(key)?.spans ?? []), hint.span] });
  }
  return [...groups.values()];
}

export function wordHint({ kind, spans }, target) {
  const texts = spans.map((span) => quoted(span.text));
  return filled(named("hints", kind), { text: listed(texts), target, n: new Set(texts).size });
}

export const wordEdit = (kind) => named("edits", kind);
export const wordCheck = (name) => named("checks", name);

export function wordProblem({ kind, message, source_span: source, output_span: output }) {
  const place = source && output ? "place_both" : source ? "place_source" : output && "place_output";
  const quotes = { source: source && quoted(source.text), output: output && quoted(output.text) };
  // The judge explains in its own words, which no table can hold.
  const ownWords = kind === "llm_judge" || !(kind in words.problems);
  return [named("problems", kind), place && ` ${say(place, quotes)}`, ownWords && details(message)];
}

export function wordFault({ kind, message }) {
  const explained = ["no_server", "other_language", "too_long", "empty", "format"].includes(kind);
  return [named("faults", kind), !explained && message && details(message)].filter(Boolean);
}

function details(message) {
  return element("details", {}, element("summary", {}, say("details")), english(message));
}
