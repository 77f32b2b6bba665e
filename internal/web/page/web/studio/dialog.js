// The studio's modal dialogs. Keys that are pressed in one never reach the game.

import { el } from "../dom.js";
import { t } from "../language.js";

/** @import {Child} from "../dom.js" */

/**
 * Shows a dialog, which is removed when it closes.
 * @param {string} title
 * @param {string} className
 * @param {Child[]} content
 */
export function showDialog(title, className, ...content) {
  const close = el("button", { type: "button", className: "close", "aria-label": t("Close"), onclick: () => dialog.close() }, "×");
  const dialog = el("dialog", { className, "aria-label": title }, el("header", {}, el("h2", {}, title), close), el("div", { className: "body" }, ...content));
  dialog.addEventListener("close", () => dialog.remove());
  document.body.append(dialog);
  dialog.showModal();
  dispatchEvent(new Event("dialogopen"));
  return dialog;
}
