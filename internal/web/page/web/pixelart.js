// Pixel art that is painted at the stage's own size: what can be, and its text.

import { alignShare, hasEffects } from "./text.js";

/** @import {Shape} from "./types.js" */

/** The pixel font, upright. Its pixels are whole at multiples of EM. */
const PIXEL_FONT = /^(\d+)px Playfield( BOLD)?$/;
const EM = 8;
const MAX_SIZE = 128;
/** The characters that it has. */
const LETTERS = /^[ -~¡ª«°·º»¿À-öø-ÿ]*$/;

/** Browsers smooth text, each in its own way. So a letter is drawn this much larger, and each of its pixels is read at the centre. */
const OVERSAMPLING = 4;
const MAX_CACHED_LETTERS = 1000;

/** Whether a text consists of whole pixels of the stage. @param {Shape} shape */
export function isPixelText({ content, style, "font-style": font }) {
  const size = Number(PIXEL_FONT.exec(font)?.[1]);
  return size > 0 && size <= MAX_SIZE && size % EM === 0 && LETTERS.test(content) && !(style && hasEffects(style));
}

/** Whether a shape would be blurred, or lose much, at the stage's size. @param {Shape} shape */
export function needsDetail(shape) {
  if (shape.type === "text") return !isPixelText(shape);
  return shape.type === "tiles" && (shape.source?.[2] ?? 0) > shape.width;
}

/** @type {(width: number, height: number) => CanvasRenderingContext2D} */
const newContext = (width, height) => /** @type {CanvasRenderingContext2D} */ (Object.assign(document.createElement("canvas"), { width, height }).getContext("2d"));

/** A letter's picture, which has a margin to its left and above. @typedef {{picture: HTMLCanvasElement, margin: number, advance: number}} Letter */

/** @type {(character: string, shape: Shape) => Letter} */
function drawLetter(character, { color, "font-style": font }) {
  const [, pixels, bold] = PIXEL_FONT.exec(font) ?? [];
  const size = Number(pixels);
  const margin = size / 4; // for accents, and for what hangs below the baseline
  const side = size + 2 * margin;
  const large = newContext(side * OVERSAMPLING, side * OVERSAMPLING);
  large.font = `${bold ? "bold " : ""}${size * OVERSAMPLING}px Playfield`;
  large.fillStyle = color.slice(0, 7);
  large.fillText(character, margin * OVERSAMPLING, (margin + size) * OVERSAMPLING);
  const small = newContext(side, side);
  small.imageSmoothingEnabled = false;
  small.drawImage(large.canvas, 0, 0, side, side);
  return { picture: small.canvas, margin, advance: Math.round(large.measureText(character).width / OVERSAMPLING) };
}

/** Paints the texts for which isPixelText holds, with no smoothing at all. */
export class PixelText {
  #context;
  /** By font-style and colour, and then by character. @type {Map<string, Map<string, Letter>>} */
  #alphabets = new Map();
  #count = 0;

  /** @param {CanvasRenderingContext2D} context */
  constructor(context) {
    this.#context = context;
  }

  /** @type {(shape: Shape, x: number, y: number) => void} */
  paint(shape, x, y) {
    const letters = this.#letters(shape);
    let left = x - Math.floor(letters.reduce((width, { advance }) => width + advance, 0) * alignShare(shape));
    for (const { picture, margin, advance } of letters) {
      this.#context.drawImage(picture, left - margin, y - margin);
      left += advance;
    }
  }

  /** @param {Shape} shape */
  #letters(shape) {
    if (this.#count > MAX_CACHED_LETTERS) {
      this.#alphabets.clear();
      this.#count = 0;
    }
    const key = shape["font-style"] + shape.color.slice(0, 7);
    const alphabet = this.#alphabets.get(key) ?? new Map();
    this.#alphabets.set(key, alphabet);
    return [...shape.content].map((character) => {
      if (!alphabet.has(character)) {
        alphabet.set(character, drawLetter(character, shape));
        this.#count++;
      }
      return /** @type {Letter} */ (alphabet.get(character));
    });
  }
}
