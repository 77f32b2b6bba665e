// The three-way merge of texts, line by line.

/** The old lines from `from` up to `to` give way to `lines`. @typedef {{from: number, to: number, lines: string[]}} Edit */

/** Lines that both sides changed, in different ways. @typedef {{mine: string[], theirs: string[]}} Clash */

/** Bounds the diff's time and memory. Texts that differ in more lines are taken as one edit. */
const MAX_DISTANCE = 2000;

/**
 * Returns the fewest edits that turn one list of lines into another, in order. It is Myers' algorithm.
 * @param {string[]} before
 * @param {string[]} after
 * @returns {Edit[]}
 */
export function diff(before, after) {
  let start = 0;
  let end = 0;
  const shorter = Math.min(before.length, after.length);
  while (start < shorter && before[start] === after[start]) start++;
  while (start + end < shorter && before.at(-1 - end) === after.at(-1 - end)) end++;
  const a = before.slice(start, before.length - end);
  const b = after.slice(start, after.length - end);

  // rounds[d][i] is how far along a one gets with i deletions and d - i insertions.
  /** @type {Int32Array[]} */
  const rounds = [];
  /** @type {(d: number, i: number) => boolean} */
  const endsInInsertion = (d, i) => i === 0 || (i < d && rounds[d - 1][i - 1] < rounds[d - 1][i]);
  for (let d = 0; d <= MAX_DISTANCE; d++) {
    rounds.push(new Int32Array(d + 1));
    for (let i = 0; i <= d; i++) {
      let x = 0;
      if (d) x = endsInInsertion(d, i) ? rounds[d - 1][i] : rounds[d - 1][i - 1] + 1;
      const shift = d - 2 * i;
      while (x < a.length && x + shift < b.length && a[x] === b[x + shift]) x++;
      rounds[d][i] = x;
      if (x >= a.length && x + shift >= b.length) return walkBack(d, i);
    }
  }
  return [{ from: start, to: start + a.length, lines: b }];

  /**
   * @param {number} d
   * @param {number} i
   */
  function walkBack(d, i) {
    /** @type {Edit[]} */
    const edits = [];
    for (; d > 0; d--) {
      const inserts = endsInInsertion(d, i);
      if (!inserts) i--;
      const x = rounds[d - 1][i];
      const edit = { from: start + x, to: start + x + (inserts ? 0 : 1), lines: inserts ? [b[x + d - 1 - 2 * i]] : [] };
      if (edits[0]?.from === edit.to) edits[0] = { from: edit.from, to: edits[0].to, lines: [...edit.lines, ...edits[0].lines] };
      else edits.unshift(edit);
    }
    return edits;
  }
}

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
