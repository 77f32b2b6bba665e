// The result of a game.

import { button, el, formatTime } from "../dom.js";
import { faultSummary } from "../faultsummary.js";
import { hostText } from "../hosttext.js";
import { formatNumber, t } from "../language.js";
import { mainButton } from "../overlay.js";
import { modeOf } from "../preferences.js";
import { faultText } from "../studio/faults/faulttext.js";
import { joinPlayers } from "../titlebar.js";
import { BestScore, bestText } from "./best.js";

/** @import {App} from "../app.js" */
/** @import {Panel} from "../overlay.js" */
/** @import {GameSettings} from "../preferences.js" */
/** @import {Ending, Fault, State, Text} from "../protocol.js" */

/** The host's own text has the line and the calls too, but only in English. @type {(error: Text, fault: Fault | undefined) => HTMLElement} */
const endingError = (error, fault) => (fault && faultText(fault).lang !== "en" ? faultSummary(fault) : el("p", { className: "fault" }, hostText(error)));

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
