// A room's seats, and who is in them.

import { button, el, setChildren } from "../dom.js";
import { t } from "../language.js";

/** @import {App} from "../app.js" */
/** @import {RoomSeat} from "../protocol.js" */

/** @type {(seat: RoomSeat, index: number) => string} */
export const seatName = ({ name }, index) => name || `${index + 1}P`;

/** @param {RoomSeat} seat */
function statusOf({ bot, free, away, ready }) {
  if (bot) return t("Bot");
  if (free) return t("Waiting for a player…");
  if (away) return t("Away");
  return ready ? t("Ready") : t("Not ready");
}

/**
 * @param {App} app
 * @param {{withButtons: boolean}} options Whether a seat has the buttons that take it and free it.
 */
export function seatList(app, { withButtons }) {
  let shown = "";
  return app.room.live(el("ol", { className: "room-seats", "aria-live": "polite" }), (list, { seats = [], host }) => {
    if (JSON.stringify(seats) === shown) return;
    shown = JSON.stringify(seats);
    const hasWins = seats.some(({ wins }) => wins > 0);
    const isWatcher = !host && !app.room.ownSeats.length;
    setChildren(list, ...seats.map((seat, index) => {
      const free = () => app.send({ type: "freeSeat", seat: index });
      return el("li", { className: [seat.own && "own", (seat.ready || seat.bot) && "ready"].filter(Boolean).join(" ") },
        el("b", {}, `${index + 1}P`),
        el("bdi", {}, seat.name || (seat.own ? t("You") : "")),
        hasWins && el("span", { className: "wins" }, t("Wins: {count}", { count: seat.wins })),
        el("span", { className: "status" }, statusOf(seat)),
        withButtons && seat.free && isWatcher && button(t("Take the seat"), () => app.send({ type: "takeSeat" })),
        withButtons && seat.guest && seat.own && button(t("Watch instead"), free),
        withButtons && seat.guest && !seat.free && host && button(t("Free the seat"), free));
    }));
  });
}
