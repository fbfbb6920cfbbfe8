// One paragraph: its original, the versions on offer, and the text that the teacher has now.

import { Latest } from "./api.js";
import { ParagraphView } from "./paragraph-view.js";

const TYPING_PAUSE = 250;
const JUDGE = "llm_judge";

export class Paragraph {
  /** The original's Assessment, or the Fault that prevents one. */
  assessed;
  /** The settings that `assessed` is for. */
  assessedFor;
  /** The server's last Result, and the settings that it is for. */
  result;
  resultFor;
  isFinal = false;
  /** The new text. Undefined until there is one. */
  text;
  /** The last text that was checked, with its level, verdict and changes. It lags while someone types. */
  review;
  /** The review of what the teacher last typed, so that choosing another version does not lose it. */
  own;
  isWaiting = false;
  fault;
  #checking = new Latest();

  /** `page` gives the settings, and hears of changes. */
  constructor(source, page) {
    this.source = source;
    this.page = page;
    this.view = new ParagraphView(this);
  }

  get output() {
    return this.text ?? this.source;
  }

  get isChanged() {
    return this.output !== this.source;
  }

  get isOwn() {
    return this.isChanged && this.text === this.own?.text;
  }

  get isChecked() {
    return !this.isChanged || this.review?.text === this.text;
  }

  /** Of the text in the editor, or of the last one that was checked. */
  get assessment() {
    return this.isChanged ? this.review?.assessment : this.assessed;
  }

  get problems() {
    return (this.isChanged && this.review?.verdict.problems) || [];
  }

  /** Why the new text cannot be written into the file. */
  get obstacle() {
    return this.isChanged && this.review?.obstacle;
  }

  get needsReading() {
    return Boolean(this.problems.length || this.obstacle || this.fault);
  }

  get versions() {
    const offered = this.result?.versions.filter(({ text }) => text !== this.source && text !== this.own?.text);
    return [...(offered ?? []), ...(this.own ? [this.own] : []), { text: this.source, assessment: this.assessed }];
  }

  update(changes) {
    Object.assign(this, changes);
    this.view.render();
    this.page.changed();
  }

  receive(result, settings) {
    const fault = result.status === "failed" ? result.problems[0] : undefined;
    // A model's failure may have spoilt the result, so the next press tries again.
    const isFinal = !fault && (result.status === "reached" || !result.failures.length);
    this.update({ result, fault, isWaiting: false, resultFor: settings, isFinal });
    const best = result.versions.find(({ text, obstacle }) => text === result.output && !obstacle);
    if (!this.isOwn) this.choose(best ?? { text: this.source });
  }

  choose(version) {
    this.#checking.stop();
    this.update({ text: version.text, review: version.verdict && version });
    if (JSON.stringify(this.page.settings()) !== this.resultFor || this.isOwn) this.check();
  }

  type(text) {
    this.page.unsaved = true;
    this.update({ text, own: text === this.source ? undefined : { text }, fault: undefined });
    this.check(TYPING_PAUSE);
  }

  async check(delay) {
    if (!this.isChanged) return this.#checking.stop();
    try {
      await this.#checking.run(async (signal) => {
        const pair = { source: this.source, output: this.text, paragraph: this.index, ...this.page.settings() };
        const review = await (await this.page.document.send("check", pair, signal)).json();
        this.#keepJudgement(review);
        this.update({ review, own: this.isOwn ? review : this.own, fault: undefined });
      }, delay);
    } catch (fault) {
      this.update({ fault, review: undefined });
    }
  }

  /** The judge is not asked again, so its objections stand for as long as the words that it objected to. */
  #keepJudgement(review) {
    const judged = this.result?.versions.find(({ text }) => text === review.text)?.verdict;
    const stands = ({ kind, output_span: span }) =>
      judged ? [JUDGE, "unverified"].includes(kind) : kind === JUDGE && span && review.text.includes(span.text);
    const objections = ((judged ?? this.review?.verdict)?.problems ?? [])
      .filter(stands)
      .map((problem) => ({ ...problem, output_span: foundIn(review.text, problem.output_span) }));
    review.verdict.problems.unshift(...objections);
    if (judged?.checked_by.includes(JUDGE)) review.verdict.checked_by.push(JUDGE);
  }
}

function foundIn(text, span) {
  if (!span) return null;
  const start = [...text.slice(0, text.indexOf(span.text))].length;
  return { text: span.text, start, end: start + span.end - span.start };
}
