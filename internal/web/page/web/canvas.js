// The game's canvas: fits it to its container at the device's resolution, and paints the host's frames on it.

import { loadImages } from "./assets.js";
import { decodeBitmaps } from "./bitmaps.js";
import { byId, bindLabel } from "./dom.js";
import { t } from "./language.js";
import { layers, Painter } from "./painter.js";
import { needsDetail } from "./pixelart.js";

/** @import {Camera} from "./painter.js" */
/** @import {Frame, Send, Stage} from "./types.js" */

/** Frames are acknowledged in batches of this many, well below the host's limit on unacknowledged frames. */
const ACK_EVERY = 3;

/** If the queue has not emptied for this many paints per frame of buffer, it only adds latency, so a frame is dropped. */
const MAX_BACKLOGGED_PAINTS = 60;

/** Pixel art that is enlarged less than this has pixels too uneven for its text. */
const MIN_PIXEL_SIZE = 2;

/** Pixel art keeps the device's resolution for this many paints after one that needed it, so that blinking text does not switch it. */
const DETAIL_PAINTS = 120;

/** @returns {Camera} */
export const defaultCamera = () => ({ panX: 0, panY: 0, zoom: 1, toggles: false, clip: false });

export class GameCanvas {
  container = byId("stage");
  canvas = /** @type {HTMLCanvasElement} */ (this.container.firstElementChild);
  painter = new Painter(this.canvas);
  camera = defaultCamera();
  /** @type {Stage | null} */
  stage = null;
  /** @type {Frame | null} */
  frame = null;
  /** How many frames may be queued ahead of the newest. More gives smoother motion and higher latency. */
  bufferSize = 1;

  #send;
  #loading = false;
  #paintRequested = false;
  #unacknowledged = 0;
  /** Frames not yet painted. @type {Frame[]} */
  #queue = [];
  /** The last frame that arrived, whose bitmaps the next may share. @type {Frame | undefined} */
  #newest;
  #backloggedPaints = 0;
  #bypassBufferUntil = 0;
  #containerSize = { width: 0, height: 0 };
  /** The canvas's place on the screen, as it was last set. */
  #placement = "";
  #detailPaintsLeft = 0;

  /**
   * @param {Send} send
   * @param {() => void} onResize
   */
  constructor(send, onResize) {
    this.#send = send;
    this.canvas.style.imageRendering = "pixelated";
    bindLabel(this.canvas, () => t("The game"));
    new ResizeObserver(([{ contentRect }]) => {
      this.#containerSize = contentRect;
      this.#fit();
      this.#paint();
      onResize();
    }).observe(this.container);
    addEventListener("resize", () => this.repaint()); // also when only the pixel density changes
    this.canvas.addEventListener("contextrestored", () => this.repaint());
  }

  /**
   * Whether a portrait layout would fill the container better than a landscape one. Between the touch
   * controls of a sideways screen width is scarce, so there the portrait layout is kept for longer.
   */
  get portrait() {
    const { width, height } = this.#containerSize.width ? this.#containerSize : { width: innerWidth, height: innerHeight };
    const betweenPads = innerWidth > innerHeight && document.body.classList.contains("touch");
    return width < (betweenPads ? 1.5 : 1.1) * height;
  }

  /** @param {Stage} stage */
  async setStage(stage) {
    this.stage = stage;
    this.frame = null;
    this.#queue = [];
    this.#detailPaintsLeft = 0;
    this.#loading = true;
    const images = await loadImages(stage);
    if (stage !== this.stage) return;
    this.painter.images = images;
    this.#loading = false;
    this.repaint();
  }

  /**
   * Queues a frame in a small jitter buffer. The host's clock is not synchronised with
   * the display, so two frames often arrive between two paints and none before the
   * next. Buffering keeps scrolling smooth. When the buffer is full, the oldest is dropped.
   * @param {Frame} frame
   */
  setFrame(frame) {
    decodeBitmaps(frame, this.#newest);
    this.#newest = frame;
    this.#queue = [...this.#queue.slice(-this.bufferSize), frame];
    this.#unacknowledged++;
    this.repaint();
  }

  /** Briefly paints only the newest frame, so that the response to a press shows at once. */
  bypassBuffer() {
    this.#bypassBufferUntil = performance.now() + 60;
  }

  repaint() {
    if (this.#paintRequested) return;
    this.#paintRequested = true;
    requestAnimationFrame(() => {
      this.#paintRequested = false;
      if (this.#unacknowledged >= ACK_EVERY) {
        this.#send({ type: "ack", count: this.#unacknowledged });
        this.#unacknowledged = 0;
      }
      this.#backloggedPaints = this.#queue.length > 1 ? this.#backloggedPaints + 1 : 0;
      if (performance.now() < this.#bypassBufferUntil) {
        this.#queue = this.#queue.slice(-1);
      } else if (this.#backloggedPaints > MAX_BACKLOGGED_PAINTS * this.bufferSize) {
        this.#queue.shift();
        this.#backloggedPaints = 0;
      }
      this.frame = this.#queue.shift() ?? this.frame;
      if (this.#queue.length) this.repaint();
      this.#paint();
    });
  }

  #paint() {
    if (!this.stage || !this.frame || this.#loading) return;
    const [deviceWidth, deviceHeight] = this.#fit();
    const enlarged = this.#mayEnlarge(this.stage, this.frame, deviceWidth);
    const { width, height } = enlarged ? this.stage.scene : { width: deviceWidth, height: deviceHeight };
    if (this.canvas.width !== width || this.canvas.height !== height) Object.assign(this.canvas, { width, height });
    this.painter.paint(this.stage, this.frame, this.camera);
    this.canvas.dataset.frame = String(this.frame.frame);
  }

  /**
   * Whether to paint a frame at the stage's size, and leave it to the browser to enlarge.
   * @type {(stage: Stage, frame: Frame, deviceWidth: number) => boolean}
   */
  #mayEnlarge(stage, frame, deviceWidth) {
    if (!stage.scene.pixel_art || this.camera.zoom !== 1 || deviceWidth < MIN_PIXEL_SIZE * stage.scene.width) return false;
    const detailed = layers(stage, frame, this.camera).some(([shapes]) => shapes.some(needsDetail));
    this.#detailPaintsLeft = detailed ? DETAIL_PAINTS : Math.max(this.#detailPaintsLeft - 1, 0);
    return !this.#detailPaintsLeft;
  }

  /** Converts a pointer event's position to stage pixels. @param {MouseEvent} event */
  toStagePoint({ clientX, clientY }) {
    const box = this.canvas.getBoundingClientRect();
    const scale = (this.stage?.scene.width ?? 1) / Math.max(box.width, 1);
    return { x: (clientX - box.left) * scale, y: (clientY - box.top) * scale };
  }

  /** Places the canvas on whole device pixels, and returns its size in them. */
  #fit() {
    const { width, height } = this.stage?.scene ?? { width: 1, height: 1 };
    const density = devicePixelRatio;
    const available = [this.#containerSize.width * density, this.#containerSize.height * density];
    const scale = Math.min(available[0] / width, available[1] / height);
    const size = [width, height].map((side) => Math.max(Math.floor(side * scale + 1e-6), 1));
    const [left, top] = size.map((side, axis) => `${Math.floor((available[axis] - side) / 2) / density}px`);
    const placement = [left, top, size, density].join();
    if (placement !== this.#placement) Object.assign(this.canvas.style, { left, top, width: `${size[0] / density}px`, height: `${size[1] / density}px` });
    this.#placement = placement;
    return size;
  }
}

/**
 * Paints one frame and returns it as a data URL.
 * @param {Stage} stage
 * @param {Frame} frame
 */
export async function frameToDataURL(stage, frame) {
  const { width, height } = stage.scene;
  const scale = Math.ceil(640 / width);
  const canvas = Object.assign(document.createElement("canvas"), { width: width * scale, height: height * scale });
  const painter = new Painter(canvas);
  painter.images = await loadImages(stage);
  painter.paint(stage, frame, defaultCamera());
  return canvas.toDataURL();
}
