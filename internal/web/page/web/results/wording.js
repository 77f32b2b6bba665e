// The words for an outcome, and for the margin over a best score.

import { formatNumber, language, t } from "../language.js";

/** @import {Ending} from "../protocol.js" */

/** Who played, and which of their seats are this page's. @typedef {{players?: string[], own?: number[]}} Seating */

/** Returns a seat's name, with its number if another has the same. @type {(seating: Seating, seat: number) => string} */
export function nameOf({ players = [] }, seat) {
  const name = players[seat] === "player" ? t("player") : players[seat];
  return players.filter((other) => other === players[seat]).length > 1 ? `${name} (${seat + 1}P)` : name;
}

/** Whether a seat is that of the only person at this page. @type {(seating: Seating, seat: number) => boolean} */
export const isYou = ({ own = [] }, seat) => own.length === 1 && own[0] === seat;

/** @type {(seating: Seating, ending: Pick<Ending, "won" | "winner" | "draw">) => string} */
export function heading(seating, { won, winner, draw }) {
  if ((seating.players ?? []).length < 2) return won ? t("Complete!") : t("Game over");
  if (winner === undefined) return draw ? t("A draw") : t("No winner");
  return isYou(seating, winner) ? t("You win!") : t("{name} wins", { name: nameOf(seating, winner) });
}

/** Returns the class that colours a heading. A match is lost only to someone who sat alone at this page. @type {(seating: Seating, ending: Pick<Ending, "won" | "winner">) => string} */
export function toneOf({ players = [], own = [] }, { won, winner }) {
  if (players.length > 1 && (own.length !== 1 || winner === undefined)) return "neutral";
  return won ? "won" : "lost";
}

/** @type {(ticks: number, rate: number) => string} */
const formatSeconds = (ticks, rate) => (Math.abs(ticks) / rate).toLocaleString(language(), { minimumFractionDigits: 2, maximumFractionDigits: 2 });

/** Formats a difference in time as seconds with a sign. @type {(ticks: number, rate: number) => string} */
export const formatGap = (ticks, rate) => ["−", "±", "+"][Math.sign(ticks) + 1] + formatSeconds(ticks, rate);

/**
 * Compares a result with the best before it. It is empty if they are equal.
 * @param {number} difference In points, or in a race in ticks.
 * @param {{race: boolean, rate: number}} best
 */
export function marginText(difference, { race, rate }) {
  if (!difference) return "";
  if (race) {
    const seconds = formatSeconds(difference, rate);
    return difference < 0 ? t("{seconds} s faster than your old best", { seconds }) : t("{seconds} s behind your best", { seconds });
  }
  const points = formatNumber(Math.abs(difference));
  return difference > 0 ? t("{points} more than your old best", { points }) : t("{points} short of your best", { points });
}
