// Draws all that is outside the paragraphs.

import { element } from "./marks.js";
import { listed, say, translate, wordFault } from "./wording.js";

const LOOPBACK = /^(localhost|127(\.\d+){3}|\[::1\])$/;

export const byId = (id) => document.getElementById(id);

function put(id, text) {
  if (byId(id).textContent !== text) byId(id).textContent = text;
}

export function showFault(fault) {
  const close = () => element("button", { type: "button", className: "quiet", onclick: () => showFault() }, say("close"));
  byId("fault").replaceChildren(...(fault ? [...wordFault(fault), close()] : []));
}

export function showSetup(setup, page) {
  const { target, lang } = page.settings();
  translate(document.querySelector("header"));
  translate(byId("job"));
  translate(document.querySelector(".toolbar"));
  put("caution", say("caution"));
  document.title = `${say("title")} – cefr-simp`;
  Object.assign(byId("page-language"), { textContent: say("other_language"), lang: say("other_code") });
  for (const option of byId("lang").options) option.text = say(`languages.${option.value}`);

  // To someone at another computer, the server is one more place that gets the text.
  const hosts = [...(LOOPBACK.test(location.hostname) ? [] : [location.hostname]), ...setup.outside_hosts];
  put("privacy", hosts.length ? say("text_leaves", { hosts: listed(hosts) }) : say("text_stays"));
  byId("privacy").classList.toggle("leaves", hosts.length > 0);

  put("level-help", say(`levels.${target}`));
  put("simplify", say(page.isRewriting ? "stop" : "simplify", { target }));
  const { name = "", suffix, notices = [] } = page.document ?? {};
  put("file-name", name);
  byId("notices").replaceChildren(...(notices.length ? wordFault({ kind: "partly_read", message: notices.join(" ") }) : []));
  put("download", say("download", { suffix }));
  // Copying only the prose of a formatted file would silently lose its headings and tables.
  byId("copy").hidden = ![".txt", ".md"].includes(suffix);
  Object.assign(byId("text"), { hidden: Boolean(name), lang });
  byId("opened").hidden = !name;
  byId("example").hidden = Boolean(name || byId("text").value);
}

export function showProgress(page) {
  const { paragraphs, isRewriting } = page;
  const finished = paragraphs.filter(({ isWaiting }) => !isWaiting).length;
  const hasNewText = paragraphs.some(({ text }) => text !== undefined);
  const showsChanges = page.showsChanges() && paragraphs.some(({ isChanged }) => isChanged);
  const flagged = paragraphs.filter(({ needsReading }) => needsReading).length;
  byId("work").hidden = !paragraphs.length;
  byId("actions").hidden = !hasNewText;
  byId("toggle").hidden = !paragraphs.some(({ isChanged }) => isChanged);
  byId("legend-changes").hidden = !showsChanges;
  byId("legend-hard").hidden = showsChanges;
  Object.assign(byId("next-problem"), { hidden: !flagged, textContent: say("to_read", { n: flagged }) });
  Object.assign(byId("progress"), { hidden: !isRewriting, max: paragraphs.length || 1, value: finished });
  put("summary", isRewriting ? say("progress", { finished, n: paragraphs.length }) : summary(page, hasNewText));
}

function summary({ paragraphs, settings }, hasNewText) {
  if (paragraphs.some(({ assessed }) => !assessed)) return say("assessing");
  const { target } = settings();
  const levels = paragraphs.map(({ assessment }) => assessment?.level).filter(Boolean).sort();
  const above = levels.filter((level) => level > target).length;
  const changed = paragraphs.filter(({ isChanged }) => isChanged).length;
  if (!levels.length && !changed) return say("no_level");
  const range = [...new Set([levels[0], levels.at(-1)])].join("–");
  const opening = hasNewText ? say(changed ? "changed" : "none_changed", { n: changed }) : say("range", { range });
  return `${opening} ${say(above ? "some_above" : "none_above", { n: above, target })}`;
}
