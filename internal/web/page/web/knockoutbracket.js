// Draws a knockout's bracket as it stands after some of its matches, and words their results.

import { el, setChildren } from "./dom.js";
import { t } from "./language.js";

// The JSON of package bracket.
/** @typedef {{bot: number, seats: number, forfeited?: boolean, points: number, values?: string[]}} Side */
/** @typedef {{recording: string, sides: Side[]}} Match */
/** @typedef {{bots: {name: string, place: number}[], legs: Match[][], winner: number, by_rank?: boolean}} Tie */
/** @typedef {{title: string, metric?: string[], rounds: Tie[][]}} Bracket */

/** A match, and where in the bracket it is. @typedef {{round: number, tie: Tie, match: Match}} Step */

/** The most rounds that fit side by side. */
const MAX_COLUMNS = 4;

/** Returns all matches in the order of play. @param {Bracket} bracket @returns {Step[]} */
export const stepsOf = ({ rounds }) => rounds.flatMap((ties, round) => ties.flatMap((tie) => tie.legs.flat().map((match) => ({ round, tie, match }))));

/** @param {Tie[]} ties */
function roundName({ length }) {
  return [t("Final"), t("Semi-finals"), t("Quarter-finals")][Math.log2(length)] ?? t("Round of {count}", { count: 2 * length });
}

/**
 * Says what a match came to, and what that means for its tie.
 * @param {Bracket} bracket
 * @param {Step} step
 */
export function describeResult({ metric, rounds }, { round, tie, match }) {
  /** @param {Side} side */
  const named = ({ bot }) => ({ name: tie.bots[bot].name });
  /** @param {Side} side */
  const valuesOf = (side) => `${named(side).name}: ${side.values?.map((value, i) => `${metric?.[i].replace(/:low$/, "")} ${value}`).join(", ") ?? "–"}`;
  const leg = tie.legs.find((matches) => matches.includes(match)) ?? [];
  const sides = metric ? leg.slice(0, leg.indexOf(match) + 1).flatMap((run) => run.sides) : match.sides;
  const sentences = sides.flatMap((side) => {
    if (side.forfeited) return t("{name} forfeits.", named(side));
    if (metric) return `${valuesOf(side)}.`;
    return side.points === 1 ? t("{name} wins the match.", named(side)) : [];
  });
  if (!sentences.length) sentences.push(t("The match is a draw."));
  if (match !== leg.at(-1)) return sentences.join(" ");
  const winner = { name: tie.bots[tie.winner].name };
  if (leg !== tie.legs.at(-1)) sentences.push(t("Level, so they play another seed."));
  else if (tie.by_rank) sentences.push(t("Still level, so {name} wins on ranking.", winner));
  else if (round < rounds.length - 1) sentences.push(t("{name} goes through.", winner));
  return sentences.join(" ");
}

/**
 * Returns a bot's points so far in a tie, or in a game for one, its value on the latest seed.
 * @param {Bracket} bracket
 * @param {Tie} tie
 * @param {number} bot
 * @param {Set<Match>} played
 */
function scoreOf({ metric }, tie, bot, played) {
  const legs = tie.legs.map((leg) => leg.filter((match) => played.has(match))).filter((leg) => leg.length);
  const sides = (metric ? legs.slice(-1) : legs).flat().flatMap((match) => match.sides).filter((side) => side.bot === bot);
  if (!sides.length) return null;
  const forfeit = sides.some((side) => side.forfeited) && el("span", { className: "forfeit", title: t("Forfeit") }, "✕ ");
  const points = sides.reduce((sum, side) => sum + side.points, 0);
  const text = metric ? (sides[0].values?.[0] ?? (forfeit ? "" : "–")) : String(points).replace(/^0\.5|\.5/, "½");
  return el("b", { className: text.length > 5 ? "long" : "" }, forfeit, text);
}

/**
 * Draws the bracket with the results of the first matches, and nothing of the later ones.
 * @param {HTMLElement} container
 * @param {Bracket} bracket
 * @param {Step[]} steps
 * @param {number} count How many have been played.
 */
export function drawBracket(container, bracket, steps, count) {
  const { rounds } = bracket;
  const played = new Set(steps.slice(0, count).map((step) => step.match));
  const [latest, next] = [steps[count - 1], steps[count]];
  /** @param {Tie} tie */
  const decided = (tie) => tie.legs.flat().every((match) => played.has(match));

  /** @type {(tie: Tie, bot: number, known: boolean) => HTMLElement} */
  const entry = (tie, bot, known) => {
    if (!tie.bots[bot]) return el("div", { className: "entry bye" }, el("small", {}), t("Bye"));
    if (!known) return el("div", { className: "entry" });
    const { name, place } = tie.bots[bot];
    const outcome = tie.legs.length && decided(tie) ? ` ${bot === tie.winner ? "won" : "lost"}` : "";
    return el("div", { className: `entry${outcome}` }, el("small", {}, String(place)), el("bdi", { title: name }, name), scoreOf(bracket, tie, bot, played));
  };

  /** @type {(round: number, index: number) => HTMLElement} */
  const slot = (round, index) => {
    const tie = rounds[round][index];
    // Each bot goes on the line nearer to the tie that it came from, which also hides its place until then.
    const entries = [0, 1].map((line) => {
      const from = rounds[round - 1]?.[2 * index + line];
      return from ? entry(tie, tie.bots.findIndex(({ place }) => place === from.bots[from.winner].place), decided(from)) : entry(tie, line, true);
    });
    const className = `tie${tie === next?.tie ? " next" : ""}${tie === latest?.tie ? " latest" : ""}`;
    return el("div", { className: "slot" }, el("div", { className }, ...entries));
  };

  const first = Math.max(Math.min(next?.round ?? Infinity, rounds.length - MAX_COLUMNS), 0);
  const columns = rounds.slice(first, first + MAX_COLUMNS);
  const rows = 2 * columns[0].length;
  container.classList.toggle("dense", rows > 8);
  container.style.setProperty("--rows", String(rows));
  container.style.setProperty("--lines", rows > 8 ? "1" : "2");
  container.style.setProperty("--columns", String(columns.length));
  setChildren(container, ...columns.map((ties, i) => el("section", { className: "round" },
    el("h2", {}, roundName(ties)), ...ties.map((_, index) => slot(first + i, index)))));
  container.querySelector(".next")?.scrollIntoView({ block: "nearest" });
}
