// Keeps the canvas fitted to its space, sharp, and showing the newest frame.

import { loadImages } from "./assets.js";
import { byId, label } from "./dom.js";
import { t } from "./language.js";
import { Painter } from "./painter.js";

/** @import {Camera} from "./painter.js" */
/** @import {Frame, Send, Stage} from "./types.js" */

/** Frames are acknowledged in batches of this many, well inside the host's window. */
const ACK_EVERY = 3;

/** After this many paints that each left a frame waiting, the wait is only lag. */
const PATIENCE = 60;

/** @returns {Camera} */
export const plainCamera = () => ({ panX: 0, panY: 0, zoom: 1, toggles: false });

export class Screen {
  space = byId("stage");
  canvas = /** @type {HTMLCanvasElement} */ (this.space.firstElementChild);
  painter = new Painter(this.canvas);
  camera = plainCamera();
  /** @type {Stage | null} */
  stage = null;
  /** @type {Frame | null} */
  frame = null;
  /** How many frames may wait: more is smoother, and later. */
  slack = 1;

  #send;
  #loading = false;
  #requested = false;
  #unacknowledged = 0;
  /** Frames not yet painted. @type {Frame[]} */
  #waiting = [];
  #waited = 0;
  #hurryUntil = 0;
  #room = { width: 0, height: 0 };

  /**
   * @param {Send} send
   * @param {() => void} resized
   */
  constructor(send, resized) {
    this.#send = send;
    label(this.canvas, () => t("The game"));
    new ResizeObserver(([{ contentRect }]) => {
      this.#room = contentRect;
      this.#fit();
      this.#paint();
      resized();
    }).observe(this.space);
    addEventListener("resize", () => this.repaint()); // also when only the pixel density changes
  }

  /** Whether an upright picture would fill the space better than a wide one. */
  get portrait() {
    const { width, height } = this.#room.width ? this.#room : { width: innerWidth, height: innerHeight };
    return width < 1.1 * height;
  }

  /** @param {Stage} stage */
  async setStage(stage) {
    this.stage = stage;
    this.frame = null;
    this.#waiting = [];
    this.#loading = true;
    const images = await loadImages(stage);
    if (stage !== this.stage) return;
    this.painter.images = images;
    this.#loading = false;
    this.repaint();
  }

  /**
   * The host's clock is not the display's, so two frames often come between two
   * paints and none before the next. A few may therefore wait their turn, which
   * keeps scrolling smooth. Any more are skipped.
   * @param {Frame} frame
   */
  setFrame(frame) {
    this.#waiting = [...this.#waiting.slice(-this.slack), frame];
    this.#unacknowledged++;
    this.repaint();
  }

  /** Lets no frame wait for a moment, so that the answer to a press shows at once. */
  hurry() {
    this.#hurryUntil = performance.now() + 60;
  }

  repaint() {
    if (this.#requested) return;
    this.#requested = true;
    requestAnimationFrame(() => {
      this.#requested = false;
      if (this.#unacknowledged >= ACK_EVERY) {
        this.#send({ type: "ack", count: this.#unacknowledged });
        this.#unacknowledged = 0;
      }
      this.#waited = this.#waiting.length > 1 ? this.#waited + 1 : 0;
      if (performance.now() < this.#hurryUntil) {
        this.#waiting = this.#waiting.slice(-1);
      } else if (this.#waited > PATIENCE * this.slack) {
        this.#waiting.shift();
        this.#waited = 0;
      }
      this.frame = this.#waiting.shift() ?? this.frame;
      if (this.#waiting.length) this.repaint();
      this.#paint();
    });
  }

  #paint() {
    if (!this.stage || !this.frame || this.#loading) return;
    const [width, height] = this.#fit();
    if (this.canvas.width !== width || this.canvas.height !== height) Object.assign(this.canvas, { width, height });
    this.painter.paint(this.stage, this.frame, this.camera);
    this.canvas.dataset.frame = String(this.frame.frame);
  }

  /** Takes a pointer's place to the stage's pixels. @param {MouseEvent} event */
  locate({ clientX, clientY }) {
    const box = this.canvas.getBoundingClientRect();
    const scale = (this.stage?.scene.width ?? 1) / Math.max(box.width, 1);
    return { x: (clientX - box.left) * scale, y: (clientY - box.top) * scale };
  }

  /** Places the canvas on whole device pixels, and returns its size in them. */
  #fit() {
    const { width, height } = this.stage?.scene ?? { width: 1, height: 1 };
    const density = devicePixelRatio;
    const room = [this.#room.width * density, this.#room.height * density];
    const scale = Math.min(room[0] / width, room[1] / height);
    const size = [width, height].map((side) => Math.max(Math.floor(side * scale + 1e-6), 1));
    const [left, top] = size.map((side, axis) => `${Math.floor((room[axis] - side) / 2) / density}px`);
    Object.assign(this.canvas.style, { left, top, width: `${size[0] / density}px`, height: `${size[1] / density}px` });
    return size;
  }
}

/**
 * Paints one frame as a picture for an <img>.
 * @param {Stage} stage
 * @param {Frame} frame
 */
export async function snapshot(stage, frame) {
  const { width, height } = stage.scene;
  const scale = Math.ceil(640 / width);
  const canvas = Object.assign(document.createElement("canvas"), { width: width * scale, height: height * scale });
  const painter = new Painter(canvas);
  painter.images = await loadImages(stage);
  painter.paint(stage, frame, plainCamera());
  return canvas.toDataURL();
}
