// A result's figures, tables and splits.

import { el, formatTime } from "../dom.js";
import { hostText } from "../hosttext.js";
import { formatNumber, t } from "../language.js";
import { formatGap, isYou, nameOf } from "./wording.js";

/** @import {Ending, Figure, Row, Split, Text} from "../protocol.js" */
/** @import {Seating} from "./wording.js" */

const SPLITS_SHOWN = 20;

/** Returns the figure that decides a game of one player, and then the other. @type {(ending: Pick<Ending, "score" | "ticks" | "won">, race: boolean, rate: number) => Figure[]} */
export function scoreAndTime({ score, ticks, won }, race, rate) {
  const figures = [{ label: t("Score"), value: formatNumber(score) }, { label: t("Time"), value: formatTime(ticks, rate) }];
  return race && won ? figures.reverse() : figures;
}

/** Says what cut a game short. A person's leaving is no fault. @param {Text} error */
export const errorLine = (error) => el("p", { className: error.id === "gaveUp" || error.id === "stayedAway" ? "about" : "fault" }, hostText(error));

/** @param {Figure[]} figures */
const figureList = (figures) => figures.length > 0
  && el("dl", {}, ...figures.map(({ label, value }) => el("div", {}, el("dt", {}, label), el("dd", {}, value))));

/** @type {(label: string, ...cells: HTMLElement[]) => HTMLElement} */
const tableRow = (label, ...cells) => el("tr", {}, el("th", { scope: "row" }, label), ...cells);

/** @type {(seating: Seating, winner: number | undefined, title: string, rows: Row[]) => HTMLElement} */
function playerTable(seating, winner, title, rows) {
  const seats = [...(seating.players ?? []).keys()];
  /** @param {number} seat */
  const className = (seat) => (seat === winner && seats.length > 1 ? "winner" : "");
  const names = seats.map((seat) => el("th", { scope: "col", className: className(seat), title: nameOf(seating, seat) },
    el("bdi", {}, isYou(seating, seat) ? t("You") : nameOf(seating, seat))));
  return el("table", { className: "players" },
    el("tr", {}, el("th", { scope: "col" }, title), ...names),
    ...rows.map(({ label, values = [] }) => tableRow(label, ...seats.map((seat) => el("td", { className: className(seat) }, values[seat] ?? "")))));
}

/** @type {(splits: Split[], best: number[], rate: number) => HTMLElement} */
function splitTable(splits, best, rate) {
  const rows = splits.map(({ label, ticks }, i) => {
    const gap = ticks - best[i];
    return tableRow(label, el("td", {}, formatTime(ticks, rate)), el("td", { className: "lap" }, formatTime(ticks - (splits[i - 1]?.ticks ?? 0), rate)),
      ...(best.length ? [el("td", { className: gap > 0 ? "behind" : "ahead" }, i < best.length ? formatGap(gap, rate) : "")] : []));
  });
  const titles = [t("Splits"), t("Time"), t("Took"), ...(best.length ? [t("To best")] : [])];
  return el("table", { className: "splits" }, el("tr", {}, ...titles.map((title) => el("th", { scope: "col" }, title))), ...rows.slice(-SPLITS_SHOWN));
}

/**
 * Returns a result's parts: for one player the deciding figure in large type, then the remarks, and the rest in a list that may scroll.
 * @param {Seating} seating
 * @param {Ending} ending
 * @param {{race: boolean, rate: number, remarks?: (HTMLElement | false)[], bestSplits?: number[]}} options
 */
export function statistics(seating, ending, { race, rate, remarks = [], bestSplits = [] }) {
  const { sections = [], splits = [], figures = [], scores, winner } = ending;
  const alone = scores.length < 2;
  const [main, other] = scoreAndTime(ending, race && alone, rate);
  const hasTable = sections.some(({ table }) => table);
  const leading = alone ? [other, ...figures] : [];
  // A game's first figures go on from those that the result has of its own.
  const untitled = alone && sections[0] && !sections[0].title ? (sections[0].figures ?? []) : [];
  return [
    el("div", { className: "result" },
      ...(alone ? [el("span", {}, main.label), el("strong", {}, main.value)] : [el("span", {}, `${other.label} ${other.value}`)]), ...remarks),
    el("div", { className: "scroll statistics" },
      figureList([...leading, ...untitled]),
      !alone && !hasTable && playerTable(seating, winner, "", [{ label: main.label, values: scores.map(formatNumber) }]),
      ...sections.flatMap(({ title, figures = [], table }) => [
        table ? playerTable(seating, winner, title, table) : title && el("h3", {}, title),
        figures !== untitled && figureList(figures),
      ]),
      !alone && !hasTable && figureList(figures),
      splits.length > 0 && splitTable(splits, bestSplits, rate)),
  ];
}
