// The picture beside the start panel, in which the host's bots play the chosen mode.

import { byId, el } from "../dom.js";
import { currentPanelName, panelEvents } from "../overlay.js";
import { modeOf } from "../preferences.js";

/** @import {App} from "../app.js" */

/** The host stops a demonstration that nobody asks for. While someone is at the page, it is asked this often. */
const RENEW_MS = 10_000;

/** The backdrop is the picture, reduced to this many squares across. */
const MOSAIC_COLUMNS = 32;

export class Demo {
  #app;
  /** The last request, with its game, or empty if the host has none. */
  #sent = "";
  #sentAt = 0;
  /** Whether the canvas holds a frame of this start screen, and not one of an earlier game. */
  #hasPicture = false;

  /** @param {App} app */
  constructor(app) {
    this.#app = app;
    const renew = () => {
      if (performance.now() - this.#sentAt > RENEW_MS) this.#sent = "";
      this.update();
    };
    for (const type of ["pointermove", "pointerdown", "keydown", "focusin", "focus"]) addEventListener(type, renew, { capture: true, passive: true });
    document.addEventListener("visibilitychange", () => this.update());
    panelEvents.addEventListener("change", () => this.update());
    // A new state or connection may come with a new screen in the host, which has had no request.
    app.onMessage("state", ({ screen, game }) => {
      this.#sent = "";
      if (screen !== "menu" || game !== app.state.game) this.#setHasPicture(false);
    });
    app.addEventListener("render", () => this.update());
    app.onMessage("frame", () => {
      if (app.state.screen === "menu" && !this.#hasPicture) this.#awaitPaint();
    });
    new ResizeObserver(() => this.update()).observe(byId("stage"));
  }

  /** Tells the host what to show, if that has changed. */
  update() {
    const { state, gameSettings } = this.#app;
    if (state.screen !== "menu" || !gameSettings) return;
    const setting = modeOf(gameSettings.game);
    const mode = setting ? gameSettings.get(setting) : "";
    const paused = document.hidden || currentPanelName() !== "start" || document.body.classList.contains("studio-open");
    const request = JSON.stringify([state.game, mode, paused]);
    if (request === this.#sent) return;
    this.#sent = request;
    this.#sentAt = performance.now();
    this.#app.send({ type: "demo", mode, paused });
  }

  #awaitPaint() {
    const { gameCanvas, state } = this.#app;
    const { canvas } = gameCanvas;
    this.#hasPicture = true;
    delete canvas.dataset.frame;
    const observer = new MutationObserver(() => {
      observer.disconnect();
      if (this.#app.state.screen !== "menu" || this.#app.state.game !== state.game) return;
      document.body.style.setProperty("--mosaic", `url(${mosaicOf(canvas)})`);
      this.#setHasPicture(true);
    });
    observer.observe(canvas, { attributeFilter: ["data-frame"] });
  }

  /** @param {boolean} has */
  #setHasPicture(has) {
    this.#hasPicture = has;
    document.body.classList.toggle("has-demo", has);
  }
}

/** Returns a tiny copy of a canvas, as a data URL. @param {HTMLCanvasElement} canvas */
function mosaicOf(canvas) {
  const small = el("canvas", { width: MOSAIC_COLUMNS, height: Math.ceil((MOSAIC_COLUMNS * canvas.height) / canvas.width) });
  const context = /** @type {CanvasRenderingContext2D} */ (small.getContext("2d"));
  context.imageSmoothingQuality = "high";
  context.drawImage(canvas, 0, 0, small.width, small.height);
  return small.toDataURL();
}
