// The count-in over the picture, before a match starts or resumes.

import { byId, el, setChildren } from "./dom.js";
import { t } from "./language.js";

/** @import {App} from "./app.js" */

/** @param {App} app */
export function showCountIns(app) {
  const element = byId("count-in");
  let shown = 0;
  app.addEventListener("render", () => {
    const { countIn = 0, screen, paused } = app.state;
    const starts = shown > 0 && countIn === 0 && screen === "play" && !paused;
    if (countIn === shown) return;
    shown = countIn;
    const word = el("b", { className: starts ? "go" : "" }, starts ? t("Go!") : String(countIn));
    setChildren(element, (starts || countIn > 0) && word);
    if (starts) setTimeout(() => word.remove(), 400);
    if (starts || countIn > 0) app.audio.beep(starts ? 880 : 440);
  });
}
