// DOM helpers. Text is always inserted as text nodes, never as markup.

import { language, onLanguageChange } from "./language.js";

/** @typedef {Node | string | false | null | undefined} Child */

/**
 * Makes an element. Names with a dash are attributes, and the rest properties.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]> & Record<`${string}-${string}`, string>} properties
 * @param {Child[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function el(tag, properties, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(properties)) {
    if (name.includes("-")) element.setAttribute(name, String(value));
    else Object.assign(element, { [name]: value });
  }
  setChildren(element, ...children);
  return element;
}

/**
 * Replaces an element's children, leaving out those that are false or empty.
 * @param {Element} element
 * @param {Child[]} children
 */
export function setChildren(element, ...children) {
  element.replaceChildren(...children.flatMap((child) => (child ? [child] : [])));
}

/** @param {string} id One of those in index.html. */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** Returns a text in the current language. @typedef {() => string} TextGetter */

/** The long-lived nodes to update when the language changes. @type {Map<Text | HTMLElement, TextGetter>} */
const boundLabels = new Map();

/**
 * Keeps a text node's text, or an element's accessible name, in the page's language.
 * The node is never garbage collected, so do not use this for nodes that are rebuilt.
 * @template {Text | HTMLElement} T
 * @param {T} node
 * @param {TextGetter} getText
 */
export function bindLabel(node, getText) {
  boundLabels.set(node, getText);
  const text = getText();
  if (node instanceof Text) node.data = text;
  else if (node.getAttribute("aria-label") !== text) {
    node.setAttribute("aria-label", text);
    if (node.matches(".icon")) node.title = text;
  }
  return node;
}

onLanguageChange(() => boundLabels.forEach((getText, node) => bindLabel(node, getText)));

/** Makes a text node that follows the page's language. See `bindLabel`. @param {TextGetter} getText */
export const translatedText = (getText) => bindLabel(new Text(), getText);

/** SVG path data for a 24x24 view box. @type {Record<string, string>} */
const icons = {
  left: "M15 5l-7 7 7 7",
  right: "M9 5l7 7-7 7",
  up: "M5 15l7-7 7 7",
  down: "M5 9l7 7 7-7",
  drop: "M12 3v12M6 10l6 6 6-6M5 21h14",
  cw: "M19 14a7.5 7.5 0 1 1-1-6M19 3v6h-6",
  ccw: "M5 14a7.5 7.5 0 1 0 1-6M5 3v6h6",
  flip: "M5 19v-8a6 6 0 0 1 12 0v7M13 15l4 4 4-4",
  swap: "M4 8h15M15 4l4 4-4 4M20 16H5M9 12l-4 4 4 4",
  fire: "M12 2v6M12 16v6M2 12h6M16 12h6M12 5a7 7 0 1 0 0 14 7 7 0 0 0 0-14",
  jump: "M12 17V5M6 10l6-6 6 6M6 21h12",
  space: "M4 10v6h16v-6",
  back: "M20 12H5M11 5l-7 7 7 7",
  play: "M7 4v16l13-8z",
  pause: "M8 5v14M16 5v14",
  previous: "M6 5v14M19 5v14L9 12z",
  next: "M18 5v14M5 5v14l10-7z",
  restart: "M5 14a7.5 7.5 0 1 0 1-6M5 3v6h6M12 12v1",
  undo: "M9 4L4 9l5 5M4 9h10a5.5 5.5 0 0 1 0 11h-3",
  redo: "M15 4l5 5-5 5M20 9H10a5.5 5.5 0 0 0 0 11h3",
  indent: "M12 6h9M12 12h9M12 18h9M3 8l4 4-4 4",
  outdent: "M12 6h9M12 12h9M12 18h9M7 8l-4 4 4 4",
  close: "M6 6l12 12M18 6L6 18",
  history: "M4 14a8.2 8.2 0 1 0 1-6M4 3v5h5M12 8v5l3 2",
  sound: "M3 9v6h4l5 4V5L7 9zM16 9a4 4 0 0 1 0 6M19 6a8 8 0 0 1 0 12",
  muted: "M3 9v6h4l5 4V5L7 9zM16 9l6 6M22 9l-6 6",
  in: "M12 5v14M5 12h14",
  out: "M5 12h14",
  fit: "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5",
  layers: "M12 4l9 5-9 5-9-5zM3 15l9 5 9-5",
  view: "M10 3a7 7 0 1 0 0 14 7 7 0 0 0 0-14M15 15l6 6",
  code: "M8 7l-5 5 5 5M16 7l5 5-5 5M13.5 5l-3 14",
  pressBefore: "M8 7l-5 5 5 5M12 7h9v10h-9z",
  pressAfter: "M16 7l5 5-5 5M3 7h9v10H3z",
  download: "M12 3v12M7 10l5 5 5-5M4 16v4h16v-4",
  pencil: "M4 20l1-5L16 4l4 4L9 19zM14 6l4 4",
  eraser: "M9 20l-5-6L14 4l7 7-9 9zM8 10l7 7M12 20h8",
  fill: "M7 3l10 9-7 7-7-7 7-6M3 12h14M20 16v4",
  line: "M5 19L19 5",
  rectangle: "M4 6h16v12H4z",
  picker: "M4 20l1-4 9-9 3 3-9 9zM12 5l7 7M16 8l4-4",
  mirrorX: "M12 3v18M8 8l-5 4 5 4M16 8l5 4-5 4",
  mirrorY: "M3 12h18M8 8l4-5 4 5M8 16l4 5 4-5",
  copy: "M9 9h11v11H9zM5 15H4V4h11v1",
  trash: "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13",
  globe: "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18M3 12h18M12 3c-5 5-5 13 0 18M12 3c5 5 5 13 0 18",
};

/** Returns the named icon, or null if there is none. @param {string} name */
export function icon(name) {
  if (!Object.hasOwn(icons, name)) return null;
  const namespace = "http://www.w3.org/2000/svg";
  const svg = document.createElementNS(namespace, "svg");
  svg.setAttribute("viewBox", "0 0 24 24");
  svg.setAttribute("aria-hidden", "true");
  const path = document.createElementNS(namespace, "path");
  path.setAttribute("d", icons[name]);
  svg.append(path);
  return svg;
}

/**
 * @param {string} text
 * @param {() => void} onclick
 */
export function button(text, onclick, className = "") {
  return el("button", { type: "button", className, onclick }, text);
}

/**
 * A button that shows only an icon. A click leaves the focus where it was, so
 * that pressing Space in a game does not activate the button again.
 * @param {string} name
 * @param {TextGetter} getText
 * @param {() => void} onclick
 */
export function iconButton(name, getText, onclick) {
  const element = button("", onclick, "icon");
  element.onmousedown = (event) => event.preventDefault();
  updateIconButton(element, name, getText);
  return element;
}

/**
 * @param {HTMLElement} element An icon button.
 * @param {string} name
 * @param {TextGetter} getText
 */
export function updateIconButton(element, name, getText) {
  bindLabel(element, getText);
  if (element.dataset.icon === name) return;
  element.dataset.icon = name;
  setChildren(element, icon(name));
}

/**
 * Formats a duration as minutes, seconds and hundredths.
 * @param {number} ticks
 * @param {number} rate
 */
export function formatTime(ticks, rate) {
  const hundredths = Math.floor((ticks * 100) / rate);
  const seconds = ((hundredths % 6000) / 100).toLocaleString(language(), { minimumIntegerDigits: 2, minimumFractionDigits: 2 });
  return `${Math.floor(hundredths / 6000)}:${seconds}`;
}

/**
 * Downloads a file.
 * @param {string} name
 * @param {Blob} blob
 */
export function saveBlob(name, blob) {
  const href = URL.createObjectURL(blob);
  el("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
