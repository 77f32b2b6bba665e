// The result of a game that was played or watched live.

import { button, el } from "../dom.js";
import { faultSummary } from "../faultsummary.js";
import { t } from "../language.js";
import { mainButton } from "../overlay.js";
import { modeOf } from "../preferences.js";
import { rematchControls } from "../room/matchpanels.js";
import { faultText } from "../studio/faults/faulttext.js";
import { positionLinkButton } from "../title/link.js";
import { joinPlayers } from "../titlebar.js";
import { BestScore, bestText } from "./best.js";
import { errorLine, statistics } from "./statistics.js";
import { heading, marginText, toneOf } from "./wording.js";

/** @import {App} from "../app.js" */
/** @import {Panel} from "../overlay.js" */
/** @import {Ending, Fault, Game, State, Text} from "../protocol.js" */
/** @import {Standing} from "./best.js" */

/** The host's own text has the line and the calls too, but only in English. @type {(error: Text, fault: Fault | undefined) => HTMLElement} */
const endingError = (error, fault) => (fault && faultText(fault).lang !== "en" ? faultSummary(fault) : errorLine(error));

/** Says how the result stands to the best score, or why it sets none. @type {(state: State, best: BestScore, standing: Standing) => string} */
function remark({ botsOnly, practice, players = [], own = [], people = 1 }, best, { isNewBest }) {
  if (isNewBest) return t("New best! {best}", { best: best.text });
  if (botsOnly) return t("Played by {name}", { name: joinPlayers(players) });
  if (people > 1 || !own.length) return "";
  return practice ? t("Practice: no best score") : bestText(best);
}

/** @param {App} app */
function buttons(app) {
  const { room, own = [] } = app.state;
  return [
    ...(room ? rematchControls(app) : [mainButton(t("Play again"))]),
    el("div", { className: "row" },
      button(t("Watch replay"), () => app.send({ type: "watch" })),
      button(t("Download replay"), () => app.send({ type: "save" })),
      own.length > 0 && button(t("History"), () => app.results.showHistory()),
      positionLinkButton(app),
      button(room ? t("Room") : t("Menu"), () => app.leave())),
  ];
}

/** @type {(app: App, game: Game, ending: Ending, standing: Standing, warning: HTMLElement) => Panel} */
export function endPanel(app, game, ending, standing, warning) {
  const { state } = app;
  const best = new BestScore(game, state.mode);
  const verdict = remark(state, best, standing);
  const margin = marginText(standing.margin, best);
  const remarks = [
    verdict !== "" && el("b", { className: standing.isNewBest ? "new-best" : "" }, verdict),
    margin !== "" && el("small", { className: standing.isNewBest ? "ahead" : "" }, margin),
  ];
  const modeLabel = modeOf(game)?.choices?.find(({ value }) => value === state.mode)?.label;
  return {
    name: `end ${toneOf(state, ending)}`,
    title: heading(state, ending),
    submit: () => app.restart(),
    back: () => app.leave(),
    content: [
      ...statistics(state, ending, { race: best.race, rate: best.rate, remarks, bestSplits: standing.bestSplits }),
      ending.error && endingError(ending.error, state.fault),
      warning,
      ...buttons(app),
      el("small", { className: "seed" }, [modeLabel, t("seed {seed}", { seed: state.seed })].filter(Boolean).join(" · ")),
    ],
  };
}
