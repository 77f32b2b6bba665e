// Paints text objects, by the rules in docs/scenes.md.

import { fontFamily } from "./assets.js";

/** @import {Box} from "./damage.js" */
/** @import {Shape, Stage, Style} from "./types.js" */

/**
 * A font at one scale, with what has been measured in it: the widths of characters, and the
 * boxes of texts, from the start of their baseline.
 * @typedef {object} Font
 * @property {string} css
 * @property {number} size
 * @property {number} scale
 * @property {number} ascent
 * @property {number} baseline How far below a text's y it lies.
 * @property {boolean} isPixelFont
 * @property {Map<string, number>} widths
 * @property {Map<string, Box & {width: number}>} boxes
 */

/** A text with effects, composed so that it fades and turns as one picture. x and y are the start of its baseline in the canvas. */
/** @typedef {{canvas: HTMLCanvasElement, x: number, y: number, width: number}} Label */

const MAX_EFFECT_SIZE = 128;
const MAX_LABEL_SIDE = 8192;
const MAX_CACHED_PIXELS = 8 << 20;
const MAX_CACHED_FONTS = 200;
const MAX_CACHED_BOXES = 500;
/** How far above the baseline a gradient starts, in ems. */
const GRADIENT_HEIGHT = 0.4;

/** @param {Style} style */
export const hasEffects = (style) => Object.entries(style).some(([key, value]) => key !== "clip" && value);

/** Returns a text's stroke, and its shadow's x and y, in device pixels. @type {(style: Style, scale: number) => number[]} */
const effectSizes = (style, scale) => [Math.max(style.stroke, 0), ...(style.shadow ?? [0, 0])].map(
  (v) => Math.round(Math.min(Math.max(v, -MAX_EFFECT_SIZE), MAX_EFFECT_SIZE)) * scale,
);

/** Returns the share of a text's width that lies left of its x. @param {Shape} shape */
export const alignShare = ({ align }) => (align === "center" ? 0.5 : Number(align === "right"));

export class TextPainter {
  #context;
  /** @type {Stage | undefined} */
  #stage;
  /** The stage's fonts by font-style, at one scale. @type {Map<string, Font>} */
  #fonts = new Map();
  #scale = 0;
  /** The CSS of the context's font, or empty if it is unknown. */
  #contextFont = "";
  /** @type {Map<string, Label>} */
  #labels = new Map();
  #labelPixels = 0;

  /** @param {CanvasRenderingContext2D} context */
  constructor(context) {
    this.#context = context;
  }

  /** Notes that the context's font may have changed. @param {Stage} [stage] */
  reset(stage = this.#stage) {
    if (stage !== this.#stage) this.#fonts.clear();
    this.#stage = stage;
    this.#contextFont = "";
  }

  /** Returns the size of a text in the stage's pixels, and how much of it lies above its y. @type {(shape: Shape, scale: number) => {width: number, height: number, above: number}} */
  measure(shape, scale) {
    const font = this.#font(shape["font-style"], scale);
    const { width, fontBoundingBoxDescent } = this.#measureText(shape.content, font);
    return { width: width / scale, height: (font.ascent + fontBoundingBoxDescent) / scale, above: (font.ascent - font.baseline) / scale };
  }

  /** Returns a box that holds all that `paint` touches, in device pixels from the text's x and y. @type {(shape: Shape, scale: number) => Box} */
  bounds(shape, scale) {
    const font = this.#font(shape["font-style"], scale);
    const ink = this.#inkBox(shape.content, font);
    const [stroke, shadowX, shadowY] = shape.style ? effectSizes(shape.style, scale) : [0, 0, 0];
    const margin = stroke + Math.max(Math.abs(shadowX), Math.abs(shadowY)) + font.size / 8;
    const start = -ink.width * alignShare(shape);
    const [left, right] = [start + ink.left - margin, start + ink.right + margin];
    const [top, bottom] = [font.baseline + ink.top - margin, font.baseline + ink.bottom + margin];
    if (!shape.style?.angle) return { left, top, right, bottom };
    const radius = Math.hypot(Math.max(-left, right), Math.max(-top, bottom));
    return { left: -radius, top: -radius, right: radius, bottom: radius };
  }

  /** @type {(content: string, font: Font) => Box & {width: number}} */
  #inkBox(content, font) {
    let box = font.boxes.get(content);
    if (!box) {
      if (font.boxes.size > MAX_CACHED_BOXES) font.boxes.clear();
      const scaleX = this.#widthCorrection(content, font);
      this.#context.textAlign = "left";
      const metrics = this.#measureText(content, font);
      box = {
        width: metrics.width * scaleX,
        left: -metrics.actualBoundingBoxLeft * scaleX, right: metrics.actualBoundingBoxRight * scaleX,
        top: -metrics.actualBoundingBoxAscent, bottom: metrics.actualBoundingBoxDescent,
      };
      font.boxes.set(content, box);
    }
    return box;
  }

  /** Paints a text at a device pixel, in the context's colour. @type {(shape: Shape, x: number, y: number, scale: number) => void} */
  paint(shape, x, y, scale) {
    const context = this.#context;
    const { content, align = "left", style } = shape;
    const font = this.#font(shape["font-style"], scale);
    if (style && hasEffects(style)) {
      const label = this.#label(shape, style, font);
      const smoothing = context.imageSmoothingEnabled;
      context.translate(x, y);
      context.rotate(-(style.angle ?? 0));
      context.imageSmoothingEnabled = true;
      context.drawImage(label.canvas, -label.x - Math.round(label.width * alignShare(shape)), font.baseline - label.y);
      context.imageSmoothingEnabled = smoothing;
      context.resetTransform();
      return;
    }
    if (align !== context.textAlign) context.textAlign = align;
    const scaleX = this.#widthCorrection(content, font);
    this.#use(font);
    if (scaleX !== 1) context.setTransform(scaleX, 0, 0, 1, x * (1 - scaleX), 0);
    context.fillText(content, x, y + font.baseline);
    if (scaleX !== 1) context.resetTransform();
  }

  /** @type {(shape: Shape, style: Style, font: Font) => Label} */
  #label(shape, style, font) {
    const key = JSON.stringify([shape.content, shape.color, font.css, { ...style, angle: 0, clip: 0 }]);
    let label = this.#labels.get(key);
    if (!label) {
      if (this.#labelPixels > MAX_CACHED_PIXELS) {
        this.#labels.clear();
        this.#labelPixels = 0;
      }
      label = this.#compose(shape, style, font);
      this.#labels.set(key, label);
      this.#labelPixels += label.canvas.width * label.canvas.height + 10_000; // so that their number is limited too
    }
    return label;
  }

  /** @type {(shape: Shape, style: Style, font: Font) => Label} */
  #compose({ content, color }, style, font) {
    const { scale, css, size } = font;
    const [stroke, shadowX, shadowY] = effectSizes(style, scale);
    const scaleX = this.#widthCorrection(content, font);
    const width = this.#measureText(content, font).width * scaleX;
    const margin = Math.ceil(size / 2 + stroke + Math.max(Math.abs(shadowX), Math.abs(shadowY)));
    const y = margin + Math.ceil(size);
    const canvas = Object.assign(document.createElement("canvas"), { width: Math.min(width + 2 * margin + 1, MAX_LABEL_SIDE), height: Math.min(y + margin + 1, MAX_LABEL_SIDE) });
    const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    Object.assign(context, { font: css, fontKerning: "none", lineJoin: "round", lineWidth: 2 * stroke });
    context.setTransform(scaleX, 0, 0, 1, margin, y);
    /** @type {(paint: string, dx: number, dy: number) => void} */
    const silhouette = (paint, dx, dy) => {
      context.fillStyle = context.strokeStyle = paint.slice(0, 7);
      if (stroke) context.strokeText(content, dx, dy);
      context.fillText(content, dx, dy);
    };
    if (style.shadow_color) silhouette(style.shadow_color, shadowX, shadowY);
    if (stroke) silhouette(style.stroke_color ?? "#000000", 0, 0);
    context.fillStyle = color.slice(0, 7);
    if (color.slice(7) === "00") {
      context.globalCompositeOperation = "destination-out"; // the letters are holes
    } else if (style.gradient) {
      const fill = context.createLinearGradient(0, -GRADIENT_HEIGHT * size, 0, 0);
      fill.addColorStop(0, color.slice(0, 7));
      fill.addColorStop(1, style.gradient.slice(0, 7));
      context.fillStyle = fill;
    }
    context.fillText(content, 0, 0);
    return { canvas, x: margin, y, width };
  }

  /**
   * @param {string} style As the host writes it: "italic 24px Family BOLD", perhaps without the first or last word.
   * @param {number} scale
   */
  #font(style, scale) {
    if (scale !== this.#scale || this.#fonts.size > MAX_CACHED_FONTS) this.#fonts.clear();
    this.#scale = scale;
    const known = this.#fonts.get(style);
    if (known) return known;
    const [, italic = "", pixels, family, bold] = /^(italic )?(\d+)px (.*?)( BOLD)?$/s.exec(style) ?? [];
    const size = Number(pixels) * scale;
    const own = this.#stage?.fonts?.find(({ font_id }) => font_id === family);
    // The family may be missing on this device, so add a similar generic one.
    const fallback = /mono|consolas|courier|menlo/i.test(family) ? "monospace" : /serif|times|roman/i.test(family) ? "serif" : "Arial, sans-serif";
    const css = own ? `${size}px "${fontFamily(own.file_path)}", Arial, sans-serif` : `${italic}${bold ? "bold " : ""}${size}px "${CSS.escape(family)}", ${fallback}`;
    /** @type {Font} */
    const font = { css, size, scale, ascent: 0, baseline: 0, isPixelFont: style.includes("px Playfield"), widths: new Map(), boxes: new Map() };
    font.ascent = this.#measureText("", font).fontBoundingBoxAscent;
    font.baseline = own ? 0 : Math.round(font.ascent);
    this.#fonts.set(style, font);
    return font;
  }

  /** @param {Font} font */
  #use({ css }) {
    if (css !== this.#contextFont) this.#context.font = this.#contextFont = css;
  }

  /** @type {(content: string, font: Font) => TextMetrics} */
  #measureText(content, font) {
    this.#use(font);
    return this.#context.measureText(content);
  }

  /**
   * pygame rounds each character's advance to whole stage pixels. Returns the
   * horizontal scale that gives a text the same width here.
   * @type {(content: string, font: Font) => number}
   */
  #widthCorrection(content, font) {
    if (font.isPixelFont) return 1;
    let natural = 0;
    let rounded = 0;
    for (const letter of content.slice(0, 200)) {
      const width = font.widths.get(letter) ?? this.#measureText(letter, font).width;
      font.widths.set(letter, width);
      natural += width / font.scale;
      rounded += Math.round(width / font.scale);
    }
    return natural > 0 ? rounded / natural : 1;
  }
}
