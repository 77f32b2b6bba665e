// What the history holds, and what it drops when it is full.

/** @import {Figure} from "../protocol.js" */

/**
 * One game that was played.
 * @typedef {object} Entry
 * @property {string} id
 * @property {string} series Its project, game and mode.
 * @property {number} time When it ended, in milliseconds since 1970.
 * @property {number} score
 * @property {number} ticks
 * @property {boolean} won
 * @property {boolean} draw
 * @property {number} [winner]
 * @property {string[]} players
 * @property {number[]} own
 * @property {Figure[]} figures In the language that it was played in.
 * @property {boolean} practice
 * @property {boolean} best Whether it set a best score.
 * @property {{name: string, bytes: number}} [replay] Absent if none is kept.
 */

/** A game in the plot of progress. The value is its score, or in a race its ticks. @typedef {{id: string, time: number, value: number}} Point */

export const LIMITS = {
  gamesInSeries: 50,
  games: 500,
  replayBytes: 4_000_000,
  allReplayBytes: 20_000_000,
  pointsInSeries: 1000,
};

/** @type {(value: unknown, test: (item: any) => boolean) => boolean} */
const isListOf = (value, test) => Array.isArray(value) && value.every(test);
/** @param {unknown} value */
const isText = (value) => typeof value === "string";
/** @param {unknown} value */
const isTime = (value) => typeof value === "number" && !Number.isNaN(new Date(value).getTime());

/** @param {any} value @returns {value is Entry} */
export function isEntry(value) {
  const { id, series, time, score, ticks, players, own, figures, replay } = Object(value);
  return isText(id) && isText(series) && isTime(time) && Number.isFinite(score) && Number.isFinite(ticks)
    && isListOf(players, isText) && isListOf(own, Number.isInteger) && isListOf(figures, (figure) => isText(figure?.label) && isText(figure.value))
    && (replay === undefined || (isText(replay?.name) && replay.bytes >= 0));
}

/** Returns the valid points of a stored list. @param {unknown} stored @returns {Point[]} */
export const pointsOf = (stored) => (Array.isArray(stored) ? stored.filter((point) => isTime(point?.time) && Number.isFinite(point.value)) : []);

/** @param {Entry[]} entries */
export const newestFirst = (entries) => [...entries].sort((a, b) => b.time - a.time);

/** Returns, of each series, the last entry that set a best score. @param {Entry[]} entries */
export const bestEntries = (entries) => new Set(new Map(newestFirst(entries).reverse().filter(({ best }) => best).map((entry) => [entry.series, entry])).values());

/**
 * Returns the entries that pass the limits, and those that only lose their replays. The oldest go first, and best games last.
 * @param {Entry[]} entries
 */
export function overLimits(entries) {
  const best = bestEntries(entries);
  const ordered = newestFirst(entries).sort((a, b) => Number(best.has(b)) - Number(best.has(a)));
  /** @type {{games: Entry[], replays: Entry[]}} */
  const over = { games: [], replays: [] };
  /** @type {Map<string, number>} */
  const counts = new Map();
  let games = 0;
  let bytes = 0;
  for (const entry of ordered) {
    const inSeries = counts.get(entry.series) ?? 0;
    if (inSeries >= LIMITS.gamesInSeries || games >= LIMITS.games) {
      over.games.push(entry);
      continue;
    }
    counts.set(entry.series, inSeries + 1);
    games++;
    bytes += entry.replay?.bytes ?? 0;
    if (entry.replay && bytes > LIMITS.allReplayBytes) over.replays.push(entry);
  }
  return over;
}
