// A game's start screen: its panel, and the list of keys under the demonstration.

import { button, byId, el, setChildren } from "../dom.js";
import { faultSummary } from "../faultsummary.js";
import { t } from "../language.js";
import { legend } from "../legend.js";
import { mainButton } from "../overlay.js";
import { isOn, modeOf, usedIn } from "../preferences.js";
import { BestScore, bestText } from "../results/best.js";
import { field } from "../settings.js";
import { joinPlayers } from "../titlebar.js";
import { Demo } from "./demo.js";
import { forgetPracticeMode, leavePractice, openPractice } from "./practice.js";

/** @import {App} from "../app.js" */
/** @import {Panel} from "../overlay.js" */
/** @import {GameSettings} from "../preferences.js" */
/** @import {Setting} from "../protocol.js" */

const keyList = el("div", { id: "title-keys" });
byId("game").append(keyList);

/** @type {Demo | undefined} */
let demo;

/** @type {(app: App, gameSettings: GameSettings) => Panel} */
export function startPanel(app, gameSettings) {
  demo ??= new Demo(app);
  leavePractice(gameSettings);
  const { game } = gameSettings;
  // The title shrinks until its longest word fits a line, and all of it about three.
  const letters = Math.max(game.title.length / 3, ...game.title.split(" ").map((word) => word.length));
  byId("overlay").style.setProperty("--title-letters", String(letters));
  const mode = modeOf(game);
  const chosenMode = () => mode?.choices?.find(({ value }) => value === gameSettings.get(mode));
  const about = el("p", { className: "about", "aria-live": "polite" });
  const options = el("div", { className: "options" });
  const play = mainButton("");

  function describe() {
    const choice = chosenMode();
    const { occupants } = app.seats;
    setChildren(about, el("span", {}, choice?.help || game.summary), el("b", {}, recordText(app, new BestScore(game, choice?.value ?? ""))));
    play.textContent = occupants.some(({ kind }) => kind === "guest") ? t("Open a room") : t("Play");
    const people = occupants.filter(({ kind }) => kind === "person").length;
    setChildren(keyList, people > (isOn("touch") ? 1 : 0) && legend(app));
  }
  function showMode() {
    const prominent = game.settings.filter((setting) => setting.prominent && usedIn(setting, chosenMode()?.value ?? ""));
    setChildren(options, app.seats.chooser(describe),
      ...prominent.map((setting) => field({ ...setting, help: "" }, gameSettings.get(setting), (value) => gameSettings.set(setting, value))));
    describe();
  }
  showMode();
  const modes = mode && modeTiles(gameSettings, mode, () => {
    forgetPracticeMode(app);
    showMode();
    demo?.update();
  });
  return {
    name: "start",
    title: game.title,
    submit: () => app.start({ settings: {} }),
    back: () => app.leave(),
    content: [
      el("div", { className: "scroll" }, modes, app.state.fault ? faultSummary(app.state.fault) : about, options),
      play,
      el("div", { className: "row" },
        button(t("Practice|verb"), () => openPractice(app, gameSettings)),
        button(t("History"), () => app.results.showHistory()),
        button(t("Settings"), () => app.showSettings())),
    ],
  };
}

/** Says what there is to beat, or why there is nothing. @type {(app: App, best: BestScore) => string} */
function recordText({ seats, state }, best) {
  const { occupants } = seats;
  if (occupants.every(({ kind }) => kind === "bot")) return t("Played by {name}", { name: joinPlayers(occupants.map(({ label }) => label)) });
  if (occupants.filter(({ kind }) => kind !== "bot").length > 1) return "";
  return state.practice || !seats.canSetBest ? t("Practice: no best score") : bestText(best);
}

/**
 * Returns the choice of mode. A mode for practice is among them only if it is the present one, as the command line may make it.
 * @type {(gameSettings: GameSettings, mode: Setting, onChange: () => void) => HTMLElement}
 */
function modeTiles(gameSettings, mode, onChange) {
  const current = gameSettings.get(mode);
  const offered = (mode.choices ?? []).filter(({ value, practice }) => !practice || value === current);
  return el("div", { className: "modes", role: "radiogroup", "aria-label": mode.label },
    ...offered.map(({ value, label }) => {
      const onchange = () => {
        gameSettings.set(mode, value);
        onChange();
      };
      return el("label", {},
        el("input", { type: "radio", name: "mode", value, checked: value === current, onchange, "aria-label": label }),
        el("span", {}, label), el("small", {}, new BestScore(gameSettings.game, value).text));
    }));
}
