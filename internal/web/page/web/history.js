// The browser's Back button, which must not destroy a game.

import { goBack, isFormOpen } from "./overlay.js";

/** @import {App} from "./app.js" */

/**
 * While a match is on the screen, the history has one more entry for it. Back then leaves
 * that entry and not the page. It pauses a running game, quits a paused one, which keeps
 * its score and replay, and otherwise goes up a level.
 */
export class BackButton {
  #app;
  #onMatchEntry = isMatchEntry();
  /** A history.forward() of our own has not arrived yet. */
  #returning = false;

  /** @param {App} app */
  constructor(app) {
    this.#app = app;
    addEventListener("popstate", (event) => this.#moved(event));
  }

  /** Adds the entry if the state calls for one. */
  update() {
    const { screen, ending, studio, room } = this.#app.state;
    if (screen !== "play" || ending || studio || (room && !this.#app.hasSeat) || this.#returning || isMatchEntry()) return;
    history.pushState({ match: true }, "");
    this.#onMatchEntry = true;
  }

  /** @param {PopStateEvent} event */
  #moved({ state }) {
    const app = this.#app;
    const { screen, paused, ending, game } = app.state;
    const sameGame = app.arcade.fixed || location.hash === `#${game}`;
    const wentBack = this.#onMatchEntry && !state?.match && sameGame;
    this.#onMatchEntry = isMatchEntry();
    this.#returning = false;
    if (!wentBack) return;
    if (screen === "menu" && !isFormOpen()) {
      history.back(); // the entry was left over from an earlier match
    } else if (screen === "play" && ending && !isFormOpen()) {
      app.leave();
    } else {
      if (isFormOpen()) goBack();
      else if (screen === "viewer") app.leave();
      else if (paused) app.send({ type: "quit" });
      else app.pause(true);
      // Browsers skip an entry that is pushed without a tap or a key, so this one is used again.
      this.#returning = true;
      history.forward();
    }
  }
}

const isMatchEntry = () => Boolean(history.state?.match);
