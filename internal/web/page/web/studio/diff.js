// What differs between two versions of a text, line by line.

/** The old lines from `from` up to `to` give way to `lines`. @typedef {{from: number, to: number, lines: string[]}} Edit */

/** A line that is removed ("-"), added ("+") or in both (" "). @typedef {{mark: "-" | "+" | " ", text: string}} DiffLine */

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
 * Returns, for each line of the new version, its index in the old one, or -1 if it is new or edited.
 * @param {string[]} before
 * @param {string[]} after
 */
export function matchLines(before, after) {
  const origins = new Int32Array(after.length).fill(-1);
  let [origin, index] = [0, 0];
  for (const { from, to, lines } of [...diff(before, after), { from: before.length, to: before.length, lines: [] }]) {
    while (origin < from) origins[index++] = origin++;
    [origin, index] = [to, index + lines.length];
  }
  return origins;
}

/**
 * Returns where a line of the old version is now. An edited line keeps its distance from the last unedited one above it.
 * @param {Int32Array} origins From `matchLines`.
 * @param {number} index
 */
export function followLine(origins, index) {
  let [above, below] = [-1, 0];
  for (; below < origins.length && origins[below] <= index; below++) if (origins[below] >= 0) above = below;
  return Math.max(0, Math.min(above + index - (origins[above] ?? -1), below - 1));
}

/** Returns the lines of both texts, each with its mark. @type {(from: string, to: string) => DiffLine[]} */
export function diffLines(from, to) {
  const [before, after] = [from, to].map((text) => (text ? text.split("\n") : []));
  /** @type {(mark: DiffLine["mark"], texts: string[]) => DiffLine[]} */
  const marked = (mark, texts) => texts.map((text) => ({ mark, text }));
  const edits = diff(before, after);
  return edits
    .flatMap((edit, i) => [marked(" ", before.slice(edits[i - 1]?.to ?? 0, edit.from)), marked("-", before.slice(edit.from, edit.to)), marked("+", edit.lines)].flat())
    .concat(marked(" ", before.slice(edits.at(-1)?.to ?? 0)));
}
