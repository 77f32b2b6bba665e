// A script's text, with the lines that ran and how each condition came out.

import { el, fill, label } from "./dom.js";
import { language, t } from "./language.js";

/** @import {ConditionCount, LineCount} from "./protocol.js" */

const TOKENS = /(#.*)|("""[^]*?"""|'''[^]*?'''|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*')|(?<![\p{L}\d_])(?:(and|break|continue|def|elif|else|for|if|in|lambda|load|not|or|pass|return|while)|(True|False|None|\d[\d.]*))(?![\p{L}\d_])/gu;
const KINDS = ["comment", "string", "keyword", "number"];

/** A line as its characters, each with a class. @typedef {{letter: string, kind: string}[]} Letters */

/** @param {string} text */
function colour(text) {
  /** @type {Letters[]} */
  const lines = [[]];
  /** @type {(piece: string, kind: string) => void} */
  const add = (piece, kind) => {
    for (const letter of piece) {
      if (letter === "\n") lines.push([]);
      else lines[lines.length - 1].push({ letter, kind });
    }
  };
  let done = 0;
  for (const found of text.matchAll(TOKENS)) {
    add(text.slice(done, found.index), "");
    add(found[0], KINDS[found.slice(1).findIndex(Boolean)]);
    done = found.index + found[0].length;
  }
  add(text.slice(done).trimEnd(), "");
  return lines;
}

/** @param {ConditionCount} test */
const outcome = (test) => (test.true && test.false ? "both" : String(test.true > 0));

/** @param {ConditionCount} test */
function badge(test) {
  const counts = /** @type {const} */ (["true", "false"]).filter((way) => test[way]);
  const words = { true: t("true"), false: t("false") };
  return counts.map((way) => el("b", { className: way }, words[way], test.true + test.false > 1 && ` ×${test[way]}`));
}

export class Listing {
  element = label(el("ol", { className: "listing", tabIndex: 0 }), () => t("The script"));
  /** @type {Letters[]} */
  #lines = [];
  /** What each marked line shows, so that only changes are drawn. @type {Map<number, string>} */
  #marks = new Map();

  /** @param {string} text */
  setText(text) {
    this.#lines = colour(text);
    this.#marks.clear();
    const rows = document.createDocumentFragment();
    this.#lines.forEach((_, i) => rows.append(el("li", { "data-line": String(i + 1) })));
    const { scrollTop } = this.element;
    fill(this.element, rows);
    this.#lines.forEach((_, i) => this.#draw(i + 1, 0, []));
    this.element.scrollTop = scrollTop;
  }

  /**
   * @param {LineCount[]} lines Those of this file that ran.
   * @param {ConditionCount[]} tests
   * @param {boolean} traced Whether the others are known not to have run.
   */
  mark(lines, tests, traced) {
    this.element.classList.toggle("traced", traced);
    const counts = new Map(lines.map(({ line, count }) => [line, count]));
    for (const line of new Set([...this.#marks.keys(), ...counts.keys(), ...tests.map((test) => test.line)])) {
      const own = tests.filter((test) => test.line === line);
      const count = counts.get(line) ?? Math.min(own.length, 1);
      const mark = JSON.stringify([count, own, language()]);
      if (mark !== this.#marks.get(line)) this.#draw(line, count, own);
      if (count) this.#marks.set(line, mark);
      else this.#marks.delete(line);
    }
  }

  /**
   * Gives a class to one line alone, or with 0 to none, and brings it into view.
   * @param {string} className
   * @param {number} line
   */
  single(className, line) {
    const row = this.element.children[line - 1];
    if (row?.classList.contains(className)) return;
    this.element.querySelector(`li.${className}`)?.classList.remove(className);
    row?.classList.add(className);
    if (row instanceof HTMLElement && !this.#inView(row)) this.element.scrollTop = row.offsetTop - this.element.clientHeight / 2;
  }

  /** Scrolls to a fault, else to a press's hook if it ran, else to any line that ran. */
  showRun() {
    const all = /** @type {HTMLElement[]} */ ([...this.element.querySelectorAll(".ran, .faulty")]);
    const rows = [
      all.filter((row) => row.matches(".faulty")),
      all.filter((row) => /^def on_(key|click)\b/.test(row.textContent ?? "")),
      all,
    ].find((rows) => rows.length);
    if (rows && !rows.some((row) => this.#inView(row))) this.element.scrollTop = rows[0].offsetTop - 2 * rows[0].offsetHeight;
  }

  /** @param {HTMLElement} row */
  #inView({ offsetTop, offsetHeight }) {
    const { scrollTop, clientHeight } = this.element;
    return offsetTop >= scrollTop && offsetTop + offsetHeight <= scrollTop + clientHeight;
  }

  /** @type {(line: number, count: number, tests: ConditionCount[]) => void} */
  #draw(line, count, tests) {
    const row = this.element.children[line - 1];
    if (!row) return;
    // A condition of several parts shows each part's outcome, and none for those never asked.
    const underlined = tests.filter((test) => test.part || !tests.some(({ part, from, to }) => part && from >= test.from && to <= test.to));
    /** @type {[string, string][]} */
    const pieces = [];
    this.#lines[line - 1].forEach(({ letter, kind }, i) => {
      const test = underlined.findLast(({ from, to }) => from <= i && i < to);
      const className = test ? `${kind} tested ${outcome(test)}` : kind;
      const last = pieces.at(-1);
      if (last?.[0] === className) last[1] += letter;
      else pieces.push([className, letter]);
    });
    const badges = tests.filter(({ part }) => !part).flatMap(badge);
    row.classList.toggle("ran", count > 0);
    fill(row,
      el("code", {}, ...pieces.map(([className, text]) => el("span", { className }, text))),
      el("span", { className: "outcomes" }, ...badges, !badges.length && count > 1 && `×${count}`));
  }
}
