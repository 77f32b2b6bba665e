// The one panel that may lie over the page, and moving about without a mouse.

import { byId, el, fill } from "./dom.js";

/** @import {Child} from "./dom.js" */

const overlay = byId("overlay");

/**
 * @typedef {object} Panel
 * @property {string} name Its class, and what `shown` returns.
 * @property {string} title
 * @property {Child[]} content
 * @property {() => void} [submit] What Enter does.
 * @property {() => void} [back] What Esc does.
 * @property {() => Panel} [again] Builds a form anew, from what the player has put in it.
 */

/** @type {Panel | null} */
let current = null;

/** The name of the panel on show, or empty. */
export const shown = () => current?.name ?? "";

/** Whether the panel on show is one that the player fills in. */
export const inForm = () => Boolean(current?.again);

/**
 * Changes a field of the panel, if it has that one, and leaves the focus alone.
 * @param {string} name
 * @param {string} value
 */
export function setField(name, value) {
  for (const field of overlay.querySelectorAll("textarea")) if (field.name === name) field.value = value;
}

/** Leaves the panel as Esc does. */
export const goBack = () => current?.back?.();

/** Shows a panel with the focus on its main button, or with null hides it. @param {Panel | null} panel */
export function show(panel) {
  current = panel;
  overlay.hidden = !panel;
  overlay.className = panel?.name ?? "";
  byId("front").inert = Boolean(panel);
  if (!panel) return fill(overlay);
  const form = el("form", { className: "panel", role: "dialog" });
  form.onsubmit = (event) => {
    event.preventDefault();
    submit();
  };
  fill(overlay, form);
  write(panel);
  /** @type {HTMLElement | null} */ (form.querySelector(".primary"))?.focus({ preventScroll: true });
}

/** @param {Panel} panel */
function write({ title, content }) {
  overlay.children[0].setAttribute("aria-label", title);
  fill(overlay.children[0], el("h2", {}, title), ...content);
}

/** Builds the form on show anew, and leaves the player where they were in it. */
export function rewrite() {
  if (!current?.again) return;
  const scroller = () => /** @type {Element} */ (overlay.querySelector(".scroll"));
  const { scrollTop } = scroller();
  const panel = (current = current.again());
  keepingFocus(() => write(panel));
  scroller().scrollTop = scrollTop;
}

/** Replaces controls with their like, and returns whether one had the focus, and so has it still. @param {() => void} replace */
export function keepingFocus(replace) {
  const index = stops().findIndex((stop) => stop === document.activeElement);
  replace();
  stops()[index]?.focus({ preventScroll: true });
  return index >= 0;
}

/** Does what Enter would, wherever the focus is. */
export function submit() {
  if (current) current.submit?.();
  else stops()[0]?.click();
}

/** Shows an error inside the panel, if it has a place for one. @param {string} message */
export function complain(message) {
  const place = overlay.querySelector(".error");
  if (place) place.textContent = message.replace(/^(setting )?(.)/, (_, __, first) => first.toUpperCase());
  place?.scrollIntoView({ block: "nearest" });
  return Boolean(place);
}

/** The places that the focus can go, with a group of radio buttons as one. */
function stops() {
  const all = (current ? overlay : byId("front")).querySelectorAll("button, a, select, textarea, input:not([type=radio]), input:checked");
  return /** @type {HTMLElement[]} */ ([...all]).filter((element) => element.offsetParent);
}

/**
 * Moves the focus, or changes the value that has it, as an arrow key would.
 * @param {string} direction "left", "right", "up" or "down".
 */
export function steer(direction) {
  const step = direction === "left" || direction === "up" ? -1 : 1;
  const focused = /** @type {HTMLInputElement} */ (document.activeElement);
  const radios = /** @type {HTMLInputElement[]} */ ([...overlay.querySelectorAll("input[type=radio]")]);
  if (direction === "left" || direction === "right") {
    if (focused instanceof HTMLSelectElement) {
      focused.selectedIndex = (focused.selectedIndex + step + focused.length) % focused.length;
      return void focused.dispatchEvent(new Event("input"));
    }
    if (focused.type === "range") {
      focused.stepUp(step);
      return void focused.dispatchEvent(new Event("input"));
    }
    if (radios.length && (focused.type === "radio" || focused.type === "submit")) {
      const next = radios[(radios.findIndex((radio) => radio.checked) + step + radios.length) % radios.length];
      if (focused.type === "radio") next.focus();
      return next.click();
    }
  }
  const all = stops();
  all.at((Math.max(all.indexOf(focused), step < 0 ? 0 : -1) + step) % all.length)?.focus();
}
