// The arcade's home page, which lists the games.

import { button, byId, el, setChildren } from "./dom.js";
import { chosenLanguage, language, t } from "./language.js";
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
/** The latest frame that was given for each cover. @type {Map<string, Frame>} */
const coverFrames = new Map();
const buttonRow = el("div", { className: "row" });
let shownContent = "";

/** @param {string} game */
function coverOf(game) {
  const image = covers.get(game) ?? el("img", { alt: "" });
  covers.set(game, image);
  return image;
}

/** @type {(game: string, stage: Stage, frame: Frame) => Promise<void>} */
export async function setCover(game, stage, frame) {
  coverFrames.set(game, frame);
  const picture = await frameToDataURL(stage, frame);
  if (coverFrames.get(game) === frame) coverOf(game).src = picture;
}

/** Returns the texts of a game's card. @param {Game} game */
function describe(game) {
  const choices = modeOf(game)?.choices ?? [{ value: "", label: t("Best") }];
  const bests = choices.map(({ value, label }) => ({ label, text: new BestScore(game, value).text })).filter(({ text }) => text);
  return { name: game.name, title: game.title, summary: game.summary, bests };
}

/** @param {ReturnType<typeof describe>} texts */
function card({ name, title, summary, bests }) {
  return el("a", { className: "card", href: `#${name}` }, coverOf(name), el("h2", {}, title), el("p", {}, summary),
    el("p", { className: "bests" }, ...bests.map(({ label, text }) => el("span", {}, `${label} `, el("b", {}, text)))));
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
  showGames(app.arcade.games, app);
  for (const card of byId("home").querySelectorAll("a")) card.removeAttribute("aria-busy");
}

/**
 * Fills the home page. Cards that have not changed are left alone, since replacing one would lose a click in progress.
 * @param {Game[]} games
 * @param {App} [app] Until there is one, the buttons are disabled.
 */
export function showGames(games, app) {
  const home = byId("home");
  const texts = games.map(describe);
  const content = JSON.stringify([language(), chosenLanguage(), texts]);
  const focusRestored = preserveFocus(() => {
    setChildren(buttonRow, ...buttons(app));
    if (content === shownContent) return;
    shownContent = content;
    setChildren(home,
      el("h1", { "aria-label": "Playfield" }, ...[..."PLAYFIELD"].map((letter) => el("span", { "aria-hidden": "true" }, letter))),
      el("p", { className: "tagline" }, t("Play it yourself, or teach a bot. Every match replays exactly.")),
      el("nav", { "aria-label": t("Games") }, ...texts.map(card)),
      el("footer", {}, buttonRow, languageChooser()));
  });
  if (!focusRestored) home.querySelector("a")?.focus({ preventScroll: true });
}

/** @param {App} [app] */
function buttons(app) {
  const picker = el("input", { type: "file", hidden: true, onchange: () => {
    if (app) openRecording(app, picker.files?.[0]);
    picker.value = "";
  } });
  const common = [button(t("Open a replay"), () => picker.click()), button(t("Settings"), () => app?.showSettings())];
  if (!app) return common.map((element) => Object.assign(element, { disabled: true }));
  return [app.arcade.projects && button(t("Make a game"), () => (location.hash = STUDIO_HASH)), ...common, picker];
}
