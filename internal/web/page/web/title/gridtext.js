// A grid setting's value as cells, and back. It has no need of a browser.

/** @import {Grid} from "../protocol.js" */

/**
 * @typedef {object} Painting
 * @property {string[]} heading The lines before the rows.
 * @property {string[]} cells The letters of the whole grid, row by row from the top.
 */

/** Reads a value in the form that the host has checked. @type {(grid: Grid, value: string) => Painting} */
export function readPainting({ columns, rows, cells: kinds }, value) {
  const heading = value ? value.split("\n") : [];
  /** @type {string[]} */
  const filled = [];
  while (heading.length && filled.length < columns * rows) {
    const row = [...heading[heading.length - 1]];
    if (row.length !== columns || !row.every((letter) => kinds.some((kind) => kind.letter === letter))) break;
    filled.unshift(...row);
    heading.pop();
  }
  return { heading, cells: [...Array(columns * rows - filled.length).fill(kinds[0].letter), ...filled] };
}

/** Writes a value, without the empty rows at the top. @type {(grid: Grid, painting: Painting) => string} */
export function writePainting({ columns, rows, cells: kinds }, { heading, cells }) {
  const first = cells.findIndex((letter) => letter !== kinds[0].letter);
  const lines = [...heading];
  for (let y = first < 0 ? rows : Math.floor(first / columns); y < rows; y++) lines.push(cells.slice(y * columns, (y + 1) * columns).join(""));
  return lines.join("\n");
}

/** Lists the cells on the straight line between two, with both ends. @type {(columns: number, from: number, to: number) => number[]} */
export function cellsBetween(columns, from, to) {
  const [x, y] = [from % columns, Math.floor(from / columns)];
  const [dx, dy] = [(to % columns) - x, Math.floor(to / columns) - y];
  const steps = Math.max(Math.abs(dx), Math.abs(dy), 1);
  return Array.from({ length: steps + 1 }, (_, i) => (y + Math.round((dy * i) / steps)) * columns + x + Math.round((dx * i) / steps));
}
