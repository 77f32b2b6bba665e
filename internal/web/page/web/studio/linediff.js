// The lines that differ between two texts.

/** A line that is removed ("-"), added ("+") or in both (" "). @typedef {{mark: "-" | "+" | " ", text: string}} DiffLine */

/** Above this many pairs of lines, all between the first and the last difference counts as replaced. */
const MAX_CELLS = 4_000_000;

/** Returns the lines of both texts, marked by a longest common subsequence. @type {(from: string, to: string) => DiffLine[]} */
export function diffLines(from, to) {
  const [a, b] = [from, to].map((text) => (text ? text.split("\n") : []));
  let [start, endA, endB] = [0, a.length, b.length];
  while (start < endA && start < endB && a[start] === b[start]) start++;
  while (start < endA && start < endB && a[endA - 1] === b[endB - 1]) [endA, endB] = [endA - 1, endB - 1];

  const width = endB - start + 1;
  const isSmall = (endA - start + 1) * width <= MAX_CELLS;
  const lengths = new Uint16Array(isSmall ? (endA - start + 1) * width : 0);
  /** @type {(i: number, j: number) => number} */
  const cell = (i, j) => (i - start) * width + j - start;
  for (let i = endA - 1; isSmall && i >= start; i--) {
    for (let j = endB - 1; j >= start; j--) {
      lengths[cell(i, j)] = a[i] === b[j] ? lengths[cell(i + 1, j + 1)] + 1 : Math.max(lengths[cell(i + 1, j)], lengths[cell(i, j + 1)]);
    }
  }

  /** @type {(text: string) => DiffLine} */
  const same = (text) => ({ mark: " ", text });
  const lines = a.slice(0, start).map(same);
  for (let [i, j] = [start, start]; i < endA || j < endB;) {
    if (i < endA && j < endB && a[i] === b[j]) {
      lines.push(same(a[i++]));
      j++;
    } else if (j === endB || (i < endA && (!isSmall || lengths[cell(i + 1, j)] >= lengths[cell(i, j + 1)]))) lines.push({ mark: "-", text: a[i++] });
    else lines.push({ mark: "+", text: b[j++] });
  }
  return lines.concat(a.slice(endA).map(same));
}
