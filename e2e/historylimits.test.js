// What the history of games drops, which needs no browser.

import assert from "node:assert/strict";
import { test } from "node:test";
import { LIMITS, isEntry, overLimits, pointsOf } from "../internal/web/page/web/results/entries.js";

const entry = (time, fields) => ({ id: String(time), series: "a/b", time, score: 1, ticks: 1, players: ["player"], own: [0], figures: [], ...fields });
const times = (entries) => entries.map(({ time }) => time);
const games = (count, fieldsOf) => Array.from({ length: count }, (_, time) => entry(time, fieldsOf(time)));

test("a mode's oldest games go first, but not its best, nor another mode's", () => {
  const all = [...games(LIMITS.gamesInSeries + 3, (time) => ({ best: time < 2 })), entry(-1, { series: "a/c" })];
  assert.deepEqual(times(overLimits(all).games), [3, 2, 0]);
});

test("the whole history is bounded, even if every game is a best", () => {
  assert.deepEqual(times(overLimits(games(LIMITS.games + 2, (time) => ({ series: String(time), best: true }))).games), [1, 0]);
});

test("games outlast their replays", () => {
  const over = overLimits(games(7, (time) => ({ best: time === 0, replay: { name: "r", bytes: LIMITS.allReplayBytes / 5 } })));
  assert.deepEqual([times(over.games), times(over.replays)], [[], [2, 1]]);
});

test("damaged records are ignored", () => {
  assert.ok(isEntry(entry(1)));
  for (const name of Object.keys(entry(1))) for (const value of [null, {}, [null]]) assert.ok(!isEntry(entry(1, { [name]: value })), name);
  assert.ok(![null, "text", entry(1e99), entry(1, { replay: null })].some(isEntry));
  assert.deepEqual([pointsOf("text"), pointsOf([null, { time: 1 }, { time: 1, value: 2 }])], [[], [{ time: 1, value: 2 }]]);
});
