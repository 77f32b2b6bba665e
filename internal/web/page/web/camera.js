// The view controls: pan, zoom and the toggle layers, by key, button, drag,
// wheel and pinch.

import { byId, el, fill, iconButton, label, relabel } from "./dom.js";
import { inspect } from "./inspect.js";
import { t } from "./language.js";
import { plainCamera } from "./screen.js";

/** @import {App} from "./app.js" */
/** @import {Point} from "./types.js" */

const MIN_ZOOM = 0.05;
const MAX_ZOOM = 20;

/** What one step of each held key does: pan right, pan down, zoom. They are MLGame's. @type {Record<string, number[]>} */
const STEPS = {
  ":up": [0, 10, 0],
  ":down": [0, -10, 0],
  ":left": [10, 0, 0],
  ":right": [-10, 0, 0],
  ":in": [0, 0, 0.01],
  ":out": [0, 0, -0.01],
};
const STEP_MS = 1000 / 60;

export class Camera {
  #app;
  #screen;
  /** Whether the toggle layers show until the viewer says otherwise. */
  #usual = false;
  /** The command of each held key. @type {Map<string, string>} */
  #held = new Map();
  #gliding = false;
  #open = false;
  #tools = byId("tools");
  #tip = byId("tip");
  #layers = iconButton("layers", () => t("Show debug layers"), () => this.command(":layers"));
  /** @type {Map<number, Point>} */
  #fingers = new Map();
  #travelled = 0;

  /** @param {App} app */
  constructor(app) {
    this.#app = app;
    this.#screen = app.screen;
    /** @type {(name: string, words: () => string) => HTMLElement} */
    const nudge = (name, words) => iconButton(name, words, () => this.#step(`:${name}`, name === "in" || name === "out" ? 25 : 5));
    fill(label(this.#tools, () => t("View")),
      nudge("left", () => t("Look left")), nudge("up", () => t("Look up")),
      nudge("down", () => t("Look down")), nudge("right", () => t("Look right")),
      nudge("out", () => t("Zoom out")), nudge("in", () => t("Zoom in")),
      this.#layers, iconButton("fit", () => t("Reset view"), () => this.command(":reset")));

    const { space } = this.#screen;
    space.addEventListener("wheel", (event) => {
      event.preventDefault();
      const pixels = event.deltaY * (event.deltaMode ? 30 : 1);
      this.#zoomAbout(this.#screen.locate(event), Math.exp(-pixels / (event.ctrlKey ? 100 : 600))); // ctrl is a touchpad's pinch
    }, { passive: false });
    space.onpointerdown = (event) => this.#grab(event);
    space.onpointermove = (event) => this.#move(event);
    space.onpointerup = space.onpointercancel = (event) => this.#fingers.delete(event.pointerId);
    space.onpointerleave = (event) => event.pointerType === "mouse" && this.hideTip();
  }

  /** Goes back to the plain view, for something new. @param {boolean} toggles */
  start(toggles) {
    this.#usual = toggles;
    this.#open = false;
    this.command(":reset");
  }

  toggleTools() {
    this.#open = Boolean(this.#tools.hidden);
    this.#tools.hidden = !this.#open;
  }

  /**
   * Carries out a command, if it is one of the view's.
   * @param {string} name
   * @param {string} [key] The key, which repeats the command until it is released.
   */
  command(name, key) {
    const { camera } = this.#screen;
    if (name === ":reset") Object.assign(camera, plainCamera(), { toggles: this.#usual });
    else if (name === ":layers") camera.toggles = !camera.toggles;
    else if (name in STEPS) this.#step(name, 1);
    else return;
    if (key && name in STEPS) this.#hold(key, name);
    this.#changed();
  }

  /** Lets go of a key, or of all. @param {string} [key] */
  release(key) {
    if (key) this.#held.delete(key);
    else this.#held.clear();
  }

  hideTip() {
    if (!this.#tip.hidden) this.#app.studio.point("");
    this.#tip.hidden = true;
  }

  /** @type {(key: string, name: string) => void} */
  #hold(key, name) {
    this.#held.set(key, name);
    if (this.#gliding) return;
    this.#gliding = true;
    let before = performance.now() + 100; // a tap is just the one step
    const glide = () => {
      const steps = Math.floor((performance.now() - before) / STEP_MS);
      if (steps > 0) for (const held of this.#held.values()) this.#step(held, Math.min(steps, 6));
      before += Math.max(steps, 0) * STEP_MS;
      this.#gliding = this.#held.size > 0;
      if (this.#gliding) requestAnimationFrame(glide);
    };
    requestAnimationFrame(glide);
  }

  /** @type {(name: string, times: number) => void} */
  #step(name, times) {
    const { camera } = this.#screen;
    const [dx, dy, dz] = STEPS[name];
    camera.panX += dx * times;
    camera.panY += dy * times;
    camera.zoom = Math.min(Math.max(Math.round((camera.zoom + dz * times) * 1e6) / 1e6, MIN_ZOOM), MAX_ZOOM);
    this.#changed();
  }

  /** Zooms, and keeps what is under a point of the stage there. @type {(point: Point, factor: number) => void} */
  #zoomAbout({ x, y }, factor) {
    const { camera, stage } = this.#screen;
    if (!stage || !Number.isFinite(factor)) return;
    const zoom = Math.min(Math.max(camera.zoom * factor, MIN_ZOOM), MAX_ZOOM);
    camera.panX += (x - stage.scene.width / 2) * (1 / zoom - 1 / camera.zoom);
    camera.panY += (y - stage.scene.height / 2) * (1 / zoom - 1 / camera.zoom);
    camera.zoom = zoom;
    this.#changed();
  }

  /** @param {PointerEvent} event */
  #grab(event) {
    if (this.#app.controls.active && this.#app.choices?.game.pointer) return;
    if (event.isTrusted) this.#screen.space.setPointerCapture(event.pointerId);
    this.#fingers.set(event.pointerId, this.#screen.locate(event));
    this.#travelled = 0;
    this.#showTip(event);
  }

  /** @param {PointerEvent} event */
  #move(event) {
    const before = this.#fingers.get(event.pointerId);
    if (!before) return this.#showTip(event);
    const now = this.#screen.locate(event);
    const other = [...this.#fingers].find(([id]) => id !== event.pointerId)?.[1];
    // In a game one finger is more likely a thumb that has missed its button,
    // and a pointer that barely moves is pointing.
    const stray = this.#app.controls.active && event.pointerType === "touch";
    this.#travelled = Math.max(this.#travelled, Math.hypot(now.x - before.x, now.y - before.y));
    if (!other && (stray || this.#travelled < 4)) return;
    this.#fingers.set(event.pointerId, now);
    const { camera } = this.#screen;
    camera.panX += (now.x - before.x) / camera.zoom / this.#fingers.size;
    camera.panY += (now.y - before.y) / camera.zoom / this.#fingers.size;
    if (!other) return this.#changed();
    /** @param {Point} p */
    const spread = (p) => Math.max(Math.hypot(p.x - other.x, p.y - other.y), 1);
    this.#zoomAbout({ x: (now.x + other.x) / 2, y: (now.y + other.y) / 2 }, spread(now) / spread(before));
  }

  /** While paused, says what is under the pointer. @param {PointerEvent} event */
  #showTip(event) {
    const [name = "", ...rest] = this.#app.state.paused ? inspect(this.#screen, this.#screen.locate(event)) : [];
    const lines = [...this.#app.studio.point(name), ...rest].filter(Boolean);
    const tip = this.#tip;
    tip.hidden = !lines.length;
    fill(tip, ...lines.map((line, i) => el(i ? "span" : "b", {}, line)));
    const above = event.pointerType === "touch" || event.clientY + tip.offsetHeight + 20 > innerHeight;
    tip.style.left = `${Math.max(Math.min(event.clientX + 14, innerWidth - tip.offsetWidth - 4), 0)}px`;
    tip.style.top = `${Math.max(above ? event.clientY - tip.offsetHeight - 30 : event.clientY + 16, 0)}px`;
  }

  #changed() {
    const { panX, panY, zoom, toggles } = this.#screen.camera;
    // A view that has moved keeps its way back in sight.
    this.#tools.hidden = !this.#open && !panX && !panY && zoom === 1;
    relabel(this.#layers, "layers", () => (toggles ? t("Hide debug layers") : t("Show debug layers")));
    this.#layers.classList.toggle("on", toggles);
    this.hideTip();
    this.#screen.repaint();
    this.#app.sendView();
  }
}
