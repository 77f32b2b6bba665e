// The form that sets up a practice game.

import { button, el } from "../dom.js";
import { t } from "../language.js";
import { mainButton, rebuildForm, showPanel } from "../overlay.js";
import { modeOf, usedIn } from "../preferences.js";
import { field } from "../settings.js";
import { GridEditor } from "./grideditor.js";
import { linkButton } from "./link.js";

/** @import {App} from "../app.js" */
/** @import {Panel} from "../overlay.js" */
/** @import {GameSettings} from "../preferences.js" */

/**
 * The start screen's mode, while the form's own has taken its place. The seats and the
 * request to start both follow the game's settings.
 * @type {WeakMap<GameSettings, string>}
 */
const mainModes = new WeakMap();

/** @type {(app: App, gameSettings: GameSettings) => void} */
export function openPractice(app, gameSettings) {
  const mode = modeOf(gameSettings.game);
  if (mode) {
    mainModes.set(gameSettings, gameSettings.get(mode));
    gameSettings.current.mode = app.practiceDraft.settings.mode ?? gameSettings.get(mode);
  }
  showPanel(practicePanel(app, gameSettings));
}

/** Gives the start screen its own mode again. @param {GameSettings} gameSettings */
export function leavePractice(gameSettings) {
  const mode = mainModes.get(gameSettings);
  if (mode) gameSettings.current.mode = mode;
  mainModes.delete(gameSettings);
}

/** Makes the form open in the start screen's mode next time. @param {App} app */
export function forgetPracticeMode(app) {
  delete app.practiceDraft.settings.mode;
}

/** @type {(app: App, gameSettings: GameSettings) => Panel} */
function practicePanel(app, gameSettings) {
  const { game } = gameSettings;
  const draft = app.practiceDraft;
  const mode = modeOf(game);
  const modeValue = mode ? gameSettings.get(mode) : "";
  const used = game.settings.filter((setting) => !setting.preference && setting !== mode && usedIn(setting, modeValue));
  /** Only the settings that the player has edited, and can see, are sent. */
  const edited = () => Object.fromEntries(Object.entries(draft.settings).filter(([name]) => used.some((setting) => setting.name === name)));

  const modeField = mode && field({ ...mode, help: mode.choices?.find(({ value }) => value === modeValue)?.help ?? "" }, modeValue, (value) => {
    draft.settings.mode = gameSettings.current.mode = value;
    rebuildForm();
  });
  const fields = used.map((setting) => field(setting, draft.settings[setting.name] ?? gameSettings.get(setting), (value) => {
    draft.settings[setting.name] = value;
  }));
  const editors = used.flatMap((setting, i) => {
    const textarea = fields[i].querySelector("textarea");
    return setting.grid && textarea ? [new GridEditor(app, setting.grid, textarea).element] : [];
  });
  const links = used.map((setting) => linkButton(app, setting, edited));
  const seed = field(
    { name: "seed", label: t("Seed"), help: t("The same seed deals the same game. Empty is random."), type: "text", default: "", preference: false },
    draft.seed ?? app.arcade.seed, (value) => {
      draft.seed = value;
    });
  const form = [modeField, app.seats.chooser(() => {}), ...fields, seed, ...links,
    el("p", { className: "about" }, t("Set the game up as you like. Practice sets no best score."))];
  return {
    name: "practice",
    title: t("Practice"),
    submit: () => app.start({ ...draft, settings: edited() }),
    back: () => app.refresh(),
    rebuild: () => practicePanel(app, gameSettings),
    content: [
      editors.length
        ? el("div", { className: "scroll with-grid" }, el("div", { className: "scroll grids" }, ...editors), el("div", { className: "scroll" }, ...form))
        : el("div", { className: "scroll" }, ...form),
      el("p", { className: "error", role: "alert" }),
      el("div", { className: "row" }, button(t("Back"), () => app.refresh()), mainButton(t("Start practice"))),
    ],
  };
}
