// A script's highlighted source, marked with the lines that ran and the result of each condition.

import { el, setChildren, bindLabel } from "../dom.js";
import { language, t } from "../language.js";

/** @import {ConditionCount, LineCount} from "../protocol.js" */

const TOKENS = /(#.*)|("""[^]*?"""|'''[^]*?'''|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*')|(?:(and|break|continue|def|elif|else|for|if|in|lambda|load|not|or|pass|return|while)|(True|False|None|\d[\d.]*))(?![\p{L}\d_])|([\p{L}\d_]+)/gu;
const KINDS = ["comment", "string", "keyword", "number", ""]; // a name is matched whole, so that no keyword is found inside it

/** A line as its characters, each with a CSS class. @typedef {{letter: string, kind: string}[]} StyledLine */

/** @param {string} text */
function highlight(text) {
  /** @type {StyledLine[]} */
  const lines = [[]];
  /** @type {(piece: string, kind: string) => void} */
  const add = (piece, kind) => {
    for (const letter of piece) {
      if (letter === "\n") lines.push([]);
      else lines[lines.length - 1].push({ letter, kind });
    }
  };
  let offset = 0;
  for (const found of text.matchAll(TOKENS)) {
    add(text.slice(offset, found.index), "");
    add(found[0], KINDS[found.slice(1).findIndex(Boolean)]);
    offset = found.index + found[0].length;
  }
  add(text.slice(offset).trimEnd(), "");
  return lines;
}

/** @param {ConditionCount} condition */
const outcome = (condition) => (condition.true && condition.false ? "both" : String(condition.true > 0));

/** @param {ConditionCount} condition */
function badge(condition) {
  const counts = /** @type {const} */ (["true", "false"]).filter((result) => condition[result]);
  const labels = { true: t("true"), false: t("false") };
  return counts.map((result) => el("b", { className: result }, labels[result], condition.true + condition.false > 1 && ` ×${condition[result]}`));
}

export class Listing {
  element = bindLabel(el("ol", { className: "listing", tabIndex: 0 }), () => t("The script"));
  /** @type {StyledLine[]} */
  #lines = [];
  /** What each marked line shows, so that only changed lines are rendered again. @type {Map<number, string>} */
  #marks = new Map();

  /** @param {string} text */
  setText(text) {
    this.#lines = highlight(text);
    this.#marks.clear();
    const rows = document.createDocumentFragment();
    this.#lines.forEach((_, i) => rows.append(el("li", { "data-line": String(i + 1) })));
    const { scrollTop } = this.element;
    setChildren(this.element, rows);
    this.#lines.forEach((_, i) => this.#renderLine(i + 1, 0, []));
    this.element.scrollTop = scrollTop;
  }

  /**
   * @param {LineCount[]} lines The lines of this file that ran.
   * @param {ConditionCount[]} conditions
   * @param {boolean} traced Whether the tick was traced, so that the other lines are known not to have run.
   */
  mark(lines, conditions, traced) {
    this.element.classList.toggle("traced", traced);
    const counts = new Map(lines.map(({ line, count }) => [line, count]));
    for (const line of new Set([...this.#marks.keys(), ...counts.keys(), ...conditions.map((condition) => condition.line)])) {
      const lineConditions = conditions.filter((condition) => condition.line === line);
      const count = counts.get(line) ?? Math.min(lineConditions.length, 1);
      const mark = JSON.stringify([count, lineConditions, language()]);
      if (mark !== this.#marks.get(line)) this.#renderLine(line, count, lineConditions);
      if (count) this.#marks.set(line, mark);
      else this.#marks.delete(line);
    }
  }

  /**
   * Moves a CSS class to one line, and scrolls that line into view. Line 0 only removes the class.
   * @param {string} className
   * @param {number} line
   */
  markOnlyLine(className, line) {
    const row = this.element.children[line - 1];
    if (row?.classList.contains(className)) return;
    this.element.querySelector(`li.${className}`)?.classList.remove(className);
    row?.classList.add(className);
    if (row instanceof HTMLElement && !this.#inView(row)) this.element.scrollTop = row.offsetTop - this.element.clientHeight / 2;
  }

  /** Scrolls to the error if there is one, else to on_key or on_click if it ran, else to any line that ran. */
  scrollToExecuted() {
    const all = /** @type {HTMLElement[]} */ ([...this.element.querySelectorAll(".ran, .error-line")]);
    const rows = [
      all.filter((row) => row.matches(".error-line")),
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

  /** @type {(line: number, count: number, conditions: ConditionCount[]) => void} */
  #renderLine(line, count, conditions) {
    const row = this.element.children[line - 1];
    if (!row) return;
    // In an and/or condition, underline each operand that was evaluated instead of the whole condition.
    const underlined = conditions.filter((condition) => condition.part || !conditions.some(({ part, from, to }) => part && from >= condition.from && to <= condition.to));
    /** @type {[string, string][]} */
    const pieces = [];
    this.#lines[line - 1].forEach(({ letter, kind }, i) => {
      const condition = underlined.filter(({ from, to }) => from <= i && i < to).at(-1);
      const className = condition ? `${kind} condition ${outcome(condition)}` : kind;
      const last = pieces.at(-1);
      if (last?.[0] === className) last[1] += letter;
      else pieces.push([className, letter]);
    });
    const badges = conditions.filter(({ part }) => !part).flatMap(badge);
    row.classList.toggle("ran", count > 0);
    setChildren(row,
      el("code", {}, ...pieces.map(([className, text]) => el("span", { className }, text))),
      el("span", { className: "outcomes" }, ...badges, !badges.length && count > 1 && `×${count}`));
  }
}
