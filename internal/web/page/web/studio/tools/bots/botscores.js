// The table of a bot's scores over a series of seeds, beside those of its previous run.

import { button, el, setChildren } from "../../../dom.js";
import { formatNumber, t } from "../../../language.js";
import { showDialog } from "../../dialog.js";
import { faultText } from "../../faults/faulttext.js";

/** @import {App} from "../../../app.js" */
/** @import {BotScore, BotScores} from "../../../protocol.js" */

export const SEEDS = 20;
const TICK_LIMITS = [1000, 5000, 30_000];

/** @param {BotScore[]} games */
const mean = (games) => games.reduce((sum, { score }) => sum + score, 0) / games.length;

/** Keeps a decimal place only where it matters. @param {number} value */
const formatMean = (value) => formatNumber(Math.abs(value) < 1000 ? Math.round(value * 10) / 10 : Math.round(value));

/** @param {BotScore} game */
function resultText({ fault, outcome }) {
  if (fault && !fault.advice) return t("Error");
  return { won: t("Won"), lost: t("Lost"), draw: t("Draw|a result") }[outcome] ?? t("Tick limit");
}

export class ScoreTable {
  #app;
  #maxTicks = 30_000;
  /** The latest run, or null if the project has changed since. @type {BotScores | null} */
  #scores = null;
  /** Names the project, game, mode and limit of the latest run. */
  #series = "";
  /** The last whole run of each series. @type {Map<string, BotScore[]>} */
  #completed = new Map();
  /** @type {BotScore[] | undefined} */
  #previous;
  #unapplied = false;
  /** Set while the dialog is open. @type {(() => void) | null} */
  #render = null;

  /** @param {App} app */
  constructor(app) {
    this.#app = app;
    for (const type of /** @type {const} */ (["open", "change", "apply"])) app.workspace.on(type, () => {
      this.#unapplied = type === "change";
      if (type !== "apply" && !this.#render) this.#scores = null;
    });
    app.onMessage("botScores", (scores) => {
      if (!this.#scores) return;
      this.#scores = scores;
      if (scores.games?.length === SEEDS) this.#completed.set(this.#series, scores.games);
      this.#render?.();
    });
  }

  #presentSeries() {
    const { workspace: { project }, state } = this.#app;
    return JSON.stringify([project?.id, state.game, state.mode, this.#maxTicks]);
  }

  #start() {
    if (this.#unapplied) this.#app.workspace.apply();
    this.#series = this.#presentSeries();
    this.#previous = this.#completed.get(this.#series);
    this.#scores = { running: true, tick: 0, command: "" };
    this.#app.send({ type: "scoreBot", games: SEEDS, maxTicks: this.#maxTicks });
    this.#render?.();
  }

  #stop() {
    if (!this.#scores?.running) return;
    this.#scores.running = false;
    this.#app.send({ type: "scoreBot", games: 0, maxTicks: 0 });
    this.#render?.();
  }

  /** Opens the table. It starts a run, unless the last one has results that still hold. */
  show() {
    const summary = el("p", { className: "summary", role: "status" });
    const progress = el("progress", { max: SEEDS, "aria-label": t("Games played") });
    const toggle = button("", () => (this.#scores?.running ? this.#stop() : this.#start()));
    const limit = el("select", {}, ...TICK_LIMITS.map((ticks) => el("option", { value: String(ticks), selected: ticks === this.#maxTicks }, formatNumber(ticks))));
    limit.onchange = () => {
      this.#maxTicks = Number(limit.value);
      this.#start();
    };
    const problem = el("p", { className: "problem" });
    const command = el("code", {});
    const rows = Array.from({ length: SEEDS }, (_, seed) => {
      const watch = button(String(seed), () => {
        dialog.close();
        this.#stop();
        this.#app.send({ type: "start", settings: {}, seed: String(seed) });
      });
      watch.setAttribute("aria-label", t("Watch seed {seed}", { seed: String(seed) }));
      return el("tr", {}, el("th", { scope: "row" }, watch), ...[0, 1, 2, 3].map(() => el("td", {})));
    });
    const table = (/** @type {HTMLElement[]} */ part) => el("table", {},
      el("thead", {}, el("tr", {}, ...[t("Seed"), t("Score"), t("Previous"), t("Ticks"), t("Result")].map((title) => el("th", { scope: "col" }, title)))),
      el("tbody", {}, ...part));
    const dialog = showDialog(t("Score over {count} seeds", { count: SEEDS }), "bot-scores",
      el("div", { className: "actions" }, summary, progress, el("label", {}, t("Tick limit"), " ", limit), toggle), problem,
      el("div", { className: "tables" }, table(rows.slice(0, SEEDS / 2)), table(rows.slice(SEEDS / 2))),
      el("small", {}, t("Choose a seed to watch its game. In real Python, this gives the same scores:"), " ", command));
    dialog.addEventListener("close", () => {
      this.#render = null;
      this.#stop();
    });

    this.#render = () => {
      const { games = [], running = false, tick = 0 } = this.#scores ?? {};
      const text = this.#summary(games);
      if (summary.textContent !== text) summary.textContent = text;
      progress.value = games.length;
      progress.hidden = !running;
      toggle.textContent = running ? t("Stop") : t("Score again");
      command.textContent = this.#scores?.command ?? "";
      rows.forEach((row, seed) => {
        const [game, before] = [games.at(seed), this.#previous?.[seed]];
        const ticks = game?.ticks ?? (running && seed === games.length ? tick : undefined);
        const cells = [game?.score, before?.score, ticks].map((value) => (value === undefined ? "" : formatNumber(value)));
        for (const [i, cell] of [...cells, game ? resultText(game) : ""].entries()) row.cells[i + 1].textContent = cell;
        row.classList.toggle("failed", Boolean(game?.fault));
      });
      showFirstFault(problem, games);
    };
    if (this.#scores?.games?.length && this.#series === this.#presentSeries()) this.#render();
    else this.#start();
  }

  /** Compares the mean so far with that of the same seeds in the previous run. @param {BotScore[]} games */
  #summary(games) {
    if (!games.length) return this.#scores?.running ? t("Playing…") : t("No game was finished.");
    const values = { mean: formatMean(mean(games)), played: games.length, total: SEEDS };
    const now = games.length === SEEDS ? t("Mean: {mean}", values) : t("Mean of {played} of {total}: {mean}", values);
    return this.#previous ? `${now} · ${t("Previous: {mean}", { mean: formatMean(mean(this.#previous.slice(0, games.length))) })}` : now;
  }
}

/**
 * @param {HTMLElement} element
 * @param {BotScore[]} games
 */
function showFirstFault(element, games) {
  const seed = games.findIndex(({ fault }) => fault);
  const fault = games[seed]?.fault;
  element.hidden = !fault;
  if (!fault) return;
  const { cause, lang } = faultText(fault);
  const place = fault.line ? t("{file}, line {line}", { file: fault.file, line: String(fault.line) }) : fault.file;
  setChildren(element, el("b", {}, `${t("Seed")} ${seed} · ${place}: `), el("span", { lang }, cause));
}
