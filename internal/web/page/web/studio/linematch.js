// Finds the lines that two versions of a text share, by Myers' algorithm.

/** Between versions that differ in more lines than this, only the common start and end are matched. */
const MAX_DIFFERENCES = 400;

/**
 * Returns, for each line of the new version, its index in the old one, or -1 if it is new or edited.
 * @param {string[]} before
 * @param {string[]} after
 */
export function matchLines(before, after) {
  const origins = new Int32Array(after.length).fill(-1);
  let [start, oldEnd, newEnd] = [0, before.length, after.length];
  for (; start < oldEnd && start < newEnd && before[start] === after[start]; start++) origins[start] = start;
  while (start < oldEnd && start < newEnd && before[oldEnd - 1] === after[newEnd - 1]) origins[--newEnd] = --oldEnd;

  // rounds[d][i] is the furthest old line that is reached with i deletions and d - i insertions.
  /** @type {number[][]} */
  const rounds = [];
  /** @type {(d: number, i: number) => boolean} */
  const deletes = (d, i) => i === d || (i > 0 && rounds[d - 1][i - 1] >= rounds[d - 1][i]);
  /** @type {(d: number, i: number) => number} */
  const entry = (d, i) => {
    if (d === 0) return start;
    return deletes(d, i) ? rounds[d - 1][i - 1] + 1 : rounds[d - 1][i];
  };
  for (let d = 0; d <= MAX_DIFFERENCES; d++) {
    rounds.push([]);
    for (let i = 0; i <= d; i++) {
      let x = entry(d, i);
      while (x < oldEnd && x + d - 2 * i < newEnd && before[x] === after[x + d - 2 * i]) x++;
      rounds[d].push(x);
      if (x < oldEnd || x + d - 2 * i < newEnd) continue;
      for (; d >= 0; d--) {
        for (x = entry(d, i); x < rounds[d][i]; x++) origins[x + d - 2 * i] = x;
        if (deletes(d, i)) i--;
      }
      return origins;
    }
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
