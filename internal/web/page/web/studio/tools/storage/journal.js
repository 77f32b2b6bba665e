// The changes that IndexedDB does not have yet. Its writes are asynchronous, and a closing page
// abandons them, so each change is first written to localStorage, under a key for its writer.

import { FORMAT, isDetails } from "./records.js";
import { fromBase64, toBase64 } from "../../base64.js";

/** @import {Edit} from "./records.js" */

export const JOURNAL_PREFIX = "playfield.journal.";
/** An entry is written at each keystroke, and all of them share about 5 MB with the preferences. */
const MAX_LENGTH = 400_000;

/** Writes as much of an edit as fits, and returns whether that was all of it. @param {Edit} edit */
export function writeJournal(edit) {
  let room = MAX_LENGTH;
  const fitting = [...edit.files].sort((a, b) => (a.content?.length ?? 0) - (b.content?.length ?? 0))
    .filter(({ content }) => (room -= content?.length ?? 0) >= 0);
  const isWhole = fitting.length === edit.files.length;
  // A removal may be half of a rename whose other half did not fit.
  const files = fitting.filter(({ content }) => isWhole || content !== null)
    .map(({ name, base, content }) => (content instanceof Uint8Array ? { name, base, bytes: toBase64(content) } : { name, base, text: content }));
  try {
    localStorage.setItem(JOURNAL_PREFIX + edit.writer, JSON.stringify({ format: FORMAT, ...edit, files }));
    return isWhole;
  } catch {
    return false;
  }
}

/**
 * @param {string} writer
 * @param {string} [text] If given, the entry stays unless it still has this text.
 */
export function removeJournal(writer, text) {
  try {
    if (text === undefined || localStorage.getItem(JOURNAL_PREFIX + writer) === text) localStorage.removeItem(JOURNAL_PREFIX + writer);
  } catch {
    // Blocked, so nothing was written either.
  }
}

/** Returns the entries, oldest first, except those of a newer format. A damaged one has no edit. */
export function readJournal() {
  try {
    return Object.entries(localStorage).filter(([key]) => key.startsWith(JOURNAL_PREFIX))
      .map(([key, text]) => ({ writer: key.slice(JOURNAL_PREFIX.length), text: String(text), edit: parseEntry(text) }))
      .flatMap(({ edit, ...entry }) => (edit === "newer" ? [] : [{ ...entry, edit }]))
      .sort((a, b) => (a.edit?.time ?? 0) - (b.edit?.time ?? 0));
  } catch {
    return [];
  }
}

/** @param {string} text @returns {Edit | "newer" | null} */
export function parseEntry(text) {
  /** @type {(value: unknown) => string} */
  const string = (value) => {
    if (typeof value !== "string") throw new TypeError("not a string");
    return value;
  };
  try {
    const { format, id, place, writer, sequence, time, details, changedDetails, files } = JSON.parse(text);
    if (format > FORMAT) return "newer";
    if (format !== FORMAT || !isDetails(details) || !["browser", "folder"].includes(place) || ![sequence, time].every(Number.isFinite)) return null;
    return {
      id: string(id), place, writer: string(writer), sequence, time, details, changedDetails: changedDetails.map(string),
      files: files.map((/** @type {any} */ { name, base, text, bytes }) => ({
        name: string(name), base: string(base),
        content: bytes === undefined ? (text === null ? null : string(text)) : fromBase64(string(bytes)),
      })),
    };
  } catch {
    return null;
  }
}
