// The view controls: pan, zoom and the toggle layers, by key, button, drag,
// wheel and pinch.

import { byId, el, setChildren, iconButton, bindLabel, updateIconButton } from "./dom.js";
import { inspect } from "./inspect.js";
import { t } from "./language.js";
import { defaultCamera } from "./canvas.js";

/** @import {App} from "./app.js" */
/** @import {Point} from "./types.js" */

const MIN_ZOOM = 0.05;
const MAX_ZOOM = 20;

/** The change in [panX, panY, zoom] for one step of each command. The amounts match MLGame's. @type {Record<string, number[]>} */
const STEPS = {
  ":up": [0, 10, 0],
  ":down": [0, -10, 0],
  ":left": [10, 0, 0],
  ":right": [-10, 0, 0],
  ":in": [0, 0, 0.01],
  ":out": [0, 0, -0.01],
};
const STEP_MS = 1000 / 60;

export class CameraControls {
  #app;
  #gameCanvas;
  /** Whether the debug layers (MLGame's "toggle" layers) are visible after a reset. */
  #defaultToggles = false;
  /** The command of each held key. @type {Map<string, string>} */
  #held = new Map();
  #repeating = false;
  #toolbarOpen = false;
  #toolbar = byId("view-toolbar");
  #tooltip = byId("tooltip");
  #layersButton = iconButton("layers", () => t("Show debug layers"), () => this.command(":layers"));
  /** @type {Map<number, Point>} */
  #pointers = new Map();
  #dragDistance = 0;
  #dragged = false;

  /** @param {App} app */
  constructor(app) {
    this.#app = app;
    this.#gameCanvas = app.gameCanvas;
    /** @type {(name: string, getText: () => string) => HTMLElement} */
    const stepButton = (name, getText) => iconButton(name, getText, () => this.#step(`:${name}`, name === "in" || name === "out" ? 25 : 5));
    setChildren(bindLabel(this.#toolbar, () => t("View")),
      stepButton("left", () => t("Look left")), stepButton("up", () => t("Look up")),
      stepButton("down", () => t("Look down")), stepButton("right", () => t("Look right")),
      stepButton("out", () => t("Zoom out")), stepButton("in", () => t("Zoom in")),
      this.#layersButton, iconButton("fit", () => t("Reset view"), () => this.command(":reset")));

    const { container } = this.#gameCanvas;
    container.addEventListener("wheel", (event) => {
      event.preventDefault();
      const pixels = event.deltaY * (event.deltaMode ? 30 : 1);
      this.#zoomAbout(this.#gameCanvas.toStagePoint(event), Math.exp(-pixels / (event.ctrlKey ? 100 : 600))); // browsers report a touchpad pinch as Ctrl+wheel
    }, { passive: false });
    container.onpointerdown = (event) => this.#pointerDown(event);
    container.onpointermove = (event) => this.#pointerMove(event);
    container.onpointerup = container.onpointercancel = (event) => {
      this.#pointers.delete(event.pointerId);
      if (this.#dragged) this.#updateToolbar();
    };
    container.onpointerleave = (event) => event.pointerType === "mouse" && this.hideTooltip();
  }

  /** Resets the view for new content, and sets whether debug layers show by default. @param {boolean} toggles */
  resetWithDefault(toggles) {
    const { stream, studio } = this.#app.state;
    // A game draws only what its stage shows, so beyond that are scraps of scenery. MLGame's scenes hold
    // the whole world, and a script's author may be looking for something that has left the stage.
    this.#gameCanvas.camera.clip = !stream && !studio;
    this.#defaultToggles = toggles;
    this.#toolbarOpen = false;
    this.command(":reset");
  }

  toggleToolbar() {
    this.#toolbarOpen = Boolean(this.#toolbar.hidden);
    this.#toolbar.hidden = !this.#toolbarOpen;
  }

  /**
   * Runs a camera command, and ignores any other.
   * @param {string} name
   * @param {string} [key] The key, which repeats the command until it is released.
   */
  command(name, key) {
    const { camera } = this.#gameCanvas;
    if (name === ":reset") Object.assign(camera, defaultCamera(), { toggles: this.#defaultToggles, clip: camera.clip });
    else if (name === ":layers") camera.toggles = !camera.toggles;
    else if (name in STEPS) this.#step(name, 1);
    else return;
    if (key && name in STEPS) this.#startRepeating(key, name);
    this.#changed();
  }

  /** Releases one key, or all keys if none is given. @param {string} [key] */
  release(key) {
    if (key) this.#held.delete(key);
    else this.#held.clear();
  }

  hideTooltip() {
    if (this.#tooltip.hidden) return;
    this.#app.studio.highlightShapeSource("");
    this.#tooltip.hidden = true;
  }

  /** @type {(key: string, name: string) => void} */
  #startRepeating(key, name) {
    this.#held.set(key, name);
    if (this.#repeating) return;
    this.#repeating = true;
    let before = performance.now() + 100; // delay repeating, so that a short press moves one step
    const repeat = () => {
      const steps = Math.floor((performance.now() - before) / STEP_MS);
      if (steps > 0) for (const held of this.#held.values()) this.#step(held, Math.min(steps, 6));
      before += Math.max(steps, 0) * STEP_MS;
      this.#repeating = this.#held.size > 0;
      if (this.#repeating) requestAnimationFrame(repeat);
    };
    requestAnimationFrame(repeat);
  }

  /** @type {(name: string, times: number) => void} */
  #step(name, times) {
    const { camera } = this.#gameCanvas;
    const [dx, dy, dz] = STEPS[name];
    camera.panX += dx * times;
    camera.panY += dy * times;
    camera.zoom = Math.min(Math.max(Math.round((camera.zoom + dz * times) * 1e6) / 1e6, MIN_ZOOM), MAX_ZOOM);
    this.#changed();
  }

  /** Zooms while keeping one point of the stage fixed. @type {(point: Point, factor: number) => void} */
  #zoomAbout({ x, y }, factor) {
    const { camera, stage } = this.#gameCanvas;
    if (!stage || !Number.isFinite(factor)) return;
    const zoom = Math.min(Math.max(camera.zoom * factor, MIN_ZOOM), MAX_ZOOM);
    camera.panX += (x - stage.scene.width / 2) * (1 / zoom - 1 / camera.zoom);
    camera.panY += (y - stage.scene.height / 2) * (1 / zoom - 1 / camera.zoom);
    camera.zoom = zoom;
    this.#changed();
  }

  /** @param {PointerEvent} event */
  #pointerDown(event) {
    if (this.#app.controls.active && this.#app.gameSettings?.game.pointer) return;
    if (event.isTrusted) this.#gameCanvas.container.setPointerCapture(event.pointerId);
    this.#pointers.set(event.pointerId, this.#gameCanvas.toStagePoint(event));
    this.#dragDistance = 0;
    this.#dragged = false;
    this.#showTooltip(event);
  }

  /** @param {PointerEvent} event */
  #pointerMove(event) {
    const before = this.#pointers.get(event.pointerId);
    if (!before) {
      this.#showTooltip(event);
      return;
    }
    const now = this.#gameCanvas.toStagePoint(event);
    const other = [...this.#pointers].find(([id]) => id !== event.pointerId)?.[1];
    // Do not pan for a single touch during play, which has probably missed a touch button,
    // or for a pointer that has barely moved, which is inspecting an object.
    const touchDuringPlay = this.#app.controls.active && event.pointerType === "touch";
    this.#dragDistance = Math.max(this.#dragDistance, Math.hypot(now.x - before.x, now.y - before.y));
    if (!other && (touchDuringPlay || this.#dragDistance < 4)) return;
    this.#dragged = true;
    this.#pointers.set(event.pointerId, now);
    const { camera } = this.#gameCanvas;
    camera.panX += (now.x - before.x) / camera.zoom / this.#pointers.size;
    camera.panY += (now.y - before.y) / camera.zoom / this.#pointers.size;
    if (!other) {
      this.#changed();
      return;
    }
    /** @param {Point} p */
    const distanceToOther = (p) => Math.max(Math.hypot(p.x - other.x, p.y - other.y), 1);
    this.#zoomAbout({ x: (now.x + other.x) / 2, y: (now.y + other.y) / 2 }, distanceToOther(now) / distanceToOther(before));
  }

  /** While paused, describes the object under the pointer in a tooltip. @param {PointerEvent} event */
  #showTooltip(event) {
    const [name = "", ...rest] = this.#app.state.paused ? inspect(this.#gameCanvas, this.#gameCanvas.toStagePoint(event)) : [];
    const lines = [...this.#app.studio.highlightShapeSource(name), ...rest].filter(Boolean);
    const tooltip = this.#tooltip;
    tooltip.hidden = !lines.length;
    setChildren(tooltip, ...lines.map((line, i) => el(i ? "span" : "b", {}, line)));
    const above = event.pointerType === "touch" || event.clientY + tooltip.offsetHeight + 20 > innerHeight;
    tooltip.style.left = `${Math.max(Math.min(event.clientX + 14, innerWidth - tooltip.offsetWidth - 4), 0)}px`;
    tooltip.style.top = `${Math.max(above ? event.clientY - tooltip.offsetHeight - 30 : event.clientY + 16, 0)}px`;
  }

  /** Keeps the toolbar visible while the view is panned or zoomed, so that it can be reset. */
  #updateToolbar() {
    if (this.#pointers.size) return; // showing it can move the picture, which would upset a drag
    const { panX, panY, zoom } = this.#gameCanvas.camera;
    this.#toolbar.hidden = !this.#toolbarOpen && !panX && !panY && zoom === 1;
  }

  #changed() {
    const { toggles } = this.#gameCanvas.camera;
    this.#updateToolbar();
    updateIconButton(this.#layersButton, "layers", () => (toggles ? t("Hide debug layers") : t("Show debug layers")));
    this.#layersButton.classList.toggle("on", toggles);
    this.hideTooltip();
    this.#gameCanvas.repaint();
    this.#app.sendView();
  }
}
