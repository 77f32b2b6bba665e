// The arcade's home page, which lists the games.

import { button, byId, el, setChildren } from "./dom.js";
import { t } from "./language.js";
import { preserveFocus } from "./overlay.js";
import { modeOf } from "./preferences.js";
import { BestScore } from "./results/best.js";
import { frameToDataURL } from "./canvas.js";
import { languageChooser } from "./settings.js";
import { STUDIO_HASH } from "./studio/workspace.js";

/** @import {App} from "./app.js" */
/** @import {Game} from "./protocol.js" */
/** @import {Frame, Stage} from "./types.js" */

/** A larger recording is better opened from the disk. */
const MAX_UPLOAD_BYTES = 11 << 20;

/** @type {Map<string, HTMLImageElement>} */
const covers = new Map();

/** @param {string} game */
function coverOf(game) {
  const image = covers.get(game) ?? el("img", { alt: "" });
  covers.set(game, image);
  return image;
}

/** @type {(game: string, stage: Stage, frame: Frame) => Promise<void>} */
export async function setCover(game, stage, frame) {
  coverOf(game).src = await frameToDataURL(stage, frame);
}

/** @param {Game} game */
function card(game) {
  const mode = modeOf(game);
  const bests = (mode?.choices ?? [{ value: "", label: t("Best") }]).flatMap(({ value, label }) => {
    const { text } = new BestScore(game, value);
    return text ? [el("span", {}, `${label} `, el("b", {}, text))] : [];
  });
  return el("a", { className: "card", href: `#${game.name}` },
    coverOf(game.name), el("h2", {}, game.title), el("p", {}, game.summary), el("p", { className: "bests" }, ...bests));
}

/**
 * Sends a recording from the player's disk to the viewer.
 * @param {App} app
 * @param {File | undefined} file
 */
export function openRecording(app, file) {
  if (!file) return;
  if (file.size > MAX_UPLOAD_BYTES) {
    app.toast(t("{file} is too large to open here; use \"playfield view FILE\".", { file: file.name }));
    return;
  }
  if (!file.size) {
    app.toast(t("{file} is empty.", { file: file.name }));
    return;
  }
  const reader = new FileReader();
  reader.onload = () => app.send({ type: "watch", file: String(reader.result).split(",").pop() });
  reader.onerror = () => app.toast(t("{file} cannot be read.", { file: file.name }));
  reader.readAsDataURL(file);
}

/** @param {App} app */
export function buildHomePage(app) {
  const picker = el("input", { type: "file", hidden: true, onchange: () => {
    openRecording(app, picker.files?.[0]);
    picker.value = "";
  } });
  const cards = app.arcade.games.map(card);
  const focusRestored = preserveFocus(() => setChildren(byId("home"),
    el("h1", { "aria-label": "Playfield" }, ...[..."PLAYFIELD"].map((letter) => el("span", { "aria-hidden": "true" }, letter))),
    el("p", { className: "tagline" }, t("Play it yourself, or teach a bot. Every match replays exactly.")),
    el("nav", { "aria-label": t("Games") }, ...cards),
    el("footer", {},
      el("div", { className: "row" },
        app.arcade.projects && button(t("Make a game"), () => (location.hash = STUDIO_HASH)),
        button(t("Open a replay"), () => picker.click()), button(t("Settings"), () => app.showSettings()), picker),
      languageChooser())));
  if (!focusRestored) cards[0]?.focus({ preventScroll: true });
}
