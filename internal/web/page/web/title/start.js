// A game's start screen.

import { button, el, setChildren } from "../dom.js";
import { faultSummary } from "../faultsummary.js";
import { t } from "../language.js";
import { legend } from "../legend.js";
import { mainButton, showPanel } from "../overlay.js";
import { isOn, modeOf } from "../preferences.js";
import { BestScore, bestText } from "../results/best.js";
import { joinPlayers } from "../titlebar.js";
import { practicePanel } from "./practice.js";

/** @import {App} from "../app.js" */
/** @import {Panel} from "../overlay.js" */
/** @import {GameSettings} from "../preferences.js" */

/** @type {(app: App, gameSettings: GameSettings) => Panel} */
export function startPanel(app, gameSettings) {
  const { game } = gameSettings;
  const mode = modeOf(game);
  const about = el("p", { className: "about", "aria-live": "polite" });
  function describe() {
    const choice = mode?.choices?.find(({ value }) => value === gameSettings.get(mode));
    const best = new BestScore(game, choice?.value ?? "");
    const seats = choice?.players || game.players;
    const named = (app.arcade.bots ?? []).slice(0, seats);
    const bots = [...Array(Math.max(seats - 1 - named.length, 0)).fill(game.bots[0].name), ...named];
    const botsOnly = bots.length === seats;
    const record = app.state.practice || named.length ? t("Practice: no best score") : bestText(best);
    const opponents = !botsOnly && bots.length > 0 && t("against {name}", { name: bots.join(", ") });
    setChildren(about, choice?.help ?? game.summary,
      el("b", {}, botsOnly ? t("Played by {name}", { name: joinPlayers(bots) }) : [record, opponents].filter(Boolean).join(" · ")));
  }
  describe();
  const modes = mode && el("div", { className: "modes", role: "radiogroup", "aria-label": mode.label },
    ...(mode.choices ?? []).map(({ value, label }) => {
      const onchange = () => {
        gameSettings.set(mode, value);
        describe();
      };
      return el("label", {}, el("input", { type: "radio", name: "mode", value, checked: value === gameSettings.get(mode), onchange }), label);
    }));
  return {
    name: "start",
    title: game.title,
    submit: () => app.start({ settings: {} }),
    back: () => app.leave(),
    content: [
      modes,
      app.state.fault ? faultSummary(app.state.fault) : about,
      mainButton(t("Play")),
      el("div", { className: "row" },
        button(t("Practice|verb"), () => showPanel(practicePanel(app, gameSettings))),
        button(t("Settings"), () => app.showSettings())),
      !isOn("touch") && legend(app),
    ],
  };
}
