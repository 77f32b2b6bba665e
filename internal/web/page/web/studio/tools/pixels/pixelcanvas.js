// The pixel editor's drawing surface, which turns a mouse, a finger, a pen or keys into strokes.

import { el } from "../../../dom.js";
import { t } from "../../../language.js";
import { showPicture } from "./picturefiles.js";
import { contains, formatColor, line, paint, pixelAt, rectangle, region, TRANSPARENT } from "./pixels.js";

/** @import {Drawing} from "./drawing.js" */
/** @import {Picture, Point} from "./pixels.js" */

/** @typedef {"pencil" | "eraser" | "fill" | "line" | "rectangle" | "picker"} Tool */

/** @type {Record<string, [number, number] | undefined>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
/** The right mouse button and a pen's eraser, in a pointer event's buttons. */
const ERASING_BUTTONS = 2 | 32;

export class PixelCanvas {
  /** @type {Tool} */
  tool = "pencil";
  color = TRANSPARENT;
  /** The side of the squares that are drawn, in pixels. */
  cell = 1;
  onionSkin = true;

  #drawing;
  #onStroke;
  #onPick;
  #canvas = el("canvas", {});
  #onion = el("canvas", { className: "onion" });
  #marker = el("div", { className: "marker" });
  #position = el("span", { className: "position", "aria-live": "polite" });
  #cursor = { x: 0, y: 0 };
  /** The stroke in progress. One by the keyboard has no pointer. @type {{tool: Tool, start: Point, picture: Picture, pointer?: number} | null} */
  #stroke = null;

  element = el("div", { className: "surface", tabIndex: 0, role: "application", "aria-label": t("Drawing area. Arrow keys move, Space draws, and Shift with an arrow draws while moving.") },
    this.#onion, this.#canvas, this.#marker, this.#position);

  /**
   * @param {Drawing} drawing
   * @param {(picture: Picture) => void} onStroke Gets the frame after each finished stroke.
   * @param {(color: number) => void} onPick
   */
  constructor(drawing, onStroke, onPick) {
    this.#drawing = drawing;
    this.#onStroke = onStroke;
    this.#onPick = onPick;
    const { element } = this;
    element.oncontextmenu = (event) => event.preventDefault();
    element.onpointerdown = (event) => {
      if (this.#stroke?.pointer !== undefined) return; // a second finger, or a palm
      this.finish();
      element.setPointerCapture(event.pointerId);
      this.#cursor = this.#pointAt(event);
      this.#begin(event.buttons & ERASING_BUTTONS ? "eraser" : this.tool, event.pointerId);
    };
    element.onpointermove = (event) => {
      if (this.#stroke && this.#stroke.pointer !== event.pointerId) return;
      for (const move of [...(event.getCoalescedEvents?.() ?? []), event]) this.#moveTo(this.#pointAt(move));
      this.render();
    };
    element.onpointerup = element.onpointercancel = (event) => {
      if (this.#stroke?.pointer === event.pointerId) this.finish();
    };
    element.onkeydown = (event) => this.#pressKey(event);
    element.onblur = () => this.finish();
  }

  render() {
    const { frame, frames, index } = this.#drawing;
    const { width, height } = frame;
    showPicture(this.#stroke?.picture ?? frame, this.#canvas);
    this.#onion.hidden = !this.onionSkin || index === 0;
    if (!this.#onion.hidden) showPicture(frames[index - 1], this.#onion);
    const { x, y } = this.#cursor;
    const { cell } = this;
    const layout = { columns: width, rows: height, cell, x: x - (x % cell), y: y - (y % cell) };
    for (const [name, value] of Object.entries(layout)) this.element.style.setProperty(`--${name}`, String(value));
    this.#marker.hidden = !contains(frame, this.#cursor);
  }

  /** Ends the stroke in progress, if there is one. */
  finish() {
    const stroke = this.#stroke;
    this.#stroke = null;
    if (stroke?.tool === "picker") this.#onPick(pixelAt(stroke.picture, this.#cursor.x, this.#cursor.y));
    else if (stroke) this.#onStroke(stroke.picture);
  }

  /** @param {PointerEvent} event */
  #pointAt({ clientX, clientY }) {
    const box = this.#canvas.getBoundingClientRect();
    const { width, height } = this.#drawing.frame;
    return { x: Math.floor(((clientX - box.x) / box.width) * width), y: Math.floor(((clientY - box.y) / box.height) * height) };
  }

  /**
   * @param {Tool} tool
   * @param {number} [pointer]
   */
  #begin(tool, pointer) {
    const { frame } = this.#drawing;
    const picture = tool === "fill" ? paint(frame, region(frame, this.#cursor), this.color) : frame;
    this.#stroke = { tool, start: this.#cursor, picture, pointer };
    this.#moveTo(this.#cursor);
    this.render();
  }

  /** @param {Point} point */
  #moveTo(point) {
    const stroke = this.#stroke;
    const from = this.#cursor;
    this.#cursor = point;
    if (!stroke || stroke.tool === "fill" || stroke.tool === "picker") return;
    const { tool, start } = stroke;
    const { cell } = this;
    const isShape = tool === "line" || tool === "rectangle";
    const [a, b] = [isShape ? start : from, point].map(({ x, y }) => ({ x: Math.floor(x / cell), y: Math.floor(y / cell) }));
    const points = (tool === "rectangle" ? rectangle : line)(a, b).map(({ x, y }) => ({ x: x * cell, y: y * cell }));
    stroke.picture = paint(isShape ? this.#drawing.frame : stroke.picture, points, tool === "eraser" ? TRANSPARENT : this.color, cell);
  }

  /** A line or a rectangle takes one press for each end. @param {KeyboardEvent} event */
  #pressKey(event) {
    const arrow = ARROWS[event.key];
    if (event.ctrlKey || event.metaKey || event.altKey || !(arrow || event.key === " " || event.key === "Enter")) return;
    event.preventDefault();
    const { width, height } = this.#drawing.frame;
    const isShape = this.tool === "line" || this.tool === "rectangle";
    const [dx, dy] = arrow ?? [0, 0];
    const clamp = (/** @type {number} */ value, /** @type {number} */ size) => Math.max(0, Math.min(size - 1, value));
    const endsShape = !arrow && this.#stroke;
    if (!this.#stroke && (!arrow || event.shiftKey)) this.#begin(this.tool);
    this.#moveTo({ x: clamp(this.#cursor.x + dx * this.cell, width), y: clamp(this.#cursor.y + dy * this.cell, height) });
    if (!isShape || endsShape) this.finish();
    this.render();
    const { x, y } = this.#cursor;
    const color = pixelAt(this.#drawing.frame, x, y);
    this.#position.textContent = `${x}, ${y}: ${color ? formatColor(color).slice(0, 7) : t("Transparent")}`;
  }
}
