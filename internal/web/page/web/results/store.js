// The history in IndexedDB. Each function is one transaction, and rejects if storage fails.

import { resultOf, transactionsOf } from "../indexeddb.js";
import { LIMITS, isEntry, newestFirst, overLimits, pointsOf } from "./entries.js";

/** @import {Entry, Point} from "./entries.js" */
/** @typedef {Record<"games" | "replays" | "progress", IDBObjectStore>} Stores */

const FORMAT = 1;
const transact = transactionsOf("playfield.history", FORMAT, { games: { keyPath: "id" }, replays: {}, progress: {} });

/** @param {Stores} stores */
const allEntries = async ({ games }) => (await resultOf(games.getAll())).filter(isEntry);

/** @type {(stores: Stores, id: string) => void} */
function remove({ games, replays }, id) {
  games.delete(id);
  replays.delete(id);
}

/** @param {Stores} stores */
async function trim(stores) {
  const over = overLimits(await allEntries(stores));
  for (const { id } of over.games) remove(stores, id);
  for (const entry of over.replays) {
    stores.games.put({ ...entry, replay: undefined });
    stores.replays.delete(entry.id);
  }
}

/** Replaces a game's point, or with none removes it. @type {(stores: Stores, series: string, id: string, point?: Point) => Promise<void>} */
async function setPoint({ progress }, series, id, point) {
  const points = pointsOf(await resultOf(progress.get(series))).filter((other) => other.id !== id);
  if (point) points.push(point);
  if (points.length) progress.put(points.slice(-LIMITS.pointsInSeries), series);
  else progress.delete(series);
}

/**
 * Adds a game. One that is there already, as after a reload, stays as it is, unless it has been rewound and ended differently.
 * @param {Entry} entry
 * @param {number} [value] For the plot, if the game counts.
 */
export const addGame = (entry, value) => transact(async (stores) => {
  const { id, series, time } = entry;
  const known = await resultOf(stores.games.get(id));
  if (known?.ticks === entry.ticks && known.score === entry.score) return;
  stores.games.put(entry);
  stores.replays.delete(id);
  await setPoint(stores, series, id, value === undefined ? undefined : { id, time, value });
  await trim(stores);
});

/** Adds a point that has no game in the list. @type {(series: string, point: Point) => Promise<void>} */
export const addPoint = (series, point) => transact((stores) => setPoint(stores, series, point.id, point));

/** @type {(id: string, name: string, text: string) => Promise<void>} */
export const addReplay = (id, name, text) => transact(async (stores) => {
  const entry = await resultOf(stores.games.get(id));
  if (!isEntry(entry)) return;
  stores.games.put({ ...entry, replay: { name, bytes: new Blob([text]).size } });
  stores.replays.put(text, id);
  await trim(stores);
});

/** Returns a series' games, the newest first, and its points, the oldest first. @param {string} series */
export const readSeries = (series) => transact(async (stores) => ({
  entries: newestFirst((await allEntries(stores)).filter((entry) => entry.series === series)),
  points: pointsOf(await resultOf(stores.progress.get(series))),
}));

/** Returns a recording's text, or empty if it has been dropped. @param {string} id */
export const readReplay = (id) => transact(async ({ replays }) => {
  const text = await resultOf(replays.get(id));
  return typeof text === "string" ? text : "";
});

/** Deletes a game, with its replay and its point. @param {Entry} entry */
export const deleteGame = ({ id, series }) => transact(async (stores) => {
  remove(stores, id);
  await setPoint(stores, series, id);
});

/** Deletes all that is kept of some series. @param {(series: string) => boolean} matches */
export const deleteSeries = (matches) => transact(async (stores) => {
  for (const { id, series } of await allEntries(stores)) if (matches(series)) remove(stores, id);
  for (const series of await resultOf(stores.progress.getAllKeys())) if (matches(String(series))) stores.progress.delete(series);
});
