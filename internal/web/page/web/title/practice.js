// The form that sets up a practice game.

import { button, el } from "../dom.js";
import { t } from "../language.js";
import { mainButton } from "../overlay.js";
import { modeOf } from "../preferences.js";
import { field } from "../settings.js";

/** @import {App} from "../app.js" */
/** @import {Panel} from "../overlay.js" */
/** @import {GameSettings} from "../preferences.js" */
/** @import {Values} from "../types.js" */

/** @type {(app: App, gameSettings: GameSettings) => Panel} */
export function practicePanel(app, gameSettings) {
  const { game } = gameSettings;
  const draft = app.practiceDraft;
  /** Only the settings that the player edits are sent. @type {Values} */
  const changed = draft.settings;
  const fields = game.settings
    .filter((setting) => !setting.preference && setting !== modeOf(game))
    .map((setting) => field(setting, changed[setting.name] ?? gameSettings.get(setting), (value) => {
      changed[setting.name] = value;
    }));
  const seed = field(
    { name: "seed", label: t("Seed"), help: t("The same seed deals the same game. Empty is random."), type: "text", default: "", preference: false },
    draft.seed ?? app.arcade.seed, (value) => {
      draft.seed = value;
    });
  return {
    name: "practice",
    title: t("Practice"),
    submit: () => app.start(draft),
    back: () => app.refresh(),
    rebuild: () => practicePanel(app, gameSettings),
    content: [
      el("div", { className: "scroll" },
        el("p", { className: "about" }, t("Set the game up as you like. Practice sets no best score.")),
        ...fields, seed, el("p", { className: "error", role: "alert" })),
      el("div", { className: "row" }, button(t("Back"), () => app.refresh()), mainButton(t("Start practice"))),
    ],
  };
}
