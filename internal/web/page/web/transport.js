// The controls of the viewer and the studio: pause, step, seek and speed.

import { byId, clock, el, fill, iconButton, label, lasting, relabel } from "./dom.js";
import { number, t } from "./language.js";

/** @import {State, Timeline} from "./protocol.js" */
/** @import {Send} from "./types.js" */

const SPEEDS = [0.25, 0.5, 1, 2, 4, 8];

export class Transport {
  #send;
  /** @type {State | null} */
  #state = null;
  #position = 0;
  #last = 0;
  /** The frame's own number, which in MLGame's data is not its position. */
  #number = 0;
  /** A frame that was asked for and has not come, so that quick steps add up. */
  #wanted = -1;
  /** The game's tick at position 0. */
  #first = 0;
  /** Set while a seek is unanswered, so that a quick drag skips frames and never lags. */
  #patience = 0;
  #asked = -1;
  #dragging = false;
  #timer = 0;

  #play = iconButton("pause", () => t("Pause"), () => this.toggle());
  #presses = [-1, 1].map((direction) => iconButton(direction < 0 ? "pressBefore" : "pressAfter",
    () => (direction < 0 ? t("Previous key press") : t("Next key press")), () => this.#send({ type: "seekPress", direction })));
  #slider = label(el("input", { type: "range", min: "0" }), () => t("Seek"));
  #time = el("span", { className: "time" });
  #speed = label(el("select", {}, ...SPEEDS.map((speed) => el("option", { value: String(speed) }, lasting(() => `${number(speed)}×`)))), () => t("Speed"));

  /** @param {Send} send */
  constructor(send) {
    this.#send = send;
    this.#slider.oninput = () => this.#seek(Number(this.#slider.value));
    this.#slider.onpointerdown = () => (this.#dragging = true);
    for (const type of ["pointerup", "pointercancel"]) addEventListener(type, () => (this.#dragging = false));
    this.#speed.onchange = () => send({ type: "setSpeed", speed: Number(this.#speed.value) });
    fill(byId("transport"),
      this.#presses[0], iconButton("previous", () => t("Step back"), () => this.#step(-1)), this.#play,
      iconButton("next", () => t("Step forward"), () => this.#step(1)), this.#presses[1], this.#slider, this.#time, this.#speed);
  }

  /** @param {State} state */
  setState(state) {
    this.#state = state;
    this.#speed.value = String(state.speed);
    for (const press of this.#presses) press.hidden = !state.studio;
    if (!state.paused) this.#wanted = -1;
    relabel(this.#play, state.paused ? "play" : "pause", () => (state.paused ? t("Play|a replay") : t("Pause")));
    this.#showTime();
  }

  /** @param {Timeline} place */
  setTimeline({ position, frames, first }) {
    this.#first = first;
    this.#position = position;
    this.#last = Math.max(frames - 1, 0);
    if (position === this.#asked) this.#answered();
    if (position === this.#wanted) this.#wanted = -1;
    this.#showTime();
  }

  /** @param {number} own */
  setNumber(own) {
    this.#number = own;
    this.#showTime();
  }

  /** While playing this waits its turn, since the bar is laid out again each time. */
  #showTime() {
    if (this.#state?.screen !== "viewer" && !this.#state?.studio) return;
    if (this.#state.paused) return this.#writeTime();
    this.#timer ||= setTimeout(() => this.#writeTime(), 100);
  }

  #writeTime() {
    clearTimeout(this.#timer);
    this.#timer = 0;
    if (this.#state?.screen !== "viewer" && !this.#state?.studio) return;
    const { rate } = this.#state;
    if (this.#slider.max !== String(this.#last)) this.#slider.max = String(this.#last);
    if (!this.#dragging) this.#slider.value = String(this.#position);
    const at = this.#first + this.#position;
    const own = this.#state.stream ? ` (${t("frame {number}", { number: String(this.#number) })})` : "";
    this.#time.textContent = `${clock(at, rate)} / ${clock(this.#first + this.#last, rate)} · #${at}${own}`;
  }

  toggle() {
    this.#wanted = -1;
    this.#send({ type: "pause", paused: !this.#state?.paused });
  }

  /** Carries out a key, and says whether it is one of the viewer's. @param {KeyboardEvent} event */
  key({ code, shiftKey }) {
    const stride = shiftKey ? 5 * (this.#state?.rate ?? 1) : 1;
    /** @type {Record<string, (() => void) | undefined>} */
    const keys = {
      Space: () => this.toggle(),
      ArrowLeft: () => this.#step(-stride),
      ArrowRight: () => this.#step(stride),
      ArrowUp: () => this.#changeSpeed(1),
      ArrowDown: () => this.#changeSpeed(-1),
      Home: () => this.#seek(0),
      End: () => this.#toEnd(),
    };
    keys[code]?.();
    return code in keys;
  }

  /** @param {number} frames */
  #step(frames) {
    if (Math.abs(frames) === 1) this.#send({ type: "pause", paused: true });
    const from = this.#wanted >= 0 && this.#state?.paused ? this.#wanted : this.#position;
    if (this.#state?.studio && frames === 1 && from === this.#last) this.#send({ type: "step" });
    else this.#seek(from + frames);
  }

  /** @param {number} frame */
  #seek(frame) {
    this.#wanted = Math.max(Math.min(frame, this.#last), 0);
    if (this.#state?.studio && this.#patience) return;
    this.#asked = this.#wanted;
    this.#send({ type: "seek", tick: this.#wanted });
    if (this.#state?.studio) this.#patience = setTimeout(() => this.#answered(), 200); // a seek that moves nothing gets no answer
  }

  #answered() {
    const outrun = this.#patience && this.#wanted >= 0 && this.#wanted !== this.#asked;
    clearTimeout(this.#patience);
    this.#patience = 0;
    if (outrun) this.#seek(this.#wanted);
    else if (this.#wanted === this.#position) this.#wanted = -1;
  }

  /** A live stream has more frames by now than this page knows of. */
  #toEnd() {
    if (!this.#state?.stream?.live) return this.#seek(this.#last);
    this.#send({ type: "pause", paused: false });
    this.#send({ type: "seek", tick: 2 ** 30 });
  }

  /** @param {number} step */
  #changeSpeed(step) {
    const speed = SPEEDS[SPEEDS.indexOf(this.#state?.speed ?? 1) + step];
    if (speed) this.#send({ type: "setSpeed", speed });
  }
}
