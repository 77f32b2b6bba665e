// The panels around a game: start, practice, pause and game over.

import { button, formatTime, el, setChildren } from "./dom.js";
import { hostText } from "./hosttext.js";
import { keyLabel } from "./keymap.js";
import { formatNumber, t } from "./language.js";
import { showPanel } from "./overlay.js";
import { BestScore, isOn, modeOf } from "./preferences.js";
import { field } from "./settings.js";
import { faultText } from "./studio/faults/faulttext.js";
import { joinPlayers } from "./titlebar.js";

/** @import {App} from "./app.js" */
/** @import {Panel} from "./overlay.js" */
/** @import {GameSettings} from "./preferences.js" */
/** @import {Ending, Fault, State, Text} from "./protocol.js" */
/** @import {Values} from "./types.js" */

/** @param {BestScore} best */
function bestText({ text, race }) {
  if (text) return race ? t("Best time {time}", { time: text }) : t("Best {score}", { score: text });
  return race ? t("No finished time yet") : t("No best yet");
}

/** @param {string} label */
const mainButton = (label) => el("button", { type: "submit", className: "primary" }, label);

/** @param {Fault} fault */
function faultSummary(fault) {
  const { file, line } = fault;
  const { cause, remedy, lang } = faultText(fault);
  return el("p", { className: "fault" }, line ? t("{file}, line {line}", { file, line: String(line) }) : file, "\n", el("span", { lang }, `${cause}\n${remedy}`));
}

/** The host's own text has the line and the calls too, but only in English. @type {(error: Text, fault: Fault | undefined) => HTMLElement} */
const endingError = (error, fault) => (fault && faultText(fault).lang !== "en" ? faultSummary(fault) : el("p", { className: "fault" }, hostText(error)));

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

/** @param {App} app */
function legend(app) {
  const bound = app.keymap.bindings.filter(({ name, keys, spare }) => keys.length && !spare && /^([^:]|:pause|:restart)/.test(name));
  return el("ul", { className: "legend" },
    ...bound.map(({ label, keys }) => el("li", {}, el("span", {}, label), ...keys.map((key) => el("kbd", {}, keyLabel(key))))));
}

/** @type {(app: App, gameSettings: GameSettings) => Panel} */
function practicePanel(app, gameSettings) {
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

/** @type {(app: App) => Panel} */
export function pausePanel(app) {
  return {
    name: "pause",
    title: t("Paused"),
    submit: () => app.pause(false),
    back: () => app.pause(false),
    content: [
      el("div", { className: "row" },
        mainButton(t("Resume")),
        button(t("Restart"), () => app.restart(), "discards"),
        button(t("Settings"), () => app.showSettings()),
        button(t("Quit"), () => app.send({ type: "quit" }), "discards")),
    ],
  };
}

/** @type {(state: State, ending: Ending) => string} */
function heading({ players = [], botsOnly }, { won, winner, draw }) {
  if (players.length < 2) return won ? t("Complete!") : t("Game over");
  if (winner === undefined) return draw ? t("A draw") : t("No winner");
  if (winner === 0 && !botsOnly) return t("You win!");
  return t("{name} wins", { name: players[winner] + (new Set(players).size < players.length ? ` (${winner + 1}P)` : "") });
}

/** @type {(app: App, gameSettings: GameSettings, state: State, ending: Ending, isNewBest: boolean) => Panel} */
export function endPanel(app, { game }, state, ending, isNewBest) {
  const best = new BestScore(game, state.mode);
  const score = { label: t("Score"), value: formatNumber(ending.score) };
  const time = { label: t("Time"), value: formatTime(ending.ticks, game.tick_rate) };
  const [result, other] = best.race && ending.won ? [time, score] : [score, time];
  let remark = bestText(best);
  if (isNewBest) remark = t("New best! {best}", { best: best.text });
  else if (state.botsOnly) remark = t("Played by {name}", { name: joinPlayers(state.players ?? []) });
  else if (state.practice) remark = t("Practice: no best score");
  const modeLabel = modeOf(game)?.choices?.find(({ value }) => value === state.mode)?.label;
  return {
    name: ending.won ? "end won" : "end",
    title: heading(state, ending),
    submit: () => app.restart(),
    back: () => app.leave(),
    content: [
      el("div", { className: "result" },
        el("span", {}, result.label), el("strong", {}, result.value), el("b", { className: isNewBest ? "new-best" : "" }, remark)),
      el("dl", {}, ...[other, ...(ending.figures ?? [])].map(({ label, value }) => el("div", {}, el("dt", {}, label), el("dd", {}, value)))),
      ending.error && endingError(ending.error, state.fault),
      mainButton(t("Play again")),
      el("div", { className: "row" },
        button(t("Watch replay"), () => app.send({ type: "watch" })),
        button(t("Download replay"), () => app.send({ type: "save" })),
        button(t("Menu"), () => app.leave())),
      el("small", {}, [modeLabel, t("seed {seed}", { seed: state.seed })].filter(Boolean).join(" · ")),
    ],
  };
}
