// The history of one game: for each mode, its progress and its recent games.

import { button, el, icon, saveBlob, setChildren } from "../dom.js";
import { language, t } from "../language.js";
import { currentPanelName, focusPanel, mainButton, preserveFocus, showFormError, showPanel } from "../overlay.js";
import { modeOf } from "../preferences.js";
import { BestScore } from "./best.js";
import { LIMITS, bestEntries } from "./entries.js";
import { progressPlot } from "./plot.js";
import { historyProblem, seriesOf } from "./recorder.js";
import { scoreAndTime } from "./statistics.js";
import { deleteGame, deleteSeries, readReplay, readSeries } from "./store.js";
import { heading, nameOf, toneOf } from "./wording.js";

/** @import {App} from "../app.js" */
/** @import {Panel} from "../overlay.js" */
/** @import {Game} from "../protocol.js" */
/** @import {Entry, Point} from "./entries.js" */

/** @type {(name: string, label: string, onclick: () => void) => HTMLButtonElement} */
const actionButton = (name, label, onclick) => el("button", { type: "button", className: "icon", title: label, "aria-label": label, onclick }, icon(name));

/** Makes a button ask before it acts: the first press turns it into `question`. @type {(control: HTMLButtonElement, question: string, act: () => void) => HTMLElement} */
function withConfirmation(control, question, act) {
  const confirm = button(question, act, "confirm");
  control.onclick = () => {
    control.after(confirm);
    control.hidden = true;
    confirm.focus();
  };
  confirm.onclick = ({ detail }) => {
    if (detail < 2) act(); // not the second half of a double click
  };
  confirm.onblur = () => {
    control.hidden = false;
    queueMicrotask(() => confirm.remove());
  };
  confirm.onmousedown = (event) => event.preventDefault(); // Safari would take the focus away first
  return control;
}

/** @param {string} text */
const toBase64 = (text) => btoa(Array.from(new TextEncoder().encode(text), (byte) => String.fromCharCode(byte)).join(""));

export class HistoryPanel {
  #app;
  #mode = "";
  /** @type {{entries: Entry[], points: Point[]} | null} */
  #series = null;
  #content = el("div", {});
  /** Where the list was when one of its replays was asked for. @type {{scrollTop: number, watching: boolean} | null} */
  #left = null;

  /** @param {App} app */
  constructor(app) {
    this.#app = app;
    app.addEventListener("render", () => this.#returnFromViewer());
    app.onMessage("failure", () => {
      if (!this.#left?.watching) this.#left = null;
    });
  }

  /** @param {string} mode */
  show(mode) {
    this.#mode = mode;
    this.#series = null;
    this.#open();
  }

  #open() {
    const game = this.#app.gameSettings?.game;
    if (!game) return;
    showPanel(this.#panel(game));
    void this.#reloadAfter(game, Promise.resolve());
  }

  #returnFromViewer() {
    const left = this.#left;
    if (!left) return;
    if (this.#app.state.screen === "viewer") {
      left.watching = true;
    } else if (left.watching) {
      this.#left = null;
      queueMicrotask(() => { // after the screen's own panel is shown
        if (!currentPanelName() || currentPanelName() === "pause") return;
        this.#open();
        this.#content.scrollTop = left.scrollTop;
      });
    }
  }

  /** Shows the series as it is once a change has been made. @type {(game: Game, change: Promise<void>) => Promise<void>} */
  async #reloadAfter(game, change) {
    const mode = this.#mode;
    try {
      await change;
      const series = await readSeries(seriesOf(game.name, mode));
      if (mode !== this.#mode || !this.#content.isConnected) return;
      this.#series = series;
      if (this.#content.contains(document.activeElement)) preserveFocus(() => this.#fill(game));
      else this.#fill(game);
      if (document.activeElement === document.body) focusPanel();
    } catch (error) {
      if (this.#content.isConnected) showFormError(historyProblem(error));
    }
  }

  /** @type {(game: Game) => Panel} */
  #panel(game) {
    const modes = modeOf(game);
    const select = el("select", { "aria-label": modes?.label ?? "" },
      ...(modes?.choices ?? []).map(({ value, label }) => el("option", { value, selected: value === this.#mode }, label)));
    select.oninput = () => {
      this.#mode = select.value;
      void this.#reloadAfter(game, Promise.resolve());
    };
    this.#content = el("div", { className: "scroll" });
    this.#fill(game);
    const back = () => this.#app.refresh();
    return {
      name: "history",
      title: t("History"),
      submit: back,
      back,
      rebuild: () => this.#panel(this.#app.gameSettings?.game ?? game),
      content: [modes && select, this.#content, el("p", { className: "error", role: "alert" }), mainButton(t("Back"))],
    };
  }

  /** @param {Game} game */
  #fill(game) {
    if (!this.#series) return;
    const { entries, points } = this.#series;
    if (!entries.length && !points.length) {
      setChildren(this.#content, el("p", { className: "about" }, t("No games yet. Each game that you play to its end is kept here, with its replay.")));
      return;
    }
    const scale = new BestScore(game, this.#mode);
    const series = seriesOf(game.name, this.#mode);
    const best = bestEntries(entries);
    const limits = { games: LIMITS.gamesInSeries, all: LIMITS.games, size: LIMITS.allReplayBytes / 1e6, points: LIMITS.pointsInSeries };
    setChildren(this.#content,
      points.length > 0 && progressPlot(points, scale),
      el("ol", {}, ...entries.map((entry) => this.#row(game, scale, entry, best.has(entry)))),
      el("small", {}, t("This browser keeps {games} games of each mode, {all} in all, and {size} MB of replays. The oldest go first, and your best last. The plot keeps {points} games.", limits)),
      withConfirmation(button(t("Clear this mode's history"), () => {}), t("Delete for good"),
        () => void this.#reloadAfter(game, deleteSeries((other) => other === series))));
  }

  /** @type {(game: Game, scale: BestScore, entry: Entry, isBest: boolean) => HTMLElement} */
  #row(game, { race, rate }, entry, isBest) {
    const { players, own, replay } = entry;
    const [main, other] = scoreAndTime(entry, race && players.length < 2, rate);
    const rivals = [...players.keys()].filter((seat) => own.length > 1 || seat !== own[0]).map((seat) => nameOf(entry, seat)).join(", ");
    const figures = [other, ...entry.figures].map(({ label, value }) => el("span", {}, `${label} `, el("bdi", {}, value)));
    const when = new Date(entry.time).toLocaleString(language(), { dateStyle: "short", timeStyle: "short" });
    const notes = [when, rivals && (own.length > 1 ? rivals : t("against {name}", { name: rivals })), entry.practice && t("Practice"), !replay && t("no replay")];
    return el("li", { className: toneOf(entry, entry) },
      el("div", {},
        el("p", {},
          el("strong", {}, players.length > 1 || (race && !entry.won) ? heading(entry, entry) : main.value),
          isBest && el("b", {}, t("Best")),
          el("small", {}, notes.filter(Boolean).join(" · "))),
        el("small", { className: "figures" }, ...figures)),
      replay && actionButton("play", t("Watch replay"), () => void this.#withReplay(entry, (text) => this.#watch(text))),
      replay && actionButton("download", t("Download replay"),
        () => void this.#withReplay(entry, (text) => saveBlob(replay.name, new Blob([text], { type: "application/json" })))),
      withConfirmation(actionButton("trash", t("Delete"), () => {}), t("Delete for good"), () => void this.#reloadAfter(game, deleteGame(entry))));
  }

  /** @type {(entry: Entry, use: (text: string) => void) => Promise<void>} */
  async #withReplay({ id }, use) {
    try {
      const text = await readReplay(id);
      if (text) use(text);
      else showFormError(t("That replay is no longer kept."));
    } catch (error) {
      showFormError(historyProblem(error));
    }
  }

  /** @param {string} text */
  #watch(text) {
    this.#left = { scrollTop: this.#content.scrollTop, watching: false };
    this.#app.send({ type: "watch", file: toBase64(text) });
  }
}
