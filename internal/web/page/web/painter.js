// Paints scenes on a canvas. Positions are first converted to whole stage
// pixels, by the rules in docs/scenes.md, and only then scaled to the device.

import { bitmapOf } from "./bitmaps.js";
import { damagedBoxes, intersects } from "./damage.js";
import { isPixelText, PixelText } from "./pixelart.js";
import { TextPainter } from "./text.js";
import { isCacheable, TileCache } from "./tilecache.js";

/** @import {Box} from "./damage.js" */
/** @import {Frame, Point, Shape, Stage, Style} from "./types.js" */

/**
 * With `clip`, panning and zooming out show only what was on the stage, and nothing of the world around it.
 * @typedef {{panX: number, panY: number, zoom: number, toggles: boolean, clip: boolean}} Camera
 */

/** How a layer's coordinates become the stage's: p * zoom + offset. */
/** @typedef {{x: number, y: number, zoom: number, fixed: boolean}} LayerTransform */

/** @typedef {ImageBitmap | HTMLCanvasElement} Picture */

const FIXED = { x: 0, y: 0, zoom: 1, fixed: true };
const FLIP_X = 1 << 15;
const FLIP_Y = 1 << 14;
const FLIPS = FLIP_X | FLIP_Y;
/** The thickness of an "aapolygon". */
const OUTLINE_WIDTH = 5;
const MAX_TILE_CACHES = 8;

/** Rounds halves away from zero. @param {number} v */
const round = (v) => Math.sign(v) * Math.round(Math.abs(v));

/**
 * Returns the layers to paint, in order, each with its placement.
 * @param {Stage} stage
 * @param {Frame} frame
 * @param {Camera} camera
 * @returns {[Shape[], LayerTransform][]}
 */
export function layers({ scene, background }, frame, { panX, panY, zoom, toggles }) {
  const [biasX, biasY] = frame.game_sys_info.view_center_coordinate ?? [scene.bias_x, scene.bias_y];
  const moved = {
    x: (biasX + panX) * zoom + (scene.width / 2) * (1 - zoom),
    y: (biasY + panY) * zoom + (scene.height / 2) * (1 - zoom),
    zoom,
    fixed: false,
  };
  return [
    [background, moved],
    [frame.background, moved],
    [frame.object_list, moved],
    [toggles ? frame.toggle : [], FIXED],
    [toggles ? frame.toggle_with_bias : [], moved],
    [frame.foreground, FIXED],
  ];
}

/**
 * Returns the box outside which the layers that follow the camera are not painted, or null if there is none.
 * @param {Stage} stage
 * @param {Camera} camera
 */
export function clipBox({ scene: { width, height } }, { panX, panY, zoom, clip }) {
  if (!clip || (!panX && !panY && zoom === 1)) return null;
  const left = panX * zoom + (width / 2) * (1 - zoom);
  const top = panY * zoom + (height / 2) * (1 - zoom);
  return { left, top, right: left + width * zoom, bottom: top + height * zoom };
}

/**
 * Returns an image's position and size, and the size of its bounding box after rotation.
 * @param {Shape} shape
 * @param {LayerTransform} transform
 */
export function imageBox(shape, transform) {
  const width = Math.trunc(shape.width * transform.zoom);
  const height = Math.trunc(shape.height * transform.zoom);
  const cos = Math.abs(Math.cos(shape.angle));
  const sin = Math.abs(Math.sin(shape.angle));
  const boxWidth = Math.trunc(width * cos + height * sin + 1e-9);
  const boxHeight = Math.trunc(width * sin + height * cos + 1e-9);
  const x = round(shape.x * transform.zoom + transform.x - (shape.centered ? boxWidth / 2 : 0));
  const y = round(shape.y * transform.zoom + transform.y - (shape.centered ? boxHeight / 2 : 0));
  return { x, y, width, height, boxWidth, boxHeight };
}

/** Returns a point in whole pixels of the stage. @type {(transform: LayerTransform, x: number, y: number) => Point} */
const toStagePoint = (transform, x, y) => ({ x: Math.trunc(x * transform.zoom + transform.x), y: Math.trunc(y * transform.zoom + transform.y) });

/** @type {(image: Picture, region: number[]) => boolean} */
const containsRegion = (image, [x, y, width, height]) => Math.min(x, y, width - 1, height - 1, image.width - x - width, image.height - y - height) >= 0;

/** @type {(context: CanvasRenderingContext2D, image: Picture, source: number[], left: number, top: number, right: number, bottom: number, flips: number) => void} */
function drawRegion(context, image, source, left, top, right, bottom, flips) {
  if (flips) {
    const [acrossX, acrossY] = [flips & FLIP_X, flips & FLIP_Y];
    context.setTransform(acrossX ? -1 : 1, 0, 0, acrossY ? -1 : 1, acrossX ? left + right : 0, acrossY ? top + bottom : 0);
  }
  context.drawImage(image, source[0], source[1], source[2], source[3], left, top, right - left, bottom - top);
  if (flips) context.resetTransform();
}

/**
 * Returns the box of a shape other than a text in stage pixels, apart from rounding.
 * @type {(shape: Shape, transform: LayerTransform) => Box}
 */
function stageBounds(shape, transform) {
  /** @type {(x1: number, y1: number, x2: number, y2: number, margin?: number) => Box} */
  const between = (x1, y1, x2, y2, margin = 0) => ({
    left: (Math.min(x1, x2) - margin) * transform.zoom + transform.x,
    top: (Math.min(y1, y2) - margin) * transform.zoom + transform.y,
    right: (Math.max(x1, x2) + margin) * transform.zoom + transform.x,
    bottom: (Math.max(y1, y2) + margin) * transform.zoom + transform.y,
  });
  const { x, y, width, height, points } = shape;
  switch (shape.type) {
    case "rect":
      return between(x, y, x + width, y + height);
    case "disc":
      return between(x, y, x, y, shape.radius);
    case "line":
      return between(shape.x1, shape.y1, shape.x2, shape.y2, width);
    case "tiles":
      return between(x, y, x + width * shape.columns, y + height * Math.ceil(shape.cells.length / shape.columns));
    case "image": {
      const box = imageBox(shape, transform);
      return { left: box.x, top: box.y, right: box.x + box.boxWidth, bottom: box.y + box.boxHeight };
    }
    case "polygon":
    case "aapolygon": {
      /** @type {(pick: (a: number, b: number) => number, axis: "x" | "y") => number} */
      const extreme = (pick, axis) => points.reduce((found, point) => pick(found, point[axis]), points[0]?.[axis] ?? 0);
      const margin = Math.max(shape.style?.stroke ?? 0, OUTLINE_WIDTH);
      return between(extreme(Math.min, "x"), extreme(Math.min, "y"), extreme(Math.max, "x"), extreme(Math.max, "y"), margin);
    }
    default:
      return between(0, 0, 0, 0);
  }
}

/** Whether two frames have the same images of their own. @type {(a: Frame, b: Frame) => boolean} */
const sameBitmaps = (a, b) => [...(a.bitmaps ?? []), ...(b.bitmaps ?? [])].every(({ image_id }) => bitmapOf(a, image_id) === bitmapOf(b, image_id));

/** It must be the only one to draw on its canvas, since it paints only what has changed. */
export class Painter {
  /** @type {Map<string, ImageBitmap>} */
  images = new Map();
  #context;
  #width = 0;
  #height = 0;
  #scale = 1;
  #alpha = 1;
  #color = "";
  #smoothing = true;
  #text;
  #pixelText;
  /** Whether pixel art is being painted at its own size. */
  #onPixelGrid = false;
  /** The frame's first matrices of tiles, if it is on the pixel grid. Each has the cache of the same index. @type {Shape[]} */
  #cachedTiles = [];
  /** @type {TileCache[]} */
  #tileCaches = [];
  /** @type {Frame | undefined} */
  #frame;
  /** What the canvas shows, if a frame may be painted over it. @type {{stage: Stage, frame: Frame, images: unknown, layers: [Shape[], LayerTransform][]} | null} */
  #shown = null;

  /** @param {HTMLCanvasElement} canvas */
  constructor(canvas) {
    this.#context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d", { alpha: false }));
    this.#text = new TextPainter(this.#context);
    this.#pixelText = new PixelText(this.#context);
    // A reset of the GPU empties this canvas and those that serve as caches.
    canvas.addEventListener("contextrestored", () => {
      this.#shown = null;
      this.#text = new TextPainter(this.#context);
      this.#pixelText = new PixelText(this.#context);
      this.#tileCaches = [];
    });
  }

  /**
   * Brings the canvas, which has the stage's proportions, up to a frame.
   * @param {Stage} stage
   * @param {Frame} frame
   * @param {Camera} camera
   */
  paint(stage, frame, camera) {
    const context = this.#context;
    const { width, height } = context.canvas;
    if (width !== this.#width || height !== this.#height) this.#shown = null;
    this.#width = width;
    this.#height = height;
    this.#scale = Math.max(width / stage.scene.width, height / stage.scene.height);
    this.#onPixelGrid = Boolean(stage.scene.pixel_art) && this.#scale === 1 && camera.zoom === 1;
    this.#frame = frame;
    context.fontKerning = "none";
    context.globalAlpha = 1;
    this.#readState(stage);

    const all = layers(stage, frame, camera);
    const clip = clipBox(stage, camera);
    const tiles = this.#onPixelGrid ? all.flatMap(([shapes]) => shapes.filter((shape) => shape.type === "tiles" && isCacheable(shape))) : [];
    this.#cachedTiles = tiles.slice(0, MAX_TILE_CACHES);
    const damage = clip ? null : this.#damage(stage, frame, all);
    this.#shown = clip ? null : { stage, frame, images: this.images, layers: all };
    if (damage) {
      this.#repair(damage, stage, all);
      return;
    }
    this.#clear(stage);
    for (const [shapes, at] of all) {
      if (clip && !at.fixed) this.#clippedShapes(shapes, at, clip);
      else for (const shape of shapes) this.#shape(shape, at);
    }
  }

  /** @param {Stage} stage */
  #clear(stage) {
    this.#setColor(stage.scene.color.slice(0, 7));
    this.#context.fillRect(0, 0, this.#width, this.#height);
  }

  /**
   * Returns the parts of the canvas that a frame changes, or null if all of it is to be painted.
   * @type {(stage: Stage, frame: Frame, all: [Shape[], LayerTransform][]) => Box[] | null}
   */
  #damage(stage, frame, all) {
    const shown = this.#shown;
    if (shown?.stage !== stage || shown.images !== this.images || !sameBitmaps(shown.frame, frame)) return null;
    return damagedBoxes(shown.layers, all, (shape, at) => this.#bounds(shape, at), this.#width, this.#height);
  }

  /** Paints again all that reaches into some boxes. @type {(boxes: Box[], stage: Stage, all: [Shape[], LayerTransform][]) => void} */
  #repair(boxes, stage, all) {
    if (!boxes.length) return;
    const placed = all.flatMap(([shapes, at]) => shapes.map((shape) => ({ shape, at, bounds: this.#bounds(shape, at) })));
    for (const box of boxes) {
      this.#clipTo(box.left, box.top, box.right, box.bottom);
      this.#clear(stage);
      for (const { shape, at, bounds } of placed) if (intersects(bounds, box)) this.#shape(shape, at);
      this.#restore();
    }
  }

  /** Returns a box that holds all that a shape touches, in device pixels. @type {(shape: Shape, transform: LayerTransform) => Box} */
  #bounds(shape, transform) {
    const scale = this.#scale;
    const slack = 2 * scale + 2; // for rounding to both kinds of pixel, and for smoothed edges
    if (shape.type === "text") {
      const { left, top, right, bottom } = this.#text.bounds(shape, scale);
      const [x, y] = [(shape.x * transform.zoom + transform.x) * scale, (shape.y * transform.zoom + transform.y) * scale];
      return { left: x + left - slack, top: y + top - slack, right: x + right + slack, bottom: y + bottom + slack };
    }
    const { left, top, right, bottom } = stageBounds(shape, transform);
    return { left: left * scale - slack, top: top * scale - slack, right: right * scale + slack, bottom: bottom * scale + slack };
  }

  /** Returns the size of a text in the stage's pixels. @param {Shape} shape */
  measure(shape) {
    return this.#text.measure(shape, this.#scale);
  }

  /**
   * Zooms the layer as one picture. Rounding each object's zoomed size, as MLGame does, would open seams between them.
   * @type {(shapes: Shape[], transform: LayerTransform, box: {left: number, top: number, right: number, bottom: number}) => void}
   */
  #clippedShapes(shapes, { x, y, zoom }, box) {
    const [left, top, right, bottom] = [box.left, box.top, box.right, box.bottom].map((v) => this.#snap(Math.round(v / zoom) * zoom));
    this.#clipTo(left, top, right, bottom);
    const scale = this.#scale;
    this.#scale *= zoom;
    const transform = { x: Math.round(x / zoom), y: Math.round(y / zoom), zoom: 1, fixed: false };
    for (const shape of shapes) this.#shape(shape, transform);
    this.#scale = scale;
    this.#restore();
  }

  /** Limits painting to a box of device pixels, until #restore. @type {(left: number, top: number, right: number, bottom: number) => void} */
  #clipTo(left, top, right, bottom) {
    const context = this.#context;
    context.save();
    context.beginPath();
    context.rect(left, top, right - left, bottom - top);
    context.clip();
  }

  #restore() {
    this.#context.restore();
    this.#readState();
  }

  /** Renews what is cached of the context's state. @param {Stage} [stage] */
  #readState(stage) {
    this.#color = "";
    this.#alpha = this.#context.globalAlpha;
    this.#smoothing = this.#context.imageSmoothingEnabled;
    this.#text.reset(stage);
  }

  /** @type {(shape: Shape, transform: LayerTransform) => void} */
  #shape(shape, transform) {
    if (!shape.style?.clip) {
      this.#unclippedShape(shape, transform);
      return;
    }
    const [x, y, width, height] = shape.style.clip;
    const [from, to] = [toStagePoint(transform, x, y), toStagePoint(transform, x + width, y + height)];
    if (to.x <= from.x || to.y <= from.y) return;
    this.#clipTo(this.#snap(from.x), this.#snap(from.y), this.#snap(to.x), this.#snap(to.y));
    this.#unclippedShape(shape, transform);
    this.#restore();
  }

  /**
   * @param {Shape} shape
   * @param {LayerTransform} transform
   */
  #unclippedShape(shape, transform) {
    const { trunc } = Math;
    const x = shape.x * transform.zoom + transform.x;
    const y = shape.y * transform.zoom + transform.y;
    const alpha = 1 - (shape.fade ?? 0);
    if (alpha !== this.#alpha) this.#context.globalAlpha = this.#alpha = alpha;
    if (shape.points?.length < 3) return;
    if (shape.color) this.#setColor(shape.type === "rect" || shape.type === "disc" ? shape.color : shape.color.slice(0, 7));
    const { style } = shape;
    const stroke = style && style.stroke > 0 ? Math.max(trunc(style.stroke * transform.zoom), 1) : 0;
    switch (shape.type) {
      case "rect":
        if (style) this.#styledRect(trunc(x), trunc(y), trunc(shape.width * transform.zoom), trunc(shape.height * transform.zoom), stroke, style);
        else this.#rect(trunc(x), trunc(y), trunc(shape.width * transform.zoom), trunc(shape.height * transform.zoom));
        break;
      case "disc":
        this.#circle(x, y, shape.radius * transform.zoom, stroke);
        break;
      case "line":
        this.#line(toStagePoint(transform, shape.x1, shape.y1), toStagePoint(transform, shape.x2, shape.y2), trunc(shape.width * transform.zoom));
        break;
      case "polygon":
        if (stroke) this.#outline(shape.points.map((p) => toStagePoint(transform, p.x, p.y)), stroke);
        else this.#polygon(shape.points.map((p) => toStagePoint(transform, p.x + Number(transform.fixed), p.y)));
        break;
      case "aapolygon":
        if (!transform.fixed) this.#outline(shape.points.map((p) => toStagePoint(transform, p.x, p.y)), Math.max(trunc(OUTLINE_WIDTH * transform.zoom), 1));
        break;
      case "image":
        this.#image(shape, transform);
        break;
      case "tiles":
        this.#tiles(shape, x, y, transform.zoom);
        break;
      case "text":
        if (this.#onPixelGrid && isPixelText(shape)) this.#pixelText.paint(shape, this.#snap(round(x)), this.#snap(round(y)));
        else this.#text.paint(shape, this.#snap(round(x)), this.#snap(round(y)), this.#scale);
        break;
    }
  }

  /** @param {string} color */
  #setColor(color) {
    if (color !== this.#color) this.#context.fillStyle = this.#color = color;
  }

  /** Converts a stage coordinate to a whole device pixel, so that adjacent shapes leave no seam. @param {number} v */
  #snap(v) {
    return Math.round(Math.min(Math.max(v * this.#scale, -1e6), 1e6));
  }

  /** @type {(x: number, y: number, width: number, height: number) => void} */
  #rect(x, y, width, height) {
    if (width <= 0 || height <= 0) return;
    const left = this.#snap(x);
    const top = this.#snap(y);
    this.#context.fillRect(left, top, Math.max(this.#snap(x + width) - left, 1), Math.max(this.#snap(y + height) - top, 1));
  }

  /** @type {(x: number, y: number, width: number, height: number, stroke: number, style: Style) => void} */
  #styledRect(x, y, width, height, stroke, { gradient }) {
    if (stroke && 2 * stroke < Math.min(width, height)) {
      for (const top of [y, y + height - stroke]) this.#rect(x, top, width, stroke);
      for (const left of [x, x + width - stroke]) this.#rect(left, y + stroke, stroke, height - 2 * stroke);
      return;
    }
    if (gradient && !stroke) {
      const fill = this.#context.createLinearGradient(0, this.#snap(y), 0, this.#snap(y + height));
      fill.addColorStop(0, this.#color);
      fill.addColorStop(1, gradient);
      this.#context.fillStyle = fill;
      this.#color = "";
    }
    this.#rect(x, y, width, height);
  }

  /** @type {(x: number, y: number, radius: number, stroke: number) => void} */
  #circle(x, y, radius, stroke) {
    if (radius <= 0) return;
    this.#context.beginPath();
    this.#context.arc(x * this.#scale, y * this.#scale, radius * this.#scale, 0, 2 * Math.PI);
    if (stroke && stroke < radius) this.#context.arc(x * this.#scale, y * this.#scale, (radius - stroke) * this.#scale, 2 * Math.PI, 0, true);
    this.#context.fill();
  }

  /** @type {(points: Point[], dx: number, dy: number) => void} */
  #addPath(points, dx, dy) {
    this.#context.moveTo((points[0].x + dx) * this.#scale, (points[0].y + dy) * this.#scale);
    for (const { x, y } of points.slice(1)) this.#context.lineTo((x + dx) * this.#scale, (y + dy) * this.#scale);
    this.#context.closePath();
  }

  /** @type {(a: Point, b: Point, width: number) => void} */
  #line(a, b, width) {
    if (width < 1) return;
    const before = Math.floor((width - 1) / 2);
    if (a.x === b.x) {
      this.#rect(a.x - before, Math.min(a.y, b.y), width, Math.abs(b.y - a.y) + 1);
    } else if (a.y === b.y) {
      this.#rect(Math.min(a.x, b.x), a.y - before, Math.abs(b.x - a.x) + 1, width);
    } else {
      this.#context.beginPath();
      this.#addLine(a, b, width);
      this.#context.fill();
    }
  }

  /**
   * Adds a line to the path, clockwise. As in pygame, its width is measured along the x or y axis, not perpendicular to it.
   * @type {(a: Point, b: Point, width: number) => void}
   */
  #addLine(a, b, width) {
    const before = Math.floor((width - 1) / 2);
    const steep = Math.abs(b.x - a.x) <= Math.abs(b.y - a.y);
    if (steep ? a.y > b.y : a.x > b.x) [a, b] = [b, a];
    // From the outer edge of the first pixel to that of the last.
    const halfSlope = (steep ? (b.x - a.x) / (b.y - a.y || 1) : (b.y - a.y) / (b.x - a.x)) / 2;
    const corners = steep
      ? [[a.x - halfSlope, a.y], [a.x - halfSlope + width, a.y], [b.x + halfSlope + width, b.y + 1], [b.x + halfSlope, b.y + 1]]
      : [[a.x, a.y - halfSlope], [b.x + 1, b.y + halfSlope], [b.x + 1, b.y + halfSlope + width], [a.x, a.y - halfSlope + width]];
    this.#addPath(corners.map(([x, y]) => ({ x, y })), steep ? -before : 0, steep ? 0 : -before);
  }

  /** Fills the edges as one path, so that translucent ones are no darker where they meet. @type {(points: Point[], width: number) => void} */
  #outline(points, width) {
    this.#context.beginPath();
    points.forEach((point, i) => this.#addLine(point, points[(i + 1) % points.length], width));
    this.#context.fill();
  }

  /** Fills a polygon, including the pixels of its boundary. @param {Point[]} points */
  #polygon(points) {
    const context = this.#context;
    context.beginPath();
    this.#addPath(points, 0.5, 0.5);
    context.fill("evenodd");
    if (this.#alpha < 1) return; // a stroke would blend twice where it overlaps the fill
    context.strokeStyle = this.#color;
    context.lineWidth = this.#scale;
    context.miterLimit = 1.5;
    context.stroke();
  }

  /**
   * @param {Shape} shape
   * @param {LayerTransform} transform
   */
  #image(shape, transform) {
    const { x, y, width, height, boxWidth, boxHeight } = imageBox(shape, transform);
    const image = bitmapOf(this.#frame, shape.image_id) ?? this.images.get(shape.image_id);
    if (width <= 0 || height <= 0) return;
    const source = shape.source ?? [0, 0, image?.width ?? 0, image?.height ?? 0];
    if (!image || !containsRegion(image, source)) {
      this.#setColor("#FF00FF");
      this.#rect(x, y, boxWidth, boxHeight);
      return;
    }
    const flips = (shape.flip_x ? FLIP_X : 0) | (shape.flip_y ? FLIP_Y : 0);
    if (!shape.angle) {
      this.#blit(image, source, x, y, x + width, y + height, flips);
      return;
    }
    const context = this.#context;
    context.translate((x + boxWidth / 2) * this.#scale, (y + boxHeight / 2) * this.#scale);
    context.rotate(-shape.angle);
    context.scale(shape.flip_x ? -this.#scale : this.#scale, shape.flip_y ? -this.#scale : this.#scale);
    this.#smoothIfShrunk(source[2], width * this.#scale);
    context.drawImage(image, source[0], source[1], source[2], source[3], -width / 2, -height / 2, width, height);
    context.resetTransform();
  }

  /** A small canvas would otherwise drop whole rows of pixel art. @type {(sourceWidth: number, drawnWidth: number) => void} */
  #smoothIfShrunk(sourceWidth, drawnWidth) {
    const smoothing = this.#scale < 1 && drawnWidth < sourceWidth;
    if (smoothing !== this.#smoothing) this.#context.imageSmoothingEnabled = this.#smoothing = smoothing;
  }

  /** @type {(image: Picture, source: number[], x1: number, y1: number, x2: number, y2: number, flips: number) => void} */
  #blit(image, source, x1, y1, x2, y2, flips) {
    const left = this.#snap(x1);
    const top = this.#snap(y1);
    const right = this.#snap(x2);
    const bottom = this.#snap(y2);
    if (right <= 0 || bottom <= 0 || left >= this.#width || top >= this.#height) return;
    this.#smoothIfShrunk(source[2], right - left);
    drawRegion(this.#context, image, source, left, top, right, bottom, flips);
  }

  /** @type {(shape: Shape, x: number, y: number, zoom: number) => void} */
  #tiles(shape, x, y, zoom) {
    const { image_id, source, columns, cells, width, height } = shape;
    const image = bitmapOf(this.#frame, image_id) ?? this.images.get(image_id);
    if (!image || !source || columns < 1 || width <= 0 || height <= 0) return;
    const region = [...source];
    const tilesPerRow = Math.max(Math.floor(image.width / source[2]), 1);
    /** Points region at a cell's part of the sheet, and returns whether it has one. @param {number} cell */
    const select = (cell) => {
      const n = cell & ~FLIPS;
      region[0] = (n % tilesPerRow) * source[2];
      region[1] = Math.floor(n / tilesPerRow) * source[3];
      return n > 0;
    };
    /** @type {(start: number, size: number, index: number) => number} */
    const edge = (start, size, index) => Math.floor(start + index * size * zoom + 0.5);
    const cached = this.#cachedTiles.indexOf(shape);
    if (cached >= 0) {
      this.#tileCaches[cached] ??= new TileCache();
      this.#tileCaches[cached].paint(this.#context, shape, image, edge(x, 0, 0), edge(y, 0, 0), (context, cell, left, top) => {
        if (select(cell)) drawRegion(context, image, region, left, top, left + width, top + height, cell & FLIPS);
      });
      return;
    }
    cells.forEach((cell, i) => {
      if (!cell || !select(cell)) return;
      const column = i % columns;
      const row = Math.floor(i / columns);
      this.#blit(image, region, edge(x, width, column), edge(y, height, row), edge(x, width, column + 1), edge(y, height, row + 1), cell & FLIPS);
    });
  }
}
