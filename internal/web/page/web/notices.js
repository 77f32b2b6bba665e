// The notices that float over every screen.

import { byId, setChildren, translatedText } from "./dom.js";
import { t } from "./language.js";

const toastElement = byId("toast");
let timer = 0;

/** A message is not replaced by a host's notice for this long, so that it can be read. */
const READING_MS = 2000;
let lastMessage = { text: "", time: -Infinity };

/**
 * @param {string} message
 * @param {boolean} [isInfo] Whether it is information and not an error. It then disappears sooner.
 */
export function toast(message, isInfo = false) {
  toastElement.textContent = message[0].toUpperCase() + message.slice(1);
  lastMessage = { text: toastElement.textContent, time: performance.now() };
  toastElement.classList.toggle("info", isInfo);
  toastElement.hidden = false;
  clearTimeout(timer);
  timer = setTimeout(() => {
    toastElement.hidden = true;
  }, isInfo ? 3000 : 8000);
}

/** Shows a host's notice such as "Reloaded". It follows the message of the action that caused it. @param {string} text */
export function showNotice(text) {
  const earlier = lastMessage;
  const follows = !toastElement.hidden && toastElement.classList.contains("info") && performance.now() - earlier.time < READING_MS;
  toast(follows ? `${earlier.text} ${text}` : text, true);
  lastMessage = follows ? earlier : { text: "", time: -Infinity };
}

/** Hides an informational toast such as "Reloaded", which a later error would contradict. */
export function hideInfoToast() {
  toastElement.hidden ||= toastElement.classList.contains("info");
}

/** Hides a toast that reports an error. */
export function hideErrorToast() {
  toastElement.hidden ||= !toastElement.classList.contains("info");
}

/** @type {string[]} */
let fileErrors = [];
const fileErrorText = () => (fileErrors.length ? [...fileErrors, t("The last good version stays in use.")].join("\n") : "");
const fileErrorNode = translatedText(fileErrorText);
setChildren(byId("file-errors"), fileErrorNode);

/** Shows why files could not be reloaded. An empty list hides the notice. @param {string[]} latest */
export function showFileErrors(latest) {
  fileErrors = latest;
  fileErrorNode.data = fileErrorText();
  byId("file-errors").hidden = !fileErrors.length;
  if (fileErrors.length) hideInfoToast();
}

/** Shows which bot the game is waiting for. An empty text hides the notice. @param {string} text */
export function showWaiting(text) {
  const notice = byId("waiting");
  if (notice.textContent !== text) notice.textContent = text;
  notice.hidden = !text;
}

const connection = {
  up: "",
  lost: translatedText(() => t("Connection lost. The game is paused. Reconnecting…")),
  full: translatedText(() => t("Playfield has too many pages open. Waiting for room…")),
};

/** @param {keyof typeof connection} status */
export function showConnection(status) {
  setChildren(byId("connection"), connection[status]);
  byId("connection").hidden = status === "up";
}
