// What a room shows during and after a match: who is holding it up, and the offer of a rematch.

import { button, el } from "../dom.js";
import { t } from "../language.js";
import { mainButton } from "../overlay.js";
import { seatList, seatName } from "./seatlist.js";

/** @import {App} from "../app.js" */
/** @import {Panel} from "../overlay.js" */
/** @import {Hold, RoomSeat, RoomState} from "../protocol.js" */

/** @type {(hold: Hold, seats: RoomSeat[]) => string} */
function holdText({ seat, away, seconds }, seats) {
  const name = seatName(seats[seat], seat);
  if (seats[seat].own) return t("You have {seconds} s of pause left.", { seconds });
  return away ? t("Waiting for {name} to come back: {seconds} s.", { name, seconds }) : t("{name} has paused: {seconds} s at most.", { name, seconds });
}

/** @type {(app: App, room: RoomState) => Panel} */
export function holdPanel(app, { holds = [], seats = [] }) {
  const resume = () => app.pause(false);
  return {
    name: "pause",
    title: t("Paused"),
    submit: resume,
    back: resume,
    content: [
      app.room.live(el("p", { className: "about" }), (text, room) => {
        text.textContent = (room.holds ?? []).map((hold) => holdText(hold, room.seats ?? [])).join(" ");
      }),
      el("div", { className: "row" },
        holds.some(({ seat }) => seats[seat].own) && mainButton(t("Resume")),
        button(t("Settings"), () => app.showSettings()),
        app.hasSeat && button(t("Give up"), () => app.send({ type: "quit" }), "discards")),
    ],
  };
}

/**
 * Returns what a result shows in a room, in place of "Play again". Its button submits the
 * panel, which should call `app.restart`.
 * @param {App} app
 */
export function rematchControls(app) {
  return [
    seatList(app, { withButtons: false }),
    app.room.ownSeats.length > 0 && app.room.live(mainButton(""), (rematch) => {
      rematch.textContent = app.room.isReady ? t("Wait, not yet") : t("Rematch");
    }),
  ];
}
