// Links that show a position on another site, for a setting whose grid makes them.

import { button, el } from "../dom.js";
import { t } from "../language.js";
import { showDialog } from "../studio/dialog.js";

/** @import {App} from "../app.js" */
/** @import {Link, Setting} from "../protocol.js" */
/** @import {Values} from "../types.js" */

/** @type {WeakSet<App>} */
const listening = new WeakSet();

/**
 * Returns the button that shows a setting's link, or null if it has none.
 * @param {App} app
 * @param {Setting} setting
 * @param {() => Values} [getSettings] On a start screen, the settings to make it of.
 */
export function linkButton(app, { name, grid }, getSettings) {
  if (!grid?.label) return null;
  if (!listening.has(app)) app.onMessage("link", (link) => showLink(app, link));
  listening.add(app);
  return button(grid.label, () => app.send({ type: "getLink", setting: name, settings: getSettings?.() }));
}

/** Returns the button that shows the link of a practice game as it stands, or null if there is none. @param {App} app */
export function positionLinkButton(app) {
  const { screen, practice, people = 0 } = app.state;
  const setting = app.gameSettings?.game.settings.find(({ grid }) => grid?.captures);
  return setting && screen === "play" && practice && people <= 1 ? linkButton(app, setting) : null;
}

/** @type {(app: App, link: Link) => void} */
function showLink(app, { setting, url }) {
  const label = app.gameSettings?.game.settings.find(({ name }) => name === setting)?.grid?.label;
  if (!label || document.querySelector("dialog.link")) return;
  const text = el("textarea", { value: url, readOnly: true, rows: 3, "aria-label": label, onfocus: () => text.select() });
  const status = el("small", { role: "status" });
  const copy = button(t("Copy the link"), async () => {
    try {
      await navigator.clipboard.writeText(url);
      status.textContent = t("Copied");
    } catch { // a page on a local network has no clipboard
      text.focus();
      status.textContent = t("Copy the selected text");
    }
  }, "primary");
  const open = /^https?:/.test(url) && el("a", { href: url, target: "_blank", rel: "noreferrer" }, t("Open the link"));
  showDialog(label, "link", text, el("div", { className: "actions" }, copy, open, status));
  copy.focus();
}
