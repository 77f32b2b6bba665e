// The plot of progress: a dot for each game, their moving average, and the best so far.

import { el } from "../dom.js";
import { language, t } from "../language.js";

/** @import {BestScore} from "./best.js" */
/** @import {Point} from "./entries.js" */

const AVERAGED = 10;

/** @type {(tag: string, attributes: Record<string, string>, ...children: Element[]) => Element} */
function svg(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

/** @param {number[]} values */
const mean = (values) => values.reduce((sum, value) => sum + value) / values.length;

/**
 * @param {Point[]} points At least one, the oldest first.
 * @param {BestScore} scale Says which way is better, and formats a value.
 */
export function progressPlot(points, scale) {
  const values = points.map(({ value }) => value);
  const better = scale.race ? Math.min : Math.max;
  let record = values[0];
  const records = values.map((value) => (record = better(record, value)));
  const averages = values.map((_, i) => mean(values.slice(Math.max(i + 1 - AVERAGED, 0), i + 1)));
  const [low, high] = [Math.min(...values), Math.max(...values)];
  /** @param {number} i */
  const x = (i) => (values.length > 1 ? (100 * i) / (values.length - 1) : 50).toFixed(2);
  /** @param {number} value */
  const y = (value) => (high > low ? (100 * (high - value)) / (high - low) : 50).toFixed(2);
  /** @param {Point} point */
  const day = ({ time }) => el("span", {}, new Date(time).toLocaleDateString(language(), { dateStyle: "medium" }));
  const average = scale.format(Math.round(averages[averages.length - 1]));
  return el("figure", { className: "plot" },
    el("div", { className: "values" }, ...[...new Set([high, low])].map((value) => el("span", {}, scale.format(value)))),
    svg("svg", { viewBox: "0 0 100 100", preserveAspectRatio: "none", role: "img", "aria-label": t("Progress") },
      svg("path", { class: "record", d: `M${x(0)} ${y(values[0])}${records.map((value, i) => `H${x(i)}V${y(value)}`).join("")}` }),
      svg("path", { class: values.length > 150 ? "games dense" : "games", d: values.map((value, i) => `M${x(i)} ${y(value)}h0`).join("") }),
      svg("path", { class: "average", d: `M${averages.map((value, i) => `${x(i)} ${y(value)}`).join("L")}` })),
    el("div", { className: "days" }, day(points[0]), day(points[points.length - 1])),
    el("figcaption", {},
      el("span", { className: "games" }, t("Games: {number}", { number: values.length })),
      el("span", { className: "average" }, t("Average of the last {number}: {value}", { number: Math.min(values.length, AVERAGED), value: average })),
      el("span", { className: "record" }, t("Best of these: {value}", { value: scale.format(record) }))));
}
