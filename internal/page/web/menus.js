// The panels around a game: start, practice, pause and game over.

import { button, clock, el, fill } from "./dom.js";
import { keyLabel } from "./keymap.js";
import { show } from "./overlay.js";
import { Best, isOn, modeOf } from "./preferences.js";
import { field } from "./settings.js";

/** @import {App} from "./app.js" */
/** @import {Panel} from "./overlay.js" */
/** @import {Choices} from "./preferences.js" */
/** @import {Ending, State, Values} from "./types.js" */

const PRACTICE = "Practice: no best score";

/** @param {Best} best */
function bestText({ text, race }) {
  if (text) return `Best ${race ? "time " : ""}${text}`;
  return race ? "No finished time yet" : "No best yet";
}

/** @param {string} label */
const mainButton = (label) => el("button", { type: "submit", className: "primary" }, label);

/** @type {(app: App, choices: Choices) => Panel} */
export function startPanel(app, choices) {
  const { game } = choices;
  const mode = modeOf(game);
  const about = el("p", { className: "about", "aria-live": "polite" });
  function describe() {
    const choice = mode?.choices?.find(({ value }) => value === choices.get(mode));
    const best = new Best(game, choice?.value ?? "");
    fill(about, choice?.help ?? game.summary, el("b", {}, app.state.practice ? PRACTICE : bestText(best)));
  }
  describe();
  const modes = mode && el("div", { className: "modes", role: "radiogroup", "aria-label": mode.label },
    ...(mode.choices ?? []).map(({ value, label }) => {
      const onchange = () => {
        choices.set(mode, value);
        describe();
      };
      return el("label", {}, el("input", { type: "radio", name: "mode", value, checked: value === choices.get(mode), onchange }), label);
    }));
  return {
    name: "start",
    title: game.title,
    submit: () => app.start({ settings: {} }),
    back: () => app.leave(),
    content: [
      modes,
      about,
      mainButton("Play"),
      el("div", { className: "row" },
        button("Practice", () => show(practicePanel(app, choices))),
        button("Settings", () => app.showSettings())),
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

/** @type {(app: App, choices: Choices) => Panel} */
function practicePanel(app, choices) {
  const { game } = choices;
  const draft = app.practiceDraft;
  /** Only what differs from the command line's is sent. @type {Values} */
  const changed = draft.settings;
  const fields = game.settings
    .filter((setting) => !setting.preference && setting !== modeOf(game))
    .map((setting) => field(setting, changed[setting.name] ?? choices.get(setting), (value) => (changed[setting.name] = value)));
  const seed = field(
    { name: "seed", label: "Seed", help: "The same seed deals the same game. Empty is random.", type: "text", default: "", preference: false },
    draft.seed ?? app.arcade.seed, (value) => (draft.seed = value));
  return {
    name: "practice",
    title: "Practice",
    submit: () => app.start(draft),
    back: () => app.refresh(),
    content: [
      el("div", { className: "scroll" },
        el("p", { className: "about" }, "Set the game up as you like. Practice sets no best score."),
        ...fields, seed, el("p", { className: "error", role: "alert" })),
      el("div", { className: "row" }, button("Back", () => app.refresh()), mainButton("Start practice")),
    ],
  };
}

/** @type {(app: App) => Panel} */
export function pausePanel(app) {
  return {
    name: "pause",
    title: "Paused",
    submit: () => app.pause(false),
    back: () => app.pause(false),
    content: [
      el("div", { className: "row" },
        mainButton("Resume"),
        button("Restart", () => app.restart()),
        button("Settings", () => app.showSettings()),
        button("Quit", () => app.send({ type: "quit" }))),
    ],
  };
}

/** @type {(state: State, ending: Ending) => string} */
function heading({ players, bot }, { won, scores }) {
  if (!players || players.length < 2) return won ? "Complete!" : "Game over";
  const winner = scores.indexOf(Math.max(...scores));
  if (scores.lastIndexOf(scores[winner]) !== winner) return "A draw";
  if (winner === 0 && !bot) return "You win!";
  return `${players[winner]}${new Set(players).size < players.length ? ` (${winner + 1}P)` : ""} wins`;
}

/** @type {(app: App, choices: Choices, state: State, ending: Ending, record: boolean) => Panel} */
export function endPanel(app, { game }, state, ending, record) {
  const best = new Best(game, state.mode);
  const score = { label: "Score", value: ending.score.toLocaleString("en") };
  const time = { label: "Time", value: clock(ending.ticks, game.tick_rate) };
  const [result, other] = best.race && ending.won ? [time, score] : [score, time];
  let verdict = bestText(best);
  if (record) verdict = `New best! ${best.text}`;
  else if (state.bot) verdict = `Played by ${state.bot}`;
  else if (state.practice) verdict = PRACTICE;
  const modeLabel = modeOf(game)?.choices?.find(({ value }) => value === state.mode)?.label;
  return {
    name: ending.won ? "end won" : "end",
    title: heading(state, ending),
    submit: () => app.restart(),
    back: () => app.leave(),
    content: [
      el("div", { className: "result" },
        el("span", {}, result.label), el("strong", {}, result.value), el("b", { className: record ? "record" : "" }, verdict)),
      el("dl", {}, ...[other, ...ending.figures].map(({ label, value }) => el("div", {}, el("dt", {}, label), el("dd", {}, value)))),
      ending.error && el("p", { className: "fault" }, ending.error),
      mainButton("Play again"),
      el("div", { className: "row" },
        button("Watch replay", () => app.send({ type: "watch" })),
        button("Download replay", () => app.send({ type: "save" })),
        button("Menu", () => app.leave())),
      el("small", {}, [modeLabel, `seed ${state.seed}`].filter(Boolean).join(" · ")),
    ],
  };
}
