// The notices that float over every screen.

import { byId, fill, lasting } from "./dom.js";
import { t } from "./language.js";

const note = byId("toast");
let timer = 0;

/**
 * @param {string} message
 * @param {boolean} [good] It is no fault, and goes sooner.
 */
export function toast(message, good = false) {
  note.textContent = message[0].toUpperCase() + message.slice(1);
  note.classList.toggle("good", good);
  note.hidden = false;
  clearTimeout(timer);
  timer = setTimeout(() => (note.hidden = true), good ? 3000 : 8000);
}

/** Takes down a toast that a fault has since made untrue. */
export function hideGoodToast() {
  note.hidden ||= note.classList.contains("good");
}

/** @type {string[]} */
let faults = [];
const faultText = () => (faults.length ? [...faults, t("The last good version stays in use.")].join("\n") : "");
const faultNode = lasting(faultText);
fill(byId("faults"), faultNode);

/** Keeps on show why files could not be reloaded, until they are put right. @param {string[]} latest */
export function showFaults(latest) {
  faults = latest;
  faultNode.data = faultText();
  byId("faults").hidden = !faults.length;
  if (faults.length) hideGoodToast();
}

/** Says which bot the game is waiting for, or with an empty text, that it waits no longer. @param {string} text */
export function showWaiting(text) {
  const notice = byId("waiting");
  if (notice.textContent !== text) notice.textContent = text;
  notice.hidden = !text;
}

const connection = {
  up: "",
  lost: lasting(() => t("Connection lost. The game is paused. Reconnecting…")),
  full: lasting(() => t("Playfield has too many pages open. Waiting for room…")),
};

/** @param {keyof typeof connection} status */
export function showConnection(status) {
  fill(byId("connection"), connection[status]);
  byId("connection").hidden = status === "up";
}
