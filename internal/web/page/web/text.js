// Paints text objects, by the rules in docs/scenes.md.

import { fontFamily } from "./assets.js";

/** @import {Shape, Stage, Style} from "./types.js" */

/** A text with effects, composed so that it fades and turns as one picture. x and y are the start of its baseline in the canvas. */
/** @typedef {{canvas: HTMLCanvasElement, x: number, y: number, width: number}} Label */

const MAX_EFFECT_SIZE = 128;
const MAX_LABEL_SIDE = 8192;
const MAX_CACHED_PIXELS = 8 << 20;
/** How far above the baseline a gradient starts, in ems. */
const GRADIENT_HEIGHT = 0.4;

/** @param {Style} style */
const hasEffects = (style) => Object.entries(style).some(([key, value]) => key !== "clip" && value);

/** Returns the share of a text's width that lies left of its x. @param {Shape} shape */
export const alignShare = ({ align }) => (align === "center" ? 0.5 : Number(align === "right"));

export class TextPainter {
  #context;
  /** @type {Stage | undefined} */
  #stage;
  /** The font-style and the scale that the context's font was set for. */
  #current = { style: "", scale: 0, css: "", size: 0, baseline: 0 };
  /** The current font's ascent, and the cached widths of its characters. @type {{ascent: number, widths: Map<string, number>}} */
  #metrics = { ascent: 0, widths: new Map() };
  /** @type {Map<string, {ascent: number, widths: Map<string, number>}>} */
  #metricsByFont = new Map();
  /** @type {Map<string, Label>} */
  #labels = new Map();
  #labelPixels = 0;

  /** @param {CanvasRenderingContext2D} context */
  constructor(context) {
    this.#context = context;
  }

  /** Notes that the context's font may have changed. @param {Stage} [stage] */
  reset(stage = this.#stage) {
    this.#stage = stage;
    this.#current.style = "";
  }

  /** Returns the size of a text in the stage's pixels, and how much of it lies above its y. @type {(shape: Shape, scale: number) => {width: number, height: number, above: number}} */
  measure(shape, scale) {
    this.#setFont(shape["font-style"], scale);
    const { width, fontBoundingBoxDescent } = this.#context.measureText(shape.content);
    const { ascent } = this.#metrics;
    return { width: width / scale, height: (ascent + fontBoundingBoxDescent) / scale, above: (ascent - this.#current.baseline) / scale };
  }

  /** Paints a text at a device pixel, in the context's colour. @type {(shape: Shape, x: number, y: number, scale: number) => void} */
  paint(shape, x, y, scale) {
    const context = this.#context;
    const { content, align = "left", style } = shape;
    this.#setFont(shape["font-style"], scale);
    if (style && hasEffects(style)) {
      const label = this.#label(shape, style);
      const smoothing = context.imageSmoothingEnabled;
      context.translate(x, y);
      context.rotate(-(style.angle ?? 0));
      context.imageSmoothingEnabled = true;
      context.drawImage(label.canvas, -label.x - Math.round(label.width * alignShare(shape)), this.#current.baseline - label.y);
      context.imageSmoothingEnabled = smoothing;
      context.resetTransform();
      return;
    }
    if (align !== context.textAlign) context.textAlign = align;
    const scaleX = this.#widthCorrection(content);
    if (scaleX !== 1) context.setTransform(scaleX, 0, 0, 1, x * (1 - scaleX), 0);
    context.fillText(content, x, y + this.#current.baseline);
    if (scaleX !== 1) context.resetTransform();
  }

  /** @type {(shape: Shape, style: Style) => Label} */
  #label(shape, style) {
    const key = JSON.stringify([shape.content, shape.color, this.#current.css, { ...style, angle: 0, clip: 0 }]);
    let label = this.#labels.get(key);
    if (!label) {
      if (this.#labelPixels > MAX_CACHED_PIXELS) {
        this.#labels.clear();
        this.#labelPixels = 0;
      }
      label = this.#compose(shape, style);
      this.#labels.set(key, label);
      this.#labelPixels += label.canvas.width * label.canvas.height + 10_000; // so that their number is limited too
    }
    return label;
  }

  /** @type {(shape: Shape, style: Style) => Label} */
  #compose({ content, color }, style) {
    const { scale, css, size } = this.#current;
    const [stroke, shadowX, shadowY] = [Math.max(style.stroke, 0), ...(style.shadow ?? [0, 0])].map(
      (v) => Math.round(Math.min(Math.max(v, -MAX_EFFECT_SIZE), MAX_EFFECT_SIZE)) * scale,
    );
    const scaleX = this.#widthCorrection(content);
    const width = this.#context.measureText(content).width * scaleX;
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
  #setFont(style, scale) {
    if (style === this.#current.style && scale === this.#current.scale) return;
    const [, italic = "", pixels, family, bold] = /^(italic )?(\d+)px (.*?)( BOLD)?$/s.exec(style) ?? [];
    const size = Number(pixels) * scale;
    const own = this.#stage?.fonts?.find(({ font_id }) => font_id === family);
    // The family may be missing on this device, so add a similar generic one.
    const fallback = /mono|consolas|courier|menlo/i.test(family) ? "monospace" : /serif|times|roman/i.test(family) ? "serif" : "Arial, sans-serif";
    const css = own ? `${size}px "${fontFamily(own.file_path)}", Arial, sans-serif` : `${italic}${bold ? "bold " : ""}${size}px "${CSS.escape(family)}", ${fallback}`;
    this.#context.font = css;
    if (this.#metricsByFont.size > 200) this.#metricsByFont.clear();
    this.#metrics = this.#metricsByFont.get(css) ?? { ascent: this.#context.measureText("").fontBoundingBoxAscent, widths: new Map() };
    this.#metricsByFont.set(css, this.#metrics);
    this.#current = { style, scale, css, size, baseline: own ? 0 : Math.round(this.#metrics.ascent) };
  }

  /**
   * pygame rounds each character's advance to whole stage pixels. Returns the
   * horizontal scale that gives a text the same width here.
   * @param {string} content
   */
  #widthCorrection(content) {
    if (this.#current.style.includes("px Playfield")) return 1;
    const { widths } = this.#metrics;
    let natural = 0;
    let rounded = 0;
    for (const letter of content.slice(0, 200)) {
      const width = widths.get(letter) ?? this.#context.measureText(letter).width;
      widths.set(letter, width);
      natural += width / this.#current.scale;
      rounded += Math.round(width / this.#current.scale);
    }
    return natural > 0 ? rounded / natural : 1;
  }
}
