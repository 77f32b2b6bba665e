// The three-way merge of texts, line by line.

import { diff } from "../../diff.js";

/** @import {Edit} from "../../diff.js" */

/** Lines that both sides changed, in different ways. @typedef {{mine: string[], theirs: string[]}} Clash */

/**
 * Merges two texts that were both made from a third. Edits of the same line clash, and so does an
 * insertion that touches the other side's edit, since their order is in doubt.
 * @param {string} base
 * @param {string} mine
 * @param {string} theirs
 * @returns {(string | Clash)[]} The lines, with each clash in its place.
 */
export function merge(base, mine, theirs) {
  const lines = base.split("\n");
  const sides = [mine, theirs].map((text) => diff(lines, text.split("\n")));
  const edits = sides.flatMap((list, side) => list.map((edit) => ({ ...edit, side }))).sort((a, b) => a.from - b.from || a.to - b.to);
  /** @type {(earlier: Edit, later: Edit) => boolean} */
  const collide = (earlier, later) => later.from < earlier.to || (later.from === earlier.to && (earlier.from === earlier.to || later.from === later.to));

  /** @type {(string | Clash)[][]} */
  const pieces = [];
  let done = 0;
  for (let next = 0; next < edits.length;) {
    const group = [edits[next++]];
    while (next < edits.length && group.some((edit) => collide(edit, edits[next]))) group.push(edits[next++]);
    const { from } = group[0];
    const to = Math.max(...group.map((edit) => edit.to));
    const [ours, others] = [0, 1].map((side) => applyEdits(lines, from, to, group.filter((edit) => edit.side === side)));
    const agree = ours.length === others.length && ours.every((line, i) => line === others[i]);
    pieces.push(lines.slice(done, from));
    if (group.length === 1) pieces.push(group[0].lines);
    else pieces.push(agree ? ours : [{ mine: ours, theirs: others }]);
    done = to;
  }
  return [...pieces, lines.slice(done)].flat();
}

/**
 * Returns a stretch of lines after the edits within it.
 * @param {string[]} lines
 * @param {number} from
 * @param {number} to
 * @param {Edit[]} edits
 */
function applyEdits(lines, from, to, edits) {
  const pieces = edits.flatMap((edit, i) => [lines.slice(edits[i - 1]?.to ?? from, edit.from), edit.lines]);
  return [...pieces, lines.slice(edits.at(-1)?.to ?? from, to)].flat();
}

/** @param {(string | Clash)[]} merged */
export const clashesOf = (merged) => merged.filter((piece) => typeof piece !== "string");

/** @typedef {"mine" | "theirs" | "both"} Choice */

/**
 * Returns a merge's text, with each clash settled in the same way.
 * @param {(string | Clash)[]} merged
 * @param {Choice} choice
 */
export function mergedText(merged, choice) {
  return merged.flatMap((piece) => {
    if (typeof piece === "string") return [piece];
    return choice === "both" ? [...piece.mine, ...piece.theirs] : piece[choice];
  }).join("\n");
}
