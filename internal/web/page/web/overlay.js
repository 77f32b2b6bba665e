// The dialog panel, of which one is shown at a time, and focus navigation by keyboard or gamepad.

import { byId, el, setChildren } from "./dom.js";

/** @import {Child} from "./dom.js" */

const overlay = byId("overlay");

/**
 * @typedef {object} Panel
 * @property {string} name Its CSS class, and what `currentPanelName` returns.
 * @property {string} title
 * @property {Child[]} content
 * @property {() => void} [submit] What Enter does.
 * @property {() => void} [back] What Esc does.
 * @property {() => Panel} [rebuild] Only for forms: builds the panel again with the values entered so far.
 */

/** @type {Panel | null} */
let current = null;

/** Fires "change" when a panel is shown or hidden. */
export const panelEvents = new EventTarget();

/** The name of the open panel, or empty. */
export const currentPanelName = () => current?.name ?? "";

/** Whether the open panel is a form. */
export const isFormOpen = () => Boolean(current?.rebuild);

/**
 * Sets the panel's textarea of that name, if it has one, without moving the focus.
 * @param {string} name
 * @param {string} value
 */
export function setField(name, value) {
  const field = [...overlay.querySelectorAll("textarea")].find((field) => field.name === name);
  if (!field) return;
  field.value = value;
  field.dispatchEvent(new Event("change"));
}

/** Leaves the panel as Esc does. */
export const goBack = () => current?.back?.();

/** Shows a panel with the focus on its main button, unless the user is typing elsewhere. Null hides it. @param {Panel | null} panel */
export function showPanel(panel) {
  current = panel;
  overlay.hidden = !panel;
  overlay.className = panel?.name ?? "";
  byId("home").inert = Boolean(panel);
  panelEvents.dispatchEvent(new Event("change"));
  if (!panel) {
    setChildren(overlay);
    return;
  }
  const form = el("form", { className: "panel", role: "dialog" });
  form.onsubmit = (event) => {
    event.preventDefault();
    submit();
  };
  form.oninput = () => showFormError(""); // the error was about the values as they were
  setChildren(overlay, form);
  renderPanel(panel);
  if (!document.activeElement?.closest("[data-typing]")) focusPanel();
}

/** Moves the focus to the main button of the open panel, if there is one. */
export function focusPanel() {
  /** @type {HTMLElement | null} */ (overlay.querySelector(".primary"))?.focus({ preventScroll: true });
}

/** @param {Panel} panel */
function renderPanel({ title, content }) {
  overlay.children[0].setAttribute("aria-label", title);
  setChildren(overlay.children[0], el("h2", {}, title), ...content);
}

/** Rebuilds the open form, keeping its focus and scroll position. */
export function rebuildForm() {
  if (!current?.rebuild) return;
  const scrollers = () => [...overlay.querySelectorAll(".scroll")];
  const positions = scrollers().map(({ scrollTop }) => scrollTop);
  const panel = current.rebuild();
  current = panel;
  preserveFocus(() => renderPanel(panel));
  scrollers().forEach((scroller, i) => {
    scroller.scrollTop = positions[i] ?? 0;
  });
}

/**
 * Restores the focus by position after controls are rebuilt. Returns whether one of them had the focus.
 * @param {() => void} replace Rebuilds the controls.
 */
export function preserveFocus(replace) {
  const index = focusableElements().findIndex((element) => element === document.activeElement);
  replace();
  focusableElements()[index]?.focus({ preventScroll: true });
  return index >= 0;
}

/** Does what Enter would, wherever the focus is. */
export function submit() {
  if (current) current.submit?.();
  else focusableElements()[0]?.click();
}

/** Shows an error in the panel's error element, and returns whether it has one. @param {string} message */
export function showFormError(message) {
  const errorElement = overlay.querySelector(".error");
  if (errorElement) errorElement.textContent = message.replace(/^./, (first) => first.toUpperCase());
  if (message) errorElement?.scrollIntoView({ block: "nearest" });
  return Boolean(errorElement);
}

/** Returns the visible focusable elements. A group of radio buttons counts as one. */
function focusableElements() {
  const all = (current ? overlay : byId("home")).querySelectorAll("button, a, select, textarea, input:not([type=radio]), input:checked");
  return /** @type {HTMLElement[]} */ ([...all]).filter((element) => element.offsetParent);
}

/**
 * Moves the focus, or changes the focused control's value, as an arrow key would. A control
 * that has its own use for arrows cancels the "navigate" event, whose detail is the direction.
 * @param {string} direction "left", "right", "up" or "down".
 */
export function navigate(direction) {
  const step = direction === "left" || direction === "up" ? -1 : 1;
  const focused = /** @type {HTMLInputElement} */ (document.activeElement);
  const unused = focused.dispatchEvent(new CustomEvent("navigate", { detail: direction, cancelable: true }));
  if (!unused) return;
  const radios = /** @type {HTMLInputElement[]} */ ([...overlay.querySelectorAll("input[type=radio]")]);
  if (direction === "left" || direction === "right") {
    if (focused instanceof HTMLSelectElement) {
      focused.selectedIndex = (focused.selectedIndex + step + focused.length) % focused.length;
      focused.dispatchEvent(new Event("input"));
      return;
    }
    if (focused.type === "range") {
      focused.stepUp(step);
      focused.dispatchEvent(new Event("input"));
      return;
    }
    if (radios.length && (focused.type === "radio" || focused.type === "submit")) {
      const next = radios[(radios.findIndex((radio) => radio.checked) + step + radios.length) % radios.length];
      if (focused.type === "radio") next.focus();
      next.click();
      return;
    }
  }
  const all = focusableElements();
  all.at((Math.max(all.indexOf(focused), step < 0 ? 0 : -1) + step) % all.length)?.focus();
}

/** Returns the button that Enter presses. @param {string} label */
export const mainButton = (label) => el("button", { type: "submit", className: "primary" }, label);
