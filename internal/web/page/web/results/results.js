// Keeps the results of the player's games, and shows each as it ends.

import { t } from "../language.js";
import { BestScore } from "./best.js";
import { endPanel } from "./panel.js";

/** @import {App} from "../app.js" */
/** @import {State, UnfinishedScore} from "../protocol.js" */

export class Results {
  #app;
  #newBestMatch = "";

  /** @param {App} app */
  constructor(app) {
    this.#app = app;
    app.onMessage("unfinishedScore", (message) => this.#keepUnfinished(message));
  }

  /** Takes each state before it is rendered. @param {State} state */
  setState(state) {
    const game = this.#app.gameSettings?.game;
    if (!state.ending || !game || state.practice || state.botsOnly) return;
    const isNewBest = new BestScore(game, state.mode).submit(state.ending);
    if (isNewBest) this.#newBestMatch = state.match;
  }

  /** Returns the panel for the present state, or null if it calls for no result. */
  panel() {
    const { state, gameSettings } = this.#app;
    if (!state.ending || !gameSettings) return null;
    return endPanel(this.#app, gameSettings, state, state.ending, this.#newBestMatch === state.match);
  }

  /** @param {UnfinishedScore} unfinished */
  #keepUnfinished({ mode, score }) {
    const game = this.#app.gameSettings?.game;
    if (!game) return;
    const best = new BestScore(game, mode);
    const isNewBest = best.submit({ won: false, ticks: 0, score });
    if (isNewBest) this.#app.toast(t("New best! {best}", { best: best.text }), true);
  }
}
