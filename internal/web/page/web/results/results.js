// Keeps the results of the player's games, and shows each as it ends.

import { byId, el } from "../dom.js";
import { t } from "../language.js";
import { modeOf } from "../preferences.js";
import { hasUnsavedValues } from "../storage.js";
import { BestScore, UNRANKED } from "./best.js";
import { HistoryPanel } from "./historypanel.js";
import { endPanel } from "./panel.js";
import { keepBesidePicture } from "./placement.js";
import { HistoryRecorder, seriesOf } from "./recorder.js";
import { showReplayResults } from "./replayresult.js";

/** @import {App} from "../app.js" */
/** @import {State, UnfinishedScore} from "../protocol.js" */

export class Results {
  #app;
  #recorder;
  #history;
  /** Identifies the last ending. One match can have several, by undo or the studio's rewind. */
  #lastEnding = "";
  #standing = UNRANKED;
  /** What could not be kept of the last game. @type {(() => string)[]} */
  #problems = [];
  #warning = el("small", { className: "warning", role: "status" });

  /** @param {App} app */
  constructor(app) {
    this.#app = app;
    this.#history = new HistoryPanel(app);
    this.#recorder = new HistoryRecorder(app, (describe) => this.#warn(describe));
    app.onMessage("unfinishedScore", (message) => this.#keepUnfinished(message));
    keepBesidePicture(byId("overlay"));
    showReplayResults(app);
  }

  /** Takes each state before it is rendered. @param {State} state */
  setState(state) {
    const { ending, match, own = [] } = state;
    const game = this.#app.gameSettings?.game;
    if (!ending || !game) return;
    const identity = [match, ending.ticks, ending.score].join();
    if (identity === this.#lastEnding) return;
    this.#lastEnding = identity;
    this.#problems = [];
    const ranked = own.length === 1 && !state.practice;
    this.#standing = ranked ? new BestScore(game, state.mode).submit(ending) : UNRANKED;
    if (this.#standing.isNewBest && hasUnsavedValues()) this.#problems.push(unsavedBestText);
    if (own.length && ending.ticks > 0) this.#recorder.add(state, ending, this.#standing);
  }

  /** Returns the panel for the present state, or null if it calls for no result. */
  panel() {
    const { state, gameSettings } = this.#app;
    if (!state.ending || !gameSettings) return null;
    this.#showProblems();
    return endPanel(this.#app, gameSettings.game, state.ending, this.#standing, this.#warning);
  }

  /** Opens the history of the open game, at the mode that was just played or is chosen. */
  showHistory() {
    const { state, gameSettings } = this.#app;
    if (!gameSettings) return;
    const modes = modeOf(gameSettings.game);
    this.#history.show(state.ending || !modes ? state.mode : gameSettings.get(modes));
  }

  /** @param {() => string} describe */
  #warn(describe) {
    this.#problems.push(describe);
    this.#showProblems();
    if (!this.#warning.isConnected) this.#app.toast(describe());
  }

  #showProblems() {
    this.#warning.textContent = this.#problems.map((describe) => describe()).join(" ");
  }

  /** @param {UnfinishedScore} unfinished */
  #keepUnfinished({ mode, score }) {
    const game = this.#app.gameSettings?.game;
    if (!game) return;
    const best = new BestScore(game, mode);
    const { isNewBest } = best.submit({ won: false, ticks: 0, score });
    if (!isNewBest) return;
    this.#app.toast([t("New best! {best}", { best: best.text }), hasUnsavedValues() ? unsavedBestText() : ""].join(" ").trim(), true);
    this.#recorder.addUnfinished(seriesOf(game.name, mode), score);
  }
}

const unsavedBestText = () => t("This best score could not be stored, and lasts until you close the page.");
