// Translates the host's English messages, sentence by sentence. This keeps the translations out of the WebAssembly.

import { COLUMNS, PHRASES } from "./faultphrases.js";

const WORD = "\\S+?";

/** What each placeholder matches. Other words in curly brackets stand for themselves. @type {Record<string, string>} */
const PLACEHOLDERS = {
  x: WORD, y: WORD, z: WORD,
  n: "\\d+", m: "\\d+",
  list: `(?:[^\\s,]+, )*${WORD}`,
  text: ".*?", // between quotes
  code: ".+", // the rest of the message
};
const PLACEHOLDER = new RegExp(`\\{(${Object.keys(PLACEHOLDERS).join("|")})\\}`, "g");

/** @param {string} english */
function compile(english) {
  const named = new Set();
  const pieces = english.split(PLACEHOLDER).map((piece, i) => {
    if (i % 2 === 0) return piece.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
    if (named.has(piece)) return `\\k<${piece}>`;
    named.add(piece);
    return `(?<${piece}>${PLACEHOLDERS[piece]})`;
  });
  return new RegExp(`^${pieces.join("")}(?: |$)`, "s");
}

/** @type {RegExp[] | undefined} */
let patterns;

/**
 * Splits a message into known phrases, with the values of their placeholders. It returns null if any part is unknown.
 * @param {string} message
 */
export function parseMessage(message) {
  patterns ??= PHRASES.map(([english]) => compile(english));
  const parts = [];
  for (let rest = message; rest;) {
    const index = patterns.findIndex((pattern) => pattern.test(rest));
    const found = patterns[index]?.exec(rest);
    if (!found) return null;
    parts.push({ phrase: PHRASES[index], values: found.groups ?? {} });
    rest = rest.slice(found[0].length);
  }
  return parts;
}

/**
 * Returns a message in a language, or null unless all of it can be translated.
 * @param {string} message
 * @param {string} tag
 */
export function translateMessage(message, tag) {
  const column = COLUMNS.indexOf(tag);
  if (column < 0) return null;
  const sentences = parseMessage(message)?.map(({ phrase, values }) => phrase[column].replace(PLACEHOLDER, (_, name) => values[name]));
  return sentences?.join(tag === "zh-Hant" ? "" : " ") ?? null;
}
