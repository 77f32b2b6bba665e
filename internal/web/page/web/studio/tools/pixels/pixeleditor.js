// The pixel editor's dialog: its tools, colours and frames.

import { button, el, setChildren } from "../../../dom.js";
import { t } from "../../../language.js";
import { showDialog } from "../../dialog.js";
import { Drawing } from "./drawing.js";
import { frameNames, freeName, splitName } from "../files/filenames.js";
import { codeLine, showProjectDialog, StatusLine, toolButton } from "../files/fileparts.js";
import { writeFiles } from "../files/filesize.js";
import { animatedPicture, frameFiles, readFrames, showPicture } from "./picturefiles.js";
import { PixelCanvas } from "./pixelcanvas.js";
import { crop, flipX, flipY, formatColor, isDoubled, makePicture, parseColor, samePicture, stretch, TRANSPARENT } from "./pixels.js";
import { toBytes } from "../../project.js";
import { loadStock } from "../files/stock.js";
import { allCode, fileCode } from "../files/usage.js";

/** @import {App} from "../../../app.js" */
/** @import {Tool} from "./pixelcanvas.js" */
/** @import {Project} from "../../project.js" */

const MIN_SIDE = 8;
const MAX_SIDE = 128;
const MAX_FRAMES = 32;
/** Changes that follow each other more closely than this are run as one. */
const APPLY_DELAY_MS = 50;

/**
 * Opens one of a project's pictures with its frames, or a PNG copy of one in another format.
 * Fails with a message for the user.
 * @param {App} app
 * @param {Project} project
 * @param {string} name
 */
export async function editPicture(app, project, name, message = "") {
  const unreadable = () => {
    throw new Error(t("{file} cannot be read. It may be damaged, or not what its name says.", { file: name }));
  };
  const bitmap = await createImageBitmap(new Blob([toBytes(project.read(name) ?? "")])).catch(unreadable);
  const side = Math.max(bitmap.width, bitmap.height);
  bitmap.close();
  if (side > MAX_SIDE) throw new Error(t("{file} is too large to draw on. The limit is {side} × {side} pixels.", { file: name, side: MAX_SIDE }));
  const [frames, { palette }] = await Promise.all([readFrames(project, name).catch(unreadable), loadStock()]);
  if (!/\.png$/i.test(name)) {
    const { folder, stem } = splitName(name);
    name = freeName(project.names, `${folder}${stem}.png`);
    writeFiles(project, frameFiles(name, frames));
    message = t("Added {files}.", { files: name });
  }
  new PixelEditor(app, project, name, new Drawing(project, name, frames), palette).status.say(message);
}

class PixelEditor {
  status = new StatusLine();

  #app;
  #project;
  #name;
  #drawing;
  #canvas;
  #dialog;
  #applyTimer = 0;
  #strip = el("div", { className: "strip", role: "group", "aria-label": t("Frames") });
  #code = el("div", {});
  /** Each brings one control up to date. @type {(() => void)[]} */
  #updates = [];

  /**
   * @param {App} app
   * @param {Project} project
   * @param {string} name
   * @param {Drawing} drawing
   * @param {string[]} palette
   */
  constructor(app, project, name, drawing, palette) {
    this.#app = app;
    this.#project = project;
    this.#name = name;
    this.#drawing = drawing;
    this.#canvas = new PixelCanvas(drawing, (picture) => this.#act(() => drawing.draw(picture)), (color) => this.#act(() => this.#setColor(color)));
    this.#canvas.color = parseColor("#ffffff");
    this.#canvas.cell = drawing.frames.every(isDoubled) ? 2 : 1;
    this.#canvas.onionSkin = drawing.frames.length === 1; // it helps with new frames, and clutters finished ones
    this.#dialog = showProjectDialog(app, name, "pixel-editor", (names) => void this.#follow(names),
      this.#toolbar(),
      el("div", { className: "work" }, el("div", { className: "easel" }, this.#canvas.element), this.#sidebar(palette)),
      this.#frameBar(), this.#code, this.status.element);
    this.#dialog.addEventListener("keydown", (event) => this.#pressKey(event));
    this.#dialog.addEventListener("close", () => this.#canvas.finish());
    this.#render();
    this.#canvas.element.focus();
  }

  /** Does what the user asked for, shows the result, and runs any changed frames. @param {() => void} action */
  #act(action) {
    this.#canvas.finish();
    const before = this.#drawing.frames;
    void this.status.guard(action)();
    this.#render();
    if (this.#drawing.frames === before) return;
    clearTimeout(this.#applyTimer);
    this.#applyTimer = setTimeout(() => this.#app.workspace.project === this.#project && this.#app.workspace.apply([this.#name]), APPLY_DELAY_MS);
  }

  /** Shows a change that was made elsewhere, such as in another tab. @param {string[]} names */
  async #follow(names) {
    const { folder, stem } = splitName(this.#name);
    if (this.#drawing.saving || !names.some((name) => name === this.#name || name.startsWith(`${folder}${stem}_frame`))) return;
    const frames = await readFrames(this.#project, this.#name).catch(() => null);
    if (!frames || Math.max(frames[0].width, frames[0].height) > MAX_SIDE) {
      this.#dialog.close();
      return;
    }
    const shown = this.#drawing.frames;
    if (frames.length === shown.length && frames.every((frame, i) => samePicture(frame, shown[i]))) return;
    this.#drawing.adopt(frames);
    this.#render();
  }

  #render() {
    const { frames, index } = this.#drawing;
    const hadFocus = this.#strip.contains(document.activeElement);
    const buttons = frames.map((frame, i) => el("button", {
      type: "button", "aria-label": t("Frame {number}", { number: i + 1 }), "aria-pressed": String(i === index), onclick: () => this.#act(() => this.#drawing.select(i)),
    }, showPicture(frame)));
    setChildren(this.#strip, ...buttons);
    if (hadFocus) buttons[index].focus();
    this.#strip.scrollLeft = buttons[index].offsetLeft - this.#strip.clientWidth / 2;
    const isUnanimated = frames.length > 1 && !allCode(this.#project).includes(`${splitName(this.#name).stem}_frame`);
    setChildren(this.#code, isUnanimated && el("small", {}, t("The game shows the other frames only with code like this:")), codeLine(fileCode(this.#project, frameNames(this.#project.names, this.#name)), this.status));
    for (const update of this.#updates) update();
    this.#canvas.render();
  }

  /**
   * A button that is not enabled keeps the focus, which a disabled one would lose.
   * @param {string} icon
   * @param {string} label
   * @param {() => void} action
   */
  #command(icon, label, action, isEnabled = () => true) {
    const control = toolButton(icon, label, () => isEnabled() && this.#act(action));
    this.#updates.push(() => control.setAttribute("aria-disabled", String(!isEnabled())));
    return control;
  }

  /**
   * @param {HTMLButtonElement} control
   * @param {() => boolean} isPressed
   */
  #showsPressed(control, isPressed) {
    this.#updates.push(() => control.setAttribute("aria-pressed", String(isPressed())));
    return control;
  }

  #toolbar() {
    const drawing = this.#drawing;
    /** @type {[Tool, string][]} */
    const tools = [["pencil", t("Pencil")], ["eraser", t("Eraser")], ["fill", t("Fill")], ["line", t("Line|drawn")], ["rectangle", t("Rectangle")], ["picker", t("Pick a colour")]];
    return el("div", { className: "tools" },
      el("div", {}, ...tools.map(([tool, label]) =>
        this.#showsPressed(this.#command(tool, label, () => (this.#canvas.tool = tool)), () => this.#canvas.tool === tool))),
      el("div", {},
        this.#command("mirrorX", t("Flip left to right"), () => drawing.draw(flipX(drawing.frame))),
        this.#command("mirrorY", t("Flip upside down"), () => drawing.draw(flipY(drawing.frame))),
        this.#command("fit", t("Resize"), () => this.#askSize())),
      el("div", {},
        this.#command("undo", t("Undo"), () => drawing.undo(), () => drawing.canUndo),
        this.#command("redo", t("Redo"), () => drawing.redo(), () => drawing.canRedo)));
  }

  /** @param {number} color */
  #setColor(color) {
    this.#canvas.color = color;
    if (this.#canvas.tool === "eraser" || this.#canvas.tool === "picker") this.#canvas.tool = "pencil";
  }

  /** The swatches are radio buttons, so they are one stop for Tab. @param {string[]} palette */
  #sidebar(palette) {
    const canvas = this.#canvas;
    const swatches = [TRANSPARENT, ...palette.map(parseColor)].map((color) => {
      const label = color ? formatColor(color).slice(0, 7) : t("Transparent");
      const swatch = el("input", { type: "radio", name: "color", title: label, "aria-label": label, onclick: () => this.#act(() => this.#setColor(color)) });
      if (color) swatch.style.background = label;
      this.#updates.push(() => (swatch.checked = canvas.color === color));
      return swatch;
    });
    const custom = el("input", { type: "color", oninput: () => this.#act(() => this.#setColor(parseColor(custom.value))) });
    this.#updates.push(() => canvas.color && (custom.value = formatColor(canvas.color).slice(0, 7)));
    /** @type {(label: string, checked: boolean, set: (checked: boolean) => void) => HTMLElement} */
    const option = (label, checked, set) => {
      const box = el("input", { type: "checkbox", checked, onchange: () => this.#act(() => set(box.checked)) });
      return el("label", {}, box, label);
    };
    return el("div", { className: "sidebar" },
      el("div", { className: "palette", role: "radiogroup", "aria-label": t("Colours") }, ...swatches),
      el("label", {}, custom, t("Any colour")),
      option(t("Big pixels"), canvas.cell === 2, (on) => (canvas.cell = on ? 2 : 1)),
      option(t("Show the frame before"), canvas.onionSkin, (on) => (canvas.onionSkin = on)));
  }

  #frameBar() {
    const drawing = this.#drawing;
    const hasRoom = () => drawing.frames.length < MAX_FRAMES;
    /** @type {(first: number, selected: number) => void} */
    const swap = (first, selected) => drawing.splice(first, 2, drawing.frames.slice(first, first + 2).reverse(), selected);
    return el("div", { className: "frame-bar" },
      el("div", { className: "preview", role: "img", title: t("Animated preview"), "aria-label": t("Animated preview") }, animatedPicture(() => drawing.frames)),
      this.#strip,
      el("div", {},
        this.#command("in", t("Add a frame"), () => drawing.splice(drawing.index + 1, 0, [makePicture(drawing.frame.width, drawing.frame.height)]), hasRoom),
        this.#command("copy", t("Duplicate the frame"), () => drawing.splice(drawing.index + 1, 0, [drawing.frame]), hasRoom),
        this.#command("left", t("Move the frame earlier"), () => swap(drawing.index - 1, drawing.index - 1), () => drawing.index > 0),
        this.#command("right", t("Move the frame later"), () => swap(drawing.index, drawing.index + 1), () => drawing.index < drawing.frames.length - 1),
        this.#command("trash", t("Delete the frame"), () => drawing.splice(drawing.index, 1, []), () => drawing.frames.length > 1)));
  }

  #askSize() {
    const drawing = this.#drawing;
    const [width, height] = [drawing.frame.width, drawing.frame.height].map((side) =>
      el("input", { type: "number", min: String(MIN_SIDE), max: String(MAX_SIDE), value: String(side), required: true }));
    const stretches = el("input", { type: "checkbox", checked: true });
    const form = el("form", {}, el("label", {}, t("Width"), width), el("label", {}, t("Height"), height),
      el("label", { className: "check" }, stretches, t("Stretch the drawing to fit")),
      el("div", { className: "actions" }, el("button", { className: "primary" }, t("OK")), button(t("Cancel"), () => dialog.close())));
    form.onsubmit = (event) => {
      event.preventDefault();
      dialog.close();
      const frames = drawing.frames.map((frame) => (stretches.checked ? stretch : crop)(frame, width.valueAsNumber, height.valueAsNumber));
      this.#act(() => drawing.splice(0, frames.length, frames, drawing.index));
    };
    const dialog = showDialog(t("Resize"), "file-name", form);
    width.focus();
  }

  /** @param {KeyboardEvent} event */
  #pressKey(event) {
    const key = event.key.toLowerCase();
    if (!(event.ctrlKey || event.metaKey) || (key !== "z" && key !== "y")) return;
    event.preventDefault();
    this.#act(() => (key === "y" || event.shiftKey ? this.#drawing.redo() : this.#drawing.undo()));
  }
}
