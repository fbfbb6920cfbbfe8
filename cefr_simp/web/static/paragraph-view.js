// Draws a paragraph: the original beside the new text.

import { element, levelChip, marked, marksOf, moved } from "./marks.js";
import { grouped, say, translate, wordCheck, wordEdit, wordFault, wordHint, wordProblem } from "./wording.js";

export class ParagraphView {
  /** The spans of the hint that the reader points at, on each side. */
  #pointed = {};
  #meaningShown;

  constructor(paragraph) {
    this.paragraph = paragraph;
    this.root = document.getElementById("paragraph").content.firstElementChild.cloneNode(true);
    this.editor = this.#find("textarea");
    this.editor.oninput = () => paragraph.type(this.editor.value);
  }

  #find(selector) {
    return this.root.querySelector(selector);
  }

  get #settings() {
    return this.paragraph.page.settings();
  }

  render() {
    const { source, text, assessed, assessment, isWaiting, fault, index } = this.paragraph;
    translate(this.root);
    this.root.classList.toggle("idle", text === undefined && !isWaiting && !fault);
    this.root.classList.toggle("working", isWaiting);
    this.editor.ariaLabel = say("editor", { number: index + 1 });
    // Setting the value of a textarea loses the caret and what can be undone.
    if (this.editor.value !== (text ?? source)) this.editor.value = text ?? source;
    this.#find(".editor").hidden = text === undefined;
    this.#side(".original", assessed);
    this.#side(".rewrite", text === undefined ? undefined : assessment);
    this.#find(".outcome").textContent = text === undefined ? "" : this.#outcome();
    this.#find(".note").replaceChildren(...this.#note());
    this.#texts();
    this.#meaning();
    this.#list(".edits", "edits", this.#edits());
    const { versions } = this.paragraph;
    this.#list(".versions", "versions", versions.length > 1 ? versions.map((each) => this.#version(each)) : []);
  }

  #side(side, assessment) {
    const { target, lang } = this.#settings;
    this.#find(`${side} h3 .level`).replaceWith(levelChip(assessment?.level, target));
    for (const text of this.root.querySelectorAll(`${side} .text`)) text.lang = lang;
    const point = (spans) => () => {
      this.#pointed = { [side]: spans };
      this.#texts();
    };
    const isRepeat = side === ".rewrite" && !this.paragraph.isChanged;
    const hints = isRepeat ? [] : (assessment?.hints ?? []);
    const buttons = grouped(hints).map((hint) => {
      const [show, hide] = [point(hint.spans), point()];
      const events = { onfocus: show, onclick: show, onmouseenter: show, onblur: hide, onmouseleave: hide };
      return [element("button", { type: "button", ...events }, wordHint(hint, target))];
    });
    this.#list(`${side} .hints`, side === ".original" ? "hard" : "still_hard", buttons);
  }

  #list(selector, title, items) {
    const details = this.#find(selector);
    const buttons = () => [...details.querySelectorAll("button")];
    const focused = buttons().indexOf(document.activeElement);
    details.hidden = !items.length;
    details.firstElementChild.textContent = say(title, { n: items.length });
    details.lastElementChild.replaceChildren(...items.map((content) => element("li", {}, ...content)));
    buttons()[focused]?.focus({ preventScroll: true });
  }

  #outcome() {
    const { assessment, isOwn } = this.paragraph;
    const { target } = this.#settings;
    const level = assessment?.level;
    const outcome = level && say(level > target ? "above" : level < target ? "below" : "at", { target });
    return [outcome, isOwn && say("own_version")].filter(Boolean).join(" · ");
  }

  #note() {
    const { text, assessed, isWaiting, fault, obstacle, result, isChanged } = this.paragraph;
    const warning = (why) => [element("div", { className: "problems" }, ...wordFault(why))];
    if (isWaiting) return [say("working")];
    if (assessed?.kind) return wordFault(assessed);
    if (fault) return warning(fault);
    if (obstacle) return warning({ kind: "obstacle", message: obstacle });
    if (text === undefined) return this.paragraph.index ? [] : [say("not_yet")];
    if (isChanged || !result) return [];
    if (result.output !== result.source) return result.versions[0].obstacle ? [say("did_not_fit")] : [];
    if (result.status === "already_simple") return [say("already_simple", result)];
    return result.failures.length ? wordFault(result.failures[0]) : [say("unchanged")];
  }

  #texts() {
    const { source, output, assessed, assessment, review, problems, isChanged, page } = this.paragraph;
    const changes = isChanged && page.showsChanges() ? (review?.changes ?? []) : undefined;
    const marks = (side, span, style, ofText) => [
      ...(changes ? marksOf(changes.map((each) => each[span]), style) : hardMarks(ofText)),
      ...marksOf(problems.map((each) => each[span]), "problem"),
      ...marksOf(this.#pointed[side] ?? [], "pointed"),
    ];
    const chips = (assessed?.sentences?.length > 1 ? assessed.sentences : []).map(({ span, level }) => ({
      start: span.start,
      node: levelChip(level, this.#settings.target),
    }));
    this.#find(".original .text").replaceChildren(...marked(source, marks(".original", "source_span", "del", assessed), chips));
    const checked = isChanged ? (review?.text ?? output) : source;
    const own = moved(marks(".rewrite", "output_span", "ins", assessment), checked, output);
    this.#find(".editor p").replaceChildren(...marked(output, own));
  }

  #meaning() {
    const { review, problems, isChanged, isChecked, fault } = this.paragraph;
    const box = this.#find(".meaning");
    const parts = [];
    if (problems.length) {
      const items = problems.map((problem) => element("li", {}, ...wordProblem(problem)));
      parts.push(element("div", { className: "problems" }, element("strong", {}, say("check_meaning")), element("ul", {}, ...items)));
    } else if (isChanged && isChecked) {
      parts.push(element("p", { className: "clear" }, say("no_problem")));
    } else if (isChanged) {
      parts.push(element("p", {}, say(fault ? "not_checked" : "checking")));
    }
    if (isChanged && review?.verdict.checked_by.length) {
      const checks = [...new Set(review.verdict.checked_by.map(wordCheck))].join(", ");
      parts.push(element("p", { className: "muted" }, say("checked_by", { checks })));
    }
    box.classList.toggle("stale", !isChecked);
    box.ariaBusy = !isChecked && !fault;
    // A screen reader would read the same words again.
    const wording = parts.map((part) => part.textContent).join();
    if (wording !== this.#meaningShown) box.replaceChildren(...parts);
    this.#meaningShown = wording;
  }

  /** The rules name their edits. Other rewrites have only their word diff. */
  #edits() {
    const { review, result, isChanged } = this.paragraph;
    if (!isChanged || !review) return [];
    const { lang } = this.#settings;
    const swap = (before, after) => [
      before && element("del", { lang }, before),
      before && after && " → ",
      after && element("ins", { lang }, after),
    ];
    const edits = result?.versions.find(({ text }) => text === review.text)?.edits ?? [];
    if (edits.length) return edits.map(({ kind, before, after }) => [`${wordEdit(kind)}: `, ...swap(before, after)]);
    return review.changes.map((change) => swap(change.source_span?.text, change.output_span?.text));
  }

  #version(version) {
    const { paragraph } = this;
    const { target, lang } = this.#settings;
    const isChosen = version.text === paragraph.output;
    const name = version.text === paragraph.source ? "original" : version === paragraph.own ? "own_version" : "suggestion";
    const doubt = version.verdict?.problems.length && element("span", { className: "doubt" }, say("check_meaning"));
    const heading = [levelChip(version.assessment?.level, target), ` ${say(name)} `, doubt];
    const button = element(
      "button",
      { type: "button", ariaPressed: isChosen, onclick: () => paragraph.choose(version) },
      element("span", {}, ...heading, isChosen && element("strong", {}, ` · ${say("chosen")}`)),
      element("span", { lang }, version.text),
    );
    return [button];
  }
}

/** A mark under a whole long sentence would drown the others, so that hint only shows when pointed at. */
function hardMarks(assessment) {
  const hints = (assessment?.hints ?? []).filter(({ kind }) => kind !== "long_sentence");
  return [...marksOf(assessment?.hard_words ?? [], "word"), ...marksOf(hints.map(({ span }) => span), "grammar")];
}
