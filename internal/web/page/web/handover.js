// Tells people at one page what they play with, when that changes in a match.

import { t } from "./language.js";
import { keysSummary, padName } from "./legend.js";

/** @import {App} from "./app.js" */
/** @import {Pad} from "./gamepad.js" */

/** @param {App} app */
export function addHandoverNotices(app) {
  const { seats } = app;
  seats.devices.addEventListener("change", (event) => {
    if (app.state.screen !== "play" || app.state.ending) return;
    /** @type {(Pad | undefined)[]} */
    const before = /** @type {CustomEvent} */ (event).detail;
    const { pads } = seats.devices.current;
    const loser = pads.findIndex((pad, person) => !pad && before[person]);
    const gains = pads.flatMap((pad, person) => (pad && pad !== before[person] ? [`${seats.nameOf(person)}: ${padName(pad)}`] : []));
    if (loser >= 0) {
      if (app.controls.active) app.pause(true);
      app.toast(`${t("{name} has lost their gamepad. Connect it again, or use the keyboard.", { name: seats.nameOf(loser) })} ${keysSummary(app)}`);
    } else if (gains.length) {
      app.toast(gains.join(" · "), true);
    }
  });
}
