// Puts each game that ends at this page into the history.

import { problemOf } from "../indexeddb.js";
import { t } from "../language.js";
import { gameValueName } from "../storage.js";
import { LIMITS } from "./entries.js";
import { addGame, addPoint, addReplay } from "./store.js";

/** @import {App} from "../app.js" */
/** @import {Ending, Recording, State} from "../protocol.js" */

/** Returns the name under which the history keeps a mode of the running game. @type {(game: string, mode: string) => string} */
export const seriesOf = (game, mode) => gameValueName(`${game}/${mode}`);

/** Says why the history cannot be written or read. @param {unknown} error */
export function historyProblem(error) {
  switch (problemOf(error)) {
    case "full": return t("The browser's storage is full, so the history cannot be kept.");
    case "newer": return t("The history is from a newer Playfield, and is left as it is.");
    default: return t("The browser's storage is blocked, so the history cannot be kept.");
  }
}

export class HistoryRecorder {
  #app;
  #onProblem;
  /** The game whose recording has been asked for. */
  #awaited = { match: "", id: "", added: Promise.resolve(false) };

  /**
   * @param {App} app
   * @param {(describe: () => string) => void} onProblem Is told of whatever could not be kept.
   */
  constructor(app, onProblem) {
    this.#app = app;
    this.#onProblem = onProblem;
    app.onMessage("recording", (message) => void this.#addReplay(message));
  }

  /**
   * @param {State} state
   * @param {Ending} ending
   * @param {{value: number | undefined, isNewBest: boolean}} standing The value is for the plot, if the game counts.
   */
  add({ match, game, mode, players = [], own = [], people = 1, practice }, { score, ticks, won, draw, winner, figures = [] }, { value, isNewBest }) {
    const id = `${match}/${own.join()}`; // two tabs may each have a seat in one match
    const entry = {
      id, series: seriesOf(game, mode), time: Date.now(), score, ticks, won, draw, winner, players, own,
      figures: own.length === 1 ? figures.slice(0, 8) : [], practice: practice && people === 1, best: isNewBest,
    };
    this.#awaited = { match, id, added: this.#succeeds(addGame(entry, value)) };
    this.#app.send({ type: "getRecording", match, limit: LIMITS.replayBytes });
  }

  /** Plots a best score that was set by a game that was left before its end. @type {(series: string, value: number) => void} */
  addUnfinished(series, value) {
    const time = Date.now();
    void this.#succeeds(addPoint(series, { id: String(time), time, value }));
  }

  /** @param {Promise<void>} writing */
  async #succeeds(writing) {
    try {
      await writing;
      return true;
    } catch (error) {
      this.#onProblem(() => historyProblem(error));
      return false;
    }
  }

  /** @param {Recording} recording */
  async #addReplay({ match, name, text }) {
    const awaited = this.#awaited;
    if (match !== awaited.match || !(await awaited.added)) return;
    if (!text) this.#onProblem(() => t("This replay is too large for the history. Download it to keep it."));
    else await addReplay(awaited.id, name, text).catch(() => this.#onProblem(() => t("The browser has no room for this replay. Download it to keep it.")));
  }
}
