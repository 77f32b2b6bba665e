// The playback bar of the viewer and the studio: pause, step, seek and speed.

import { byId, formatTime, el, setChildren, iconButton, bindLabel, translatedText, updateIconButton } from "./dom.js";
import { formatNumber, t } from "./language.js";

/** @import {State, Timeline} from "./protocol.js" */
/** @import {Send} from "./types.js" */

const SPEEDS = [0.25, 0.5, 1, 2, 4, 8];

export class PlaybackBar {
  #send;
  /** @type {State | null} */
  #state = null;
  #position = 0;
  #lastPosition = 0;
  /** The number stored in the frame, which in MLGame's data can differ from its position. */
  #frameNumber = 0;
  /** The position being sought, or -1. Steps count from it, so that quick steps add up. */
  #seekTarget = -1;
  /** The game's tick at position 0. */
  #firstTick = 0;
  /** Runs while the studio has a seek in flight. Later seeks wait for it, so a quick drag skips frames instead of lagging. */
  #seekTimeout = 0;
  /** The position in the last seek request. */
  #lastRequested = -1;
  #dragging = false;
  #renderTimer = 0;

  #play = iconButton("pause", () => t("Pause"), () => this.toggle());
  #keyPressButtons = [-1, 1].map((direction) => iconButton(direction < 0 ? "pressBefore" : "pressAfter",
    () => (direction < 0 ? t("Previous key press") : t("Next key press")), () => this.#send({ type: "seekPress", direction })));
  #slider = bindLabel(el("input", { type: "range", min: "0" }), () => t("Seek"));
  #time = el("span", { className: "time" });
  #speed = bindLabel(el("select", {}, ...SPEEDS.map((speed) => el("option", { value: String(speed) }, translatedText(() => `${formatNumber(speed)}×`)))), () => t("Speed"));

  /** @param {Send} send */
  constructor(send) {
    this.#send = send;
    this.#slider.oninput = () => this.#seek(Number(this.#slider.value));
    this.#slider.onpointerdown = () => {
      this.#dragging = true;
    };
    for (const type of ["pointerup", "pointercancel"]) addEventListener(type, () => {
      this.#dragging = false;
    });
    this.#speed.onchange = () => send({ type: "setSpeed", speed: Number(this.#speed.value) });
    setChildren(byId("playback-bar"),
      this.#keyPressButtons[0], iconButton("previous", () => t("Step back"), () => this.#step(-1)), this.#play,
      iconButton("next", () => t("Step forward"), () => this.#step(1)), this.#keyPressButtons[1], this.#slider, this.#time, this.#speed);
  }

  /** @param {State} state */
  setState(state) {
    this.#state = state;
    this.#speed.value = String(state.speed);
    for (const press of this.#keyPressButtons) press.hidden = !state.studio;
    if (!state.paused) this.#seekTarget = -1;
    updateIconButton(this.#play, state.paused ? "play" : "pause", () => (state.paused ? t("Play|a replay") : t("Pause")));
    this.#scheduleRender();
  }

  /** @param {Timeline} timeline */
  setTimeline({ position, frames, first }) {
    this.#firstTick = first;
    this.#position = position;
    this.#lastPosition = Math.max(frames - 1, 0);
    if (position === this.#lastRequested) this.#finishSeek();
    if (position === this.#seekTarget) this.#seekTarget = -1;
    this.#scheduleRender();
  }

  /** @param {number} frameNumber */
  setFrameNumber(frameNumber) {
    this.#frameNumber = frameNumber;
    this.#scheduleRender();
  }

  /** Updates the time and the slider. This is throttled during playback, since each update causes a layout. */
  #scheduleRender() {
    if (this.#state?.screen !== "viewer" && !this.#state?.studio) return;
    if (this.#state.paused) {
      this.#render();
      return;
    }
    this.#renderTimer ||= setTimeout(() => this.#render(), 100);
  }

  #render() {
    clearTimeout(this.#renderTimer);
    this.#renderTimer = 0;
    if (this.#state?.screen !== "viewer" && !this.#state?.studio) return;
    const { rate } = this.#state;
    if (this.#slider.max !== String(this.#lastPosition)) this.#slider.max = String(this.#lastPosition);
    if (!this.#dragging) this.#slider.value = String(this.#position);
    const at = this.#firstTick + this.#position;
    const suffix = this.#state.stream ? ` (${t("frame {number}", { number: String(this.#frameNumber) })})` : "";
    this.#time.textContent = `${formatTime(at, rate)} / ${formatTime(this.#firstTick + this.#lastPosition, rate)} · #${at}${suffix}`;
  }

  toggle() {
    this.#seekTarget = -1;
    this.#send({ type: "pause", paused: !this.#state?.paused });
  }

  /** Handles a key press, and returns whether it is a playback key. @param {KeyboardEvent} event */
  handleKey({ code, shiftKey }) {
    const stride = shiftKey ? 5 * (this.#state?.rate ?? 1) : 1;
    /** @type {Record<string, (() => void) | undefined>} */
    const keys = {
      Space: () => this.toggle(),
      ArrowLeft: () => this.#step(-stride),
      ArrowRight: () => this.#step(stride),
      ArrowUp: () => this.#changeSpeed(1),
      ArrowDown: () => this.#changeSpeed(-1),
      Home: () => this.#seek(0),
      End: () => this.#seekToEnd(),
    };
    keys[code]?.();
    return code in keys;
  }

  /** @param {number} frames */
  #step(frames) {
    if (Math.abs(frames) === 1) this.#send({ type: "pause", paused: true });
    const from = this.#seekTarget >= 0 && this.#state?.paused ? this.#seekTarget : this.#position;
    if (this.#state?.studio && frames === 1 && from === this.#lastPosition) this.#send({ type: "step" });
    else this.#seek(from + frames);
  }

  /** @param {number} frame */
  #seek(frame) {
    this.#seekTarget = Math.max(Math.min(frame, this.#lastPosition), 0);
    if (this.#state?.studio && this.#seekTimeout) return;
    this.#lastRequested = this.#seekTarget;
    this.#send({ type: "seek", tick: this.#seekTarget });
    if (this.#state?.studio) this.#seekTimeout = setTimeout(() => this.#finishSeek(), 200); // a seek that moves nothing gets no answer
  }

  #finishSeek() {
    const targetMoved = this.#seekTimeout && this.#seekTarget >= 0 && this.#seekTarget !== this.#lastRequested;
    clearTimeout(this.#seekTimeout);
    this.#seekTimeout = 0;
    if (targetMoved) this.#seek(this.#seekTarget);
    else if (this.#seekTarget === this.#position) this.#seekTarget = -1;
  }

  /** Seeks to the end. Where the length is not known, as in a live stream or before the first timeline, it seeks far past it. */
  #seekToEnd() {
    const live = this.#state?.stream?.live;
    if (this.#state?.studio || (!live && this.#lastPosition > 0)) {
      this.#seek(this.#lastPosition);
      return;
    }
    if (live) this.#send({ type: "pause", paused: false });
    this.#send({ type: "seek", tick: 2 ** 30 });
  }

  /** @param {number} step */
  #changeSpeed(step) {
    const speed = SPEEDS[SPEEDS.indexOf(this.#state?.speed ?? 1) + step];
    if (speed) this.#send({ type: "setSpeed", speed });
  }
}
