// The row of controls for a project that is a bot: its game, mode, seed and speed, and scoring it.

import { bindLabel, el, setChildren, translatedText } from "../../../dom.js";
import { formatNumber, onLanguageChange, t } from "../../../language.js";
import { ScoreTable, SEEDS } from "./botscores.js";
import { addBotTemplates } from "./bottemplates.js";
import { kindOf } from "../../project.js";

/** @import {App} from "../../../app.js" */
/** @import {BotSetup} from "../../../protocol.js" */
/** @import {Project} from "../../project.js" */

const SPEEDS = [0.25, 0.5, 1, 2, 4, 8, 16];

/** @param {App} app */
export function addBotControls(app) {
  addBotTemplates(app);
  const { workspace } = app;
  const scores = new ScoreTable(app);
  const game = bindLabel(el("select", {}), () => t("The bot's game"));
  const mode = bindLabel(el("select", {}), () => t("Mode"));
  const seed = el("input", { type: "text", inputMode: "numeric", autocomplete: "off", enterKeyHint: "go" });
  const speed = bindLabel(el("select", {}), () => t("Speed"));
  const score = el("button", { type: "button", onclick: () => scores.show() }, translatedText(() => t("Score over {count} seeds", { count: SEEDS })));
  const row = bindLabel(el("div", { id: "bot-controls", role: "group", hidden: true },
    el("span", { "data-typing": "" }, game, mode, el("label", {}, translatedText(() => t("Seed")), seed), speed), score), () => t("Bot"));
  app.studio.toolbar.parentElement?.after(row);

  // After a choice by pointer, the keys go back to the game. One by keyboard keeps its place.
  let byPointer = false;
  row.onpointerdown = row.onkeydown = (/** @type {Event} */ { type }) => {
    byPointer = type === "pointerdown";
  };
  row.onchange = ({ target }) => byPointer && target instanceof HTMLSelectElement && target.blur();
  score.onmousedown = (event) => event.preventDefault();

  /** @param {BotSetup} bot */
  const play = (bot) => {
    workspace.project?.setDetails({ bot });
    workspace.apply();
  };
  game.onchange = () => play({ game: game.value });
  mode.onchange = () => play({ game: game.value, settings: { ...workspace.project?.details.bot?.settings, mode: mode.value } });
  speed.onchange = () => app.send({ type: "setSpeed", speed: Number(speed.value) });
  seed.onchange = () => app.send({ type: "start", settings: {}, seed: seed.value });
  seed.onkeydown = ({ key }) => {
    if (key === "Escape") seed.value = app.state.seed;
    if (key === "Enter" || key === "Escape") seed.blur();
  };

  const render = () => {
    const { state, arcade } = app;
    const { project } = workspace;
    const bot = project?.details.bot;
    row.hidden = !bot;
    document.body.classList.toggle("bot-project", Boolean(bot));
    if (!bot) return;
    const games = new Map((arcade.botGames ?? []).map(({ name, title }) => [name, title]));
    for (const name of [...gameScripts(project), bot.game]) games.set(name, games.get(name) ?? name);
    setOptions(game, [...games], bot.game);
    const modes = arcade.games.find(({ name }) => name === bot.game)?.settings.find(({ name }) => name === "mode")?.choices ?? [];
    setOptions(mode, modes.map(({ value, label }) => [value, label]), state.mode);
    setOptions(speed, SPEEDS.map((times) => [String(times), `${formatNumber(times)}×`]), String(state.speed || 1));
    mode.hidden = !modes.length;
    game.disabled = mode.disabled = project.readOnly;
    if (document.activeElement !== seed) seed.value = state.seed;
  };
  workspace.on("open", render);
  workspace.on("apply", render);
  app.addEventListener("render", render);
  onLanguageChange(render);
}

/** Returns the project's other scripts that look like games. @param {Project} project */
function gameScripts(project) {
  return project.names.filter((name) => {
    const text = name !== project.details.main && !name.includes("/") && kindOf(name) === "script" && project.read(name);
    return typeof text === "string" && /^def draw\(/m.test(text);
  });
}

/**
 * Leaves the options alone unless they differ, since replacing them closes an open list.
 * @param {HTMLSelectElement} select
 * @param {string[][]} options Each is a value and its label.
 * @param {string} value
 */
function setOptions(select, options, value) {
  if (JSON.stringify(options) !== JSON.stringify([...select.options].map((option) => [option.value, option.textContent]))) {
    setChildren(select, ...options.map(([value, label]) => el("option", { value }, label)));
  }
  if (select.value !== value) select.value = value;
}
