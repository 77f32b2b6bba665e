// The undo history of one file. The browser's own is lost whenever a script sets a textarea's text.

/** @typedef {[start: number, end: number]} Selected */

/** Replaces a range. The caret goes after the new text, unless `select` is given. @typedef {{from: number, to: number, text: string, select?: Selected}} Edit */

/** @typedef {{from: number, removed: string, inserted: string}} Change */

const MAX_STEPS = 1000;

/**
 * Returns the one replacement that turns a text into another.
 * @param {string} before
 * @param {string} after
 * @param {number} caret Where it ends in the new text, if that is known. It decides among equal letters.
 * @returns {Change}
 */
export function changeBetween(before, after, caret = 0) {
  const shorter = Math.min(before.length, after.length);
  let [from, tail] = [0, 0];
  const maxTail = Math.min(shorter, after.length - caret);
  while (tail < maxTail && before.charCodeAt(before.length - 1 - tail) === after.charCodeAt(after.length - 1 - tail)) tail++;
  while (from < shorter - tail && before.charCodeAt(from) === after.charCodeAt(from)) from++;
  return { from, removed: before.slice(from, before.length - tail), inserted: after.slice(from, after.length - tail) };
}

export class EditHistory {
  /** @type {(Change & {selected: Selected})[]} */
  #steps = [];
  #done = 0;
  #lastKind = "";

  get canUndo() {
    return this.#done > 0;
  }

  get canRedo() {
    return this.#done < this.#steps.length;
  }

  /**
   * @param {Change} change
   * @param {Selected} selected The selection before it.
   * @param {string} kind Neighbouring changes of one kind, unless it is empty, are undone together, a word at a time.
   */
  record(change, selected, kind = "") {
    const { from, removed, inserted } = change;
    this.#steps.length = this.#done;
    const last = kind && kind === this.#lastKind ? this.#steps.at(-1) : undefined;
    this.#lastKind = kind;
    const startsWord = last && inserted === " " && !removed && !last.inserted.endsWith(" ");
    if (last && !startsWord && from >= last.from && from + removed.length <= last.from + last.inserted.length) {
      last.inserted = last.inserted.slice(0, from - last.from) + inserted + last.inserted.slice(from - last.from + removed.length);
    } else if (last && !inserted && !last.inserted && (from === last.from || from + removed.length === last.from)) {
      last.removed = from === last.from ? last.removed + removed : removed + last.removed;
      last.from = from;
    } else {
      this.#steps.push({ ...change, selected });
      if (this.#steps.length > MAX_STEPS) this.#steps.shift();
      this.#done = this.#steps.length;
    }
  }

  /** @returns {Edit | undefined} */
  undo() {
    if (!this.canUndo) return undefined;
    const { from, removed, inserted, selected } = this.#steps[--this.#done];
    this.#lastKind = "";
    return { from, to: from + inserted.length, text: removed, select: selected };
  }

  /** @returns {Edit | undefined} */
  redo() {
    if (!this.canRedo) return undefined;
    const { from, removed, inserted } = this.#steps[this.#done++];
    this.#lastKind = "";
    return { from, to: from + removed.length, text: inserted };
  }
}
