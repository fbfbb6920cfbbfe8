// The page: takes in a text or a file, and has its paragraphs assessed, rewritten and saved.

import { Fault, Latest, OpenDocument, get, lines, post } from "./api.js";
import { element } from "./marks.js";
import { Paragraph } from "./paragraph.js";
import { byId, showFault, showProgress, showSetup } from "./page-view.js";
import { loadWording, say } from "./wording.js";

const TYPING_PAUSE = 350;
const ASSESSED_AT_ONCE = 16;

const form = byId("job");
const [reading, assessing, rewriting] = [new Latest(), new Latest(), new Latest()];
/** Paragraphs that have a new text, by their original, so that an edit elsewhere or an undo loses no work. */
const worked = new Map();
let setup;
let frame;

const page = {
  paragraphs: [],
  document: undefined,
  isRewriting: false,
  unsaved: false,
  lastVisited: -1,
  showsChanges: () => byId("show-changes").checked,
  settings: () => ({
    lang: byId("lang").value,
    target: byId("levels").querySelector(":checked").value,
    keep: byId("keep").value.split(/[,;]/).map((term) => term.trim()).filter(Boolean),
  }),
  changed() {
    cancelAnimationFrame(frame);
    frame = requestAnimationFrame(() => showProgress(page));
  },
};

function redraw() {
  showSetup(setup, page);
  for (const paragraph of page.paragraphs) paragraph.view.render();
  showProgress(page);
}

/** An event handler whose failure is shown. */
const handler = (action) => (event) => {
  showFault();
  return Promise.resolve(action(event)).catch(showFault);
};

/** Reads `file`, or else the pasted text. */
function read(file, delay) {
  return reading.run(async (signal) => {
    if (file?.size > setup.max_file_bytes) throw new Fault({ kind: "too_large" });
    // A copy, since the browser lets go of a file that is saved again.
    const content = file ? await file.arrayBuffer() : byId("text").value;
    const opened = await OpenDocument.of(file?.name, content, page.settings().lang, signal);
    if (file && !opened.paragraphs.length) throw new Fault({ kind: "no_prose" });
    stopRewriting();
    byId("lang").value = opened.lang;
    page.document = opened;
    place(opened.paragraphs);
    assess().catch(showFault);
  }, delay);
}

function place(sources) {
  for (const each of page.paragraphs) if (each.text !== undefined) worked.set(each.key, each);
  const shown = new Map(page.paragraphs.map((each) => [each.key, each]));
  const counts = new Map();
  page.paragraphs = sources.map((source, index) => {
    counts.set(source, (counts.get(source) ?? 0) + 1);
    const key = JSON.stringify([page.document.name, counts.get(source), source]);
    return Object.assign(shown.get(key) ?? worked.get(key) ?? new Paragraph(source, page), { key, index });
  });
  byId("paragraphs").replaceChildren(...page.paragraphs.map(({ view }) => view.root));
  redraw();
}

function assess() {
  return assessing.run(async (signal) => {
    const { lang, target } = page.settings();
    const assessedFor = JSON.stringify(page.settings());
    const due = page.paragraphs.filter((each) => each.assessedFor !== assessedFor);
    while (due.length) {
      const batch = due.splice(0, ASSESSED_AT_ONCE);
      const found = await post("assess", { texts: batch.map(({ source }) => source), lang, target }, signal);
      batch.forEach((each, index) => each.update({ assessed: found[index], assessedFor }));
      await Promise.all(batch.map((each) => each.check()));
    }
  });
}

async function simplify() {
  if (!page.document?.name) await read();
  if (!page.paragraphs.length) {
    byId("text").focus();
    throw new Fault({ kind: "empty" });
  }
  const { paragraphs } = page;
  const settings = JSON.stringify(page.settings());
  const due = paragraphs.filter((each) => !(each.isFinal && each.resultFor === settings) && !each.assessed?.kind);
  for (const each of due) each.update({ isWaiting: true });
  for (const each of paragraphs) if (!each.isChecked) each.check();
  page.isRewriting = true;
  showSetup(setup, page);
  byId("work").scrollIntoView({ block: "nearest" });
  await rewriting.run(async (signal) => {
    try {
      const job = { paragraphs: due.map(({ index }) => index), ...page.settings() };
      const response = await page.document.send("documents/simplify", job, signal);
      for await (const { paragraph, rewrite, fault } of lines(response)) {
        if (fault) throw new Fault(fault);
        paragraphs[paragraph].receive(rewrite, settings);
      }
    } finally {
      if (!signal.aborted) endRewriting();
    }
  });
}

function stopRewriting() {
  rewriting.stop();
  endRewriting();
}

function endRewriting() {
  page.isRewriting = false;
  for (const each of page.paragraphs) if (each.isWaiting) each.update({ isWaiting: false });
  showSetup(setup, page);
  page.changed();
}

const write = () => page.document.send("documents/write", { texts: page.paragraphs.map(({ output }) => output) });

function saved(message, response) {
  if (response.headers.get("left-unchanged") !== "0") throw new Fault({ kind: "left_unchanged" });
  page.unsaved = false;
  byId("done").textContent = say(message);
  setTimeout(() => byId("done").replaceChildren(), 2500);
}

async function copy() {
  const writing = write();
  // Safari only copies during the click, so the clipboard gets the text as a promise.
  const text = writing.then(async (response) => new Blob([await response.text()], { type: "text/plain" }));
  try {
    await navigator.clipboard.write([new ClipboardItem({ "text/plain": text })]);
  } catch {
    await text;
    throw new Fault({ kind: "clipboard" });
  }
  saved("copied", await writing);
}

async function download() {
  const { name = "text", suffix } = page.document;
  const response = await write();
  const href = URL.createObjectURL(await response.blob());
  element("a", { href, download: `${name.replace(/\.[^.]*$/, "")}-${page.settings().target}${suffix}` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
  saved("downloaded", response);
}

function goToNextProblem() {
  const flagged = page.paragraphs.filter(({ needsReading }) => needsReading);
  const next = flagged.find(({ index }) => index > page.lastVisited) ?? flagged[0];
  page.lastVisited = next.index;
  next.view.root.scrollIntoView();
  next.view.editor.focus({ preventScroll: true });
}

async function speak(code) {
  await loadWording(code);
  redraw();
}

function listen() {
  form.onsubmit = handler((event) => {
    event.preventDefault();
    return page.isRewriting ? stopRewriting() : simplify();
  });
  // The second click of a double click would land on Stop.
  byId("simplify").onclick = (event) => event.detail < 2 || event.preventDefault();
  byId("text").oninput = handler(() => read(undefined, TYPING_PAUSE));
  byId("text").onkeydown = (event) => {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) form.requestSubmit();
  };
  document.querySelector(".choices").onchange = handler(() => {
    localStorage.target = page.settings().target;
    stopRewriting();
    redraw();
    return assess();
  });
  byId("example").onclick = handler(async () => {
    byId("text").value = (await get(`static/wording/${page.settings().lang}.json`)).example_text;
    byId("text").focus();
    await read();
  });
  byId("open").onclick = () => byId("file").click();
  byId("file").onchange = handler(({ target }) => read(target.files[0]).finally(() => (target.value = "")));
  byId("close").onclick = handler(() => read().then(() => byId("text").focus()));
  byId("show-changes").onchange = redraw;
  byId("next-problem").onclick = goToNextProblem;
  byId("copy").onclick = handler(copy);
  byId("download").onclick = handler(download);
  byId("page-language").onclick = handler(({ target }) => speak((localStorage.pageLanguage = target.lang)));

  for (const type of ["dragover", "dragleave", "drop"]) {
    addEventListener(type, (event) => {
      if (!event.dataTransfer.types.includes("Files")) return;
      event.preventDefault();
      form.classList.toggle("dropping", type === "dragover");
      if (type === "drop") handler(() => read(event.dataTransfer.files[0]))();
    });
  }
  addEventListener("beforeunload", (event) => page.unsaved && event.preventDefault());
}

setup = await get("api/setup");
byId("lang").append(...setup.languages.map((value) => element("option", { value })));
byId("file").accept = setup.suffixes.join();
if (localStorage.target) form.target_level.value = localStorage.target;
const spoken = navigator.languages.map((tag) => tag.slice(0, 2)).find((code) => ["sv", "en"].includes(code));
await speak(localStorage.pageLanguage ?? spoken ?? setup.languages[0]);
listen();
document.querySelector("main").hidden = false;
