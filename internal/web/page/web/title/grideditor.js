// A grid that is painted with a mouse, a finger, keys or a gamepad. A textarea holds its value.

import { button, el, icon, setChildren } from "../dom.js";
import { hostText } from "../hosttext.js";
import { t } from "../language.js";
import { showFormError } from "../overlay.js";
import { cellsBetween, readPainting, writePainting } from "./gridtext.js";

/** @import {App} from "../app.js" */
/** @import {CheckedSetting, Grid} from "../protocol.js" */

/** @type {Record<string, [number, number]>} */
const STEPS = { left: [-1, 0], right: [1, 0], up: [0, -1], down: [0, 1] };

export class GridEditor {
  #app;
  #grid;
  #textarea;
  #painting;
  /** The text that the cells show. While the textarea holds another, they cannot be painted. */
  #shownText = "";
  /** The text before each change, for Undo. @type {string[]} */
  #earlier = [];
  #brush;
  #cursor;
  #surface;
  #palette;

  /**
   * @param {App} app
   * @param {Grid} grid
   * @param {HTMLTextAreaElement} textarea Named after its setting.
   */
  constructor(app, grid, textarea) {
    this.#app = app;
    this.#grid = grid;
    this.#textarea = textarea;
    this.#painting = readPainting(grid, "");
    this.#brush = grid.cells[grid.cells.length - 1].letter;
    this.#cursor = (grid.rows - 1) * grid.columns;
    // As a button, it is pressed by Space, Enter and a gamepad.
    this.#surface = el("button", { type: "button", className: "cells", role: "application" }, ...this.#painting.cells.map(() => el("i", {})));
    this.#palette = this.#buildPalette();
    this.element = el("div", { className: "grid-editor" }, this.#surface, el("div", { className: "tools" }, this.#palette,
      tool("undo", t("Undo"), () => this.#undo()), tool("trash", t("Clear"), () => this.#clear())));
    this.element.style.setProperty("--columns", String(grid.columns));
    this.element.style.setProperty("--rows", String(grid.rows));
    this.#addPointerListeners();
    this.#addKeyListeners();
    textarea.addEventListener("input", () => this.#readText());
    textarea.addEventListener("change", () => this.#readText());
    this.#readText();
  }

  get #empty() {
    return this.#grid.cells[0].letter;
  }

  get #inStep() {
    return this.#shownText === this.#textarea.value;
  }

  #buildPalette() {
    const [empty, ...filled] = this.#grid.cells;
    return el("div", { className: "paints", role: "radiogroup", "aria-label": t("Paint with") }, ...[...filled, empty].map(({ letter, color }) => {
      const erases = letter === empty.letter;
      const swatch = el("label", { title: erases ? t("Eraser") : letter }, el("input", {
        type: "radio", name: `brush of ${this.#textarea.name}`, value: letter, checked: letter === this.#brush,
        "aria-label": erases ? t("Eraser") : letter, onchange: () => this.#setBrush(letter),
      }), erases ? icon("eraser") : letter);
      if (!erases) swatch.style.setProperty("--color", color);
      swatch.classList.toggle("filled", !erases);
      return swatch;
    }));
  }

  /** @param {string} letter */
  #setBrush(letter) {
    this.#brush = letter;
    for (const radio of this.#palette.querySelectorAll("input")) radio.checked = radio.value === letter;
  }

  /** Asks the host what the text stands for, since only the game knows all its forms. */
  #readText() {
    const { name, value: text } = this.#textarea;
    this.#render();
    if (this.#inStep) return;
    /** @param {Event} event */
    const onReply = (event) => {
      const reply = /** @type {CustomEvent<CheckedSetting>} */ (event).detail;
      if (reply.setting !== name || reply.text !== text) return;
      this.#app.removeEventListener("checkedSetting", onReply);
      if (text !== this.#textarea.value || !this.element.isConnected) return;
      if (reply.error) showFormError(hostText(reply.error));
      else this.#show(text, reply.value);
    };
    this.#app.addEventListener("checkedSetting", onReply);
    this.#app.send({ type: "checkSetting", setting: name, text });
  }

  /** @type {(text: string, value: string) => void} */
  #show(text, value) {
    this.#shownText = text;
    this.#painting = readPainting(this.#grid, value);
    this.#render();
  }

  /** @param {string} text */
  #setText(text) {
    this.#textarea.value = text;
    this.#textarea.dispatchEvent(new Event("input", { bubbles: true }));
  }

  #render() {
    const { columns, rows, cells: kinds } = this.#grid;
    const { cells } = this.#painting;
    [...this.#surface.querySelectorAll("i")].forEach((cell, i) => {
      cell.classList.toggle("cursor", i === this.#cursor);
      if (cell.dataset.letter === cells[i]) return;
      cell.dataset.letter = cells[i];
      cell.classList.toggle("filled", cells[i] !== this.#empty);
      cell.style.setProperty("--color", kinds.find(({ letter }) => letter === cells[i])?.color ?? "");
    });
    const letter = cells[this.#cursor];
    const place = { row: rows - Math.floor(this.#cursor / columns), column: (this.#cursor % columns) + 1, cell: letter === this.#empty ? t("empty") : letter };
    this.#surface.setAttribute("aria-label", t("Row {row}, column {column}: {cell}", place));
    this.#surface.setAttribute("aria-disabled", String(!this.#inStep));
  }

  /**
   * @param {number[]} places
   * @param {string} letter
   */
  #paint(places, letter) {
    if (!this.#inStep || places.every((i) => this.#painting.cells[i] === letter)) return;
    for (const i of places) this.#painting.cells[i] = letter;
    this.#shownText = writePainting(this.#grid, this.#painting);
    this.#setText(this.#shownText);
  }

  /** Returns what a stroke from a cell paints. One that starts on the brush's own colour erases. @param {number} place */
  #letterFrom(place) {
    return this.#painting.cells[place] === this.#brush ? this.#empty : this.#brush;
  }

  #remember() {
    if (this.#earlier.at(-1) !== this.#textarea.value) this.#earlier.push(this.#textarea.value);
  }

  #undo() {
    if (this.#earlier.at(-1) === this.#textarea.value) this.#earlier.pop(); // that stroke changed nothing
    const text = this.#earlier.pop();
    if (text !== undefined) this.#setText(text);
  }

  #clear() {
    this.#remember();
    this.#setText("");
    this.#show("", "");
  }

  #addPointerListeners() {
    const surface = this.#surface;
    const { columns, rows } = this.#grid;
    /** @param {PointerEvent} event */
    const placeOf = ({ clientX, clientY }) => {
      const { left, top, width, height } = surface.getBoundingClientRect();
      /** @type {(share: number, count: number) => number} */
      const index = (share, count) => Math.min(Math.max(Math.floor(share * count), 0), count - 1);
      return index((clientY - top) / height, rows) * columns + index((clientX - left) / width, columns);
    };
    let letter = "";
    surface.onpointerdown = (event) => {
      if (!event.isPrimary) return;
      surface.setPointerCapture(event.pointerId);
      this.#cursor = placeOf(event);
      letter = event.button === 2 ? this.#empty : this.#letterFrom(this.#cursor);
      this.#remember();
      this.#paint([this.#cursor], letter);
    };
    surface.onpointermove = (event) => {
      if (!surface.hasPointerCapture(event.pointerId) || !event.isPrimary) return;
      const from = this.#cursor;
      this.#cursor = placeOf(event);
      this.#paint(cellsBetween(columns, from, this.#cursor), letter);
    };
    surface.oncontextmenu = (event) => event.preventDefault();
  }

  #addKeyListeners() {
    const surface = this.#surface;
    surface.onclick = (event) => {
      if (event.detail || /** @type {PointerEvent} */ (event).pointerType) return; // the pointer has painted already
      this.#remember();
      this.#paint([this.#cursor], this.#letterFrom(this.#cursor));
    };
    surface.addEventListener("navigate", (event) => {
      const moved = this.#moveCursor(/** @type {CustomEvent<string>} */ (event).detail);
      if (moved) event.preventDefault();
    });
    surface.onkeydown = (event) => {
      if (event.ctrlKey || event.metaKey || event.altKey) return;
      const typed = /^(Delete|Backspace)$/.test(event.key) ? this.#empty : event.key;
      const kinds = this.#grid.cells;
      const kind = kinds.find(({ letter }) => letter === typed) ?? kinds.find(({ letter }) => letter === typed.toUpperCase());
      const drags = event.shiftKey && event.key.startsWith("Arrow");
      if (!kind && !drags) return;
      event.preventDefault();
      event.stopPropagation();
      const from = this.#cursor;
      if (kind && kind.letter !== this.#empty) this.#setBrush(kind.letter);
      if (drags) this.#moveCursor(event.key.slice("Arrow".length).toLowerCase());
      this.#remember();
      this.#paint([from, this.#cursor], kind?.letter ?? this.#brush);
    };
  }

  /** Returns false at the top and the bottom, where the focus may move on. @param {string} direction */
  #moveCursor(direction) {
    const { columns, rows } = this.#grid;
    const [dx, dy] = STEPS[direction];
    const y = Math.floor(this.#cursor / columns) + dy;
    if (y < 0 || y >= rows) return false;
    this.#cursor = y * columns + Math.min(Math.max((this.#cursor % columns) + dx, 0), columns - 1);
    this.#render();
    this.#surface.children[this.#cursor].scrollIntoView({ block: "nearest" });
    return true;
  }
}

/** @type {(name: string, label: string, onclick: () => void) => HTMLElement} */
function tool(name, label, onclick) {
  const element = button("", onclick);
  element.title = label;
  element.setAttribute("aria-label", label);
  setChildren(element, icon(name));
  return element;
}
