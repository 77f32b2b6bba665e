// Keeps a scrolling matrix of tiles as one picture, in which only new cells are drawn.

/** @import {Shape} from "./types.js" */

/** Draws a cell that is not empty, at a pixel of a context. @typedef {(context: CanvasRenderingContext2D, cell: number, x: number, y: number) => void} DrawCell */

const MIN_CELLS = 32;
const MAX_PIXELS = 1 << 20;

/** Whether a cache suits some tiles, when they are painted at the stage's size. @param {Shape} shape */
export const isCacheable = ({ cells, columns, width, height }) =>
  Number.isInteger(width) && Number.isInteger(height) && cells.length >= MIN_CELLS && (cells.length + columns) * width * height <= MAX_PIXELS;

/** @type {(n: number, size: number) => number} */
const wrap = (n, size) => ((Math.floor(n) % size) + size) % size;

/** Splits a span of a ring into its parts, each as its start in the ring, its length and its start in the span. @type {(start: number, length: number, size: number) => number[][]} */
const partsOf = (start, length, size) => (start + length <= size ? [[start, length, 0]] : [[start, size - start, 0], [0, start + length - size, size - start]]);

/** The picture wraps around at its edges, so a cell keeps its place in it as the matrix moves through the world. */
export class TileCache {
  #context = /** @type {CanvasRenderingContext2D} */ (document.createElement("canvas").getContext("2d"));
  /** What the picture has at each place. */
  #cells = new Int32Array();
  #columns = 0;
  #rows = 0;
  /** @type {unknown} */
  #sheet;
  #format = "";

  /**
   * Paints tiles for which isCacheable holds, at a whole pixel.
   * @type {(target: CanvasRenderingContext2D, shape: Shape, sheet: unknown, x: number, y: number, drawCell: DrawCell) => void}
   */
  paint(target, shape, sheet, x, y, drawCell) {
    const { cells, columns, width, height } = shape;
    const rows = Math.ceil(cells.length / columns);
    this.#prepare(shape, sheet, rows);
    const [firstColumn, firstRow] = [wrap(shape.x / width, this.#columns), wrap(shape.y / height, this.#rows)];
    for (let i = 0; i < rows * columns; i++) {
      const cell = cells[i] ?? 0;
      const column = (firstColumn + (i % columns)) % this.#columns;
      const row = (firstRow + Math.floor(i / columns)) % this.#rows;
      const place = row * this.#columns + column;
      if (this.#cells[place] === cell) continue;
      if (this.#cells[place]) this.#context.clearRect(column * width, row * height, width, height);
      if (cell) drawCell(this.#context, cell, column * width, row * height);
      this.#cells[place] = cell;
    }
    const { canvas } = this.#context;
    for (const [left, across, dx] of partsOf(firstColumn * width, columns * width, canvas.width)) {
      for (const [top, down, dy] of partsOf(firstRow * height, rows * height, canvas.height)) {
        target.drawImage(canvas, left, top, across, down, x + dx, y + dy, across, down);
      }
    }
  }

  /** Starts an empty picture, unless the present one has room for these tiles and is of their kind. @type {(shape: Shape, sheet: unknown, rows: number) => void} */
  #prepare({ source, columns, width, height }, sheet, rows) {
    const format = [source, width, height].join();
    if (sheet === this.#sheet && format === this.#format && columns <= this.#columns && rows <= this.#rows) return;
    this.#sheet = sheet;
    this.#format = format;
    // A view covers one more cell each way whenever it is not aligned with them.
    this.#columns = columns + 1;
    this.#rows = rows + 1;
    this.#cells = new Int32Array(this.#columns * this.#rows);
    Object.assign(this.#context.canvas, { width: this.#columns * width, height: this.#rows * height });
    this.#context.imageSmoothingEnabled = false;
  }
}
