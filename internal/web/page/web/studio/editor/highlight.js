// Splits Python and Starlark into coloured tokens, a line at a time.

/** @typedef {"python" | "starlark" | "text"} Dialect */

/** @typedef {{from: number, to: number, kind: string}} Span */

const SHARED_KEYWORDS = "and break continue def elif else for if in lambda not or pass return while";

/** @type {Record<Dialect, string[]>} */
export const KEYWORDS = {
  python: `${SHARED_KEYWORDS} as assert class del except finally from global import is nonlocal raise try with yield`.split(" "),
  starlark: `${SHARED_KEYWORDS} load`.split(" "),
  text: [],
};

export const CONSTANTS = ["True", "False", "None"];

/** A name is matched whole, so that no keyword is found inside it. */
const TOKEN = /(#[^]*)|[rbfu]{0,2}("""|'''|"|')|(0[box][\da-f_]+|\d[\d_]*\.?[\d_]*(?:e[+-]?\d+)?|\.\d+)|[\p{L}\p{M}\p{N}_]+/giu;

/** "match" and "case" are keywords only where they begin a block. */
const SOFT_KEYWORD = /^\s*(match|case)\s+[^\s=.].*:\s*(#.*)?$/;

/** @param {string} name @returns {Dialect} */
export function dialectOf(name) {
  if (/\.py$/i.test(name)) return "python";
  return /\.star$/i.test(name) ? "starlark" : "text";
}

/** Returns the offset after a string's closing quote, or -1. @type {(line: string, from: number, quote: string) => number} */
function endOfString(line, from, quote) {
  for (let i = from; i < line.length; i += line[i] === "\\" ? 2 : 1) {
    if (line.startsWith(quote, i)) return i + quote.length;
  }
  return -1;
}

/**
 * Returns a line's tokens, and the quote of a string that is still open at its end.
 * @param {string} line
 * @param {Dialect} dialect
 * @param {string} quote That of a string which is open at its start.
 */
export function tokenize(line, dialect, quote = "") {
  /** @type {Span[]} */
  const spans = [];
  if (dialect === "text") return { spans, quote };
  let [from, offset, previous] = [0, 0, ""];
  for (;;) {
    if (quote) {
      offset = endOfString(line, offset, quote);
      spans.push({ from, to: offset < 0 ? line.length : offset, kind: "string" });
      if (offset < 0) return { spans, quote };
    }
    TOKEN.lastIndex = offset;
    const found = TOKEN.exec(line);
    if (!found) return { spans, quote: "" };
    const [word, comment, opening = "", number] = found;
    [from, offset, quote] = [found.index, TOKEN.lastIndex, opening];
    let kind = "";
    if (comment) kind = "comment";
    else if (number || CONSTANTS.includes(word)) kind = "number";
    else if (KEYWORDS[dialect].includes(word) || (!previous && dialect === "python" && SOFT_KEYWORD.test(line))) kind = "keyword";
    else if (previous === "def" || previous === "class") kind = "definition";
    if (kind && !quote) spans.push({ from, to: offset, kind });
    previous = word;
  }
}

/** A text's lines, and the strings that run from one to the next. It reads only as far as it is asked to. */
export class SourceLines {
  lines = [""];
  /** @type {Dialect} */
  dialect = "text";
  /** The quote that is open at the start of each line that has been reached. */
  #quotes = [""];

  /** @type {(text: string, dialect: Dialect) => void} */
  set(text, dialect) {
    const lines = text.split("\n");
    const changed = dialect === this.dialect ? lines.findIndex((line, i) => line !== this.lines[i]) : 0;
    this.#quotes.length = Math.min(this.#quotes.length, 1 + (changed < 0 ? lines.length : changed));
    [this.lines, this.dialect] = [lines, dialect];
  }

  /** Returns the quote that is open at the start of a line. @param {number} index From 0. */
  quoteAt(index) {
    for (let i = this.#quotes.length - 1; i < index; i++) {
      const line = this.lines[i];
      const quote = this.#quotes[i] || /["']/.test(line) ? tokenize(line, this.dialect, this.#quotes[i]).quote : "";
      this.#quotes.push(quote.length === 3 || line.endsWith("\\") ? quote : "");
    }
    return this.#quotes[index];
  }

  /** Returns the line, from 0, and the column of an offset in the text. @param {number} offset */
  locate(offset) {
    let [index, column] = [0, offset];
    while (index < this.lines.length - 1 && column > this.lines[index].length) column -= this.lines[index++].length + 1;
    return { index, column };
  }

  /** Returns the offset of a place, or of the nearest one that exists. @type {(index: number, column?: number) => number} */
  offsetOf(index, column = 0) {
    const last = Math.max(0, Math.min(index, this.lines.length - 1));
    return this.lines.slice(0, last).reduce((sum, line) => sum + line.length + 1, Math.min(column, this.lines[last].length));
  }

  /**
   * Returns a line up to a column with its strings and comments blanked, and the token in which it ends, if that is unfinished.
   * @type {(index: number, column?: number) => {code: string, inside?: Span}}
   */
  codeBefore(index, column = Infinity) {
    let code = this.lines[index].slice(0, column);
    const { spans, quote } = tokenize(code, this.dialect, this.quoteAt(index));
    for (const { from, to, kind } of spans) {
      if (kind === "string" || kind === "comment") code = code.slice(0, from) + (kind === "string" ? '"' : " ").repeat(to - from) + code.slice(to);
    }
    return { code, inside: quote || spans.at(-1)?.kind === "comment" ? spans.at(-1) : undefined };
  }
}
