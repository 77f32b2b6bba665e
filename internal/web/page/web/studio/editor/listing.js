// The layer behind the editor's textarea: line numbers, colours and marks. It holds only the lines that are in view.

import { el, setChildren } from "../../dom.js";
import { language, t } from "../../language.js";
import { tokenize } from "./highlight.js";

/** @import {ConditionCount} from "../../protocol.js" */
/** @import {SourceLines, Span} from "./highlight.js" */

/**
 * @typedef {object} LineMarks
 * @property {string[]} classes
 * @property {number} count How often it ran.
 * @property {ConditionCount[]} conditions
 */

/** How many lines are kept beyond each edge, for quick scrolling. */
const OVERSCAN = 8;

/** The rest of a longer line is left plain. */
const MAX_COLORED = 2000;

/** @param {ConditionCount} condition */
const outcome = (condition) => (condition.true && condition.false ? "both" : String(condition.true > 0));

/** @param {ConditionCount} condition */
function badge(condition) {
  const counts = /** @type {const} */ (["true", "false"]).filter((result) => condition[result]);
  const labels = { true: t("true"), false: t("false") };
  return counts.map((result) => el("b", { className: result }, labels[result], condition.true + condition.false > 1 && ` ×${condition[result]}`));
}

/** In an and/or condition, underlines each operand that was evaluated instead of the whole. @type {(line: string, conditions: ConditionCount[]) => Span[]} */
function underlines(line, conditions) {
  /** The host counts code points. @param {number} count */
  const offset = (count) => [...line].slice(0, count).join("").length;
  return conditions
    .filter((condition) => condition.part || !conditions.some(({ part, from, to }) => part && from >= condition.from && to <= condition.to))
    .map((condition) => ({ from: offset(condition.from), to: offset(condition.to), kind: `condition ${outcome(condition)}` }));
}

/** Cuts a line wherever a span starts or ends. In each layer, the last span over a piece gives it a class. @type {(line: string, layers: Span[][]) => (HTMLElement | string)[]} */
function pieces(line, layers) {
  const cuts = [...new Set([0, line.length, ...layers.flat().flatMap(({ from, to }) => [from, to])])].sort((a, b) => a - b);
  return cuts.slice(1).map((end, i) => {
    const className = layers.flatMap((spans) => spans.filter(({ from, to }) => from < end && end <= to).at(-1)?.kind ?? []).join(" ");
    const text = line.slice(cuts[i], end);
    return className ? el("span", { className }, text) : text;
  });
}

export class Listing {
  element = el("ol", { className: "listing", "aria-hidden": "true" });
  /** Gives a line's marks by its index. @type {(index: number) => LineMarks} */
  marksOf = () => ({ classes: [], count: 0, conditions: [] });

  #source;
  /** The rows by their lines' indexes, each with a key for what it shows. @type {Map<number, {row: HTMLElement, key: string}>} */
  #rows = new Map();

  /** @param {SourceLines} source */
  constructor(source) {
    this.#source = source;
  }

  /**
   * @param {{top: number, left: number, height: number, lineHeight: number}} view The textarea's, in pixels.
   * @param {(index: number) => Span[]} overlays Gives the ranges to mark on a line, such as the matches of a search.
   */
  render({ top, left, height, lineHeight }, overlays) {
    const first = Math.max(0, Math.floor(top / lineHeight) - OVERSCAN);
    const end = Math.min(this.#source.lines.length, Math.ceil((top + height) / lineHeight) + OVERSCAN);
    for (const [index, { row }] of this.#rows) {
      if (index >= first && index < end) continue;
      row.remove();
      this.#rows.delete(index);
    }
    for (let index = end - 1; index >= first; index--) this.#renderLine(index, overlays(index));
    this.element.style.translate = `0 ${first * lineHeight - top}px`;
    this.element.style.setProperty("--scrolled", `${-left}px`);
  }

  /** Returns the box on the screen of a place in the text, if its line is rendered. @type {(index: number, column: number) => {left: number, top: number, bottom: number} | undefined} */
  boxOf(index, column) {
    const code = this.#rows.get(index)?.row.firstElementChild;
    if (!code) return undefined;
    const { left, top, bottom } = code.getBoundingClientRect();
    const walker = document.createTreeWalker(code, NodeFilter.SHOW_TEXT);
    for (let rest = column; walker.nextNode();) {
      const { length } = /** @type {Text} */ (walker.currentNode);
      if (rest <= length) {
        const range = new Range();
        range.setStart(walker.currentNode, rest);
        return { left: range.getClientRects()[0]?.left ?? left, top, bottom };
      }
      rest -= length;
    }
    return { left, top, bottom };
  }

  /** @type {(index: number, overlays: Span[]) => void} */
  #renderLine(index, overlays) {
    const { lines, dialect } = this.#source;
    const [line, quote, marks] = [lines[index], this.#source.quoteAt(index), this.marksOf(index)];
    const key = JSON.stringify([dialect, quote, marks, overlays, language()]) + line;
    const old = this.#rows.get(index);
    if (old?.key === key) return;
    const row = old?.row ?? this.element.insertBefore(el("li", { "data-line": String(index + 1) }), this.#rows.get(index + 1)?.row ?? null);
    this.#rows.set(index, { row, key });
    const { classes, count, conditions } = marks;
    const badges = conditions.filter(({ part }) => !part).flatMap(badge);
    const { spans } = tokenize(line.slice(0, MAX_COLORED), dialect, quote);
    row.className = classes.join(" ");
    setChildren(row,
      el("code", {}, ...pieces(line, [spans, underlines(line, conditions), overlays])),
      el("span", { className: "outcomes" }, ...badges, !badges.length && count > 1 && `×${count}`));
  }
}
