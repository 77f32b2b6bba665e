// The result at the end of a replay. It is no dialog, so the playback keys go on working.

import { contestMatch } from "../contestmatch.js";
import { byId, el, setChildren } from "../dom.js";
import { t } from "../language.js";
import { keepBesidePicture } from "./placement.js";
import { errorLine, statistics } from "./statistics.js";
import { heading, toneOf } from "./wording.js";

/** @import {App} from "../app.js" */
/** @import {ReplayResult, State} from "../protocol.js" */

/** @type {(state: State, result: ReplayResult) => HTMLElement} */
function resultPanel({ players, rate }, { ending, race }) {
  const seating = { players };
  const undecided = ending.unfinished && ending.winner === undefined;
  const title = undecided ? t("End of the replay") : heading(seating, ending);
  return el("div", { className: `panel ${undecided ? "neutral" : toneOf(seating, ending)}`, role: "status", "aria-label": title },
    el("h2", {}, title),
    ...statistics(seating, ending, { race, rate }),
    ending.error && errorLine(ending.error));
}

/** @param {App} app */
export function showReplayResults(app) {
  if (contestMatch && frameElement) return; // the knockout's bracket announces its own results
  const area = el("div", { id: "replay-result", hidden: true });
  byId("game").append(area);
  keepBesidePicture(area);
  /** @type {ReplayResult | null} */
  let result = null;
  function render() {
    const { state } = app;
    const shown = state.screen === "viewer" && state.atEnd && result && resultPanel(state, result);
    area.hidden = !shown;
    setChildren(area, shown);
  }
  app.onMessage("replayResult", (message) => {
    result = message;
    render();
  });
  app.onMessage("state", ({ atEnd }) => {
    if (!atEnd) result = null;
  });
  app.addEventListener("render", render);
}
