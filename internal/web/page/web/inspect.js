// Finds the object under a point, and describes it.

import { t } from "./language.js";
import { imageBox, layers } from "./painter.js";

/** @import {Painter, Placement} from "./painter.js" */
/** @import {Screen} from "./screen.js" */
/** @import {Point, Shape} from "./types.js" */

/** @param {number} v */
const short = (v) => String(Math.round(v * 100) / 100);
/** @param {Point} p */
const pair = ({ x, y }) => `(${short(x)}, ${short(y)})`;

/**
 * Returns a few lines about the topmost object at a point of the stage. One that
 * has a name goes before those without, unless it lies far beneath them.
 * @param {Screen} screen
 * @param {Point} point
 */
export function inspect({ stage, frame, camera, painter }, point) {
  if (!stage || !frame || Math.min(point.x, point.y, stage.scene.width - point.x, stage.scene.height - point.y) < 0) return [];
  const all = layers(stage, frame, camera);
  /** @param {Placement} at */
  const local = (at) => ({ x: (point.x - at.x) / at.zoom, y: (point.y - at.y) / at.zoom });
  const pointer = t("pointer {point}", { point: pair({ x: Math.floor(local(all[0][1]).x), y: Math.floor(local(all[0][1]).y) }) });
  for (const [shapes, at] of all.toReversed()) {
    const hits = shapes.filter((shape) => covers(shape, local(at), at, painter));
    const shape = hits.findLast(({ name }) => name) ?? hits.at(-1);
    if (shape) return [shape.name || shape.image_id || shape.content || shape.type, `${shape.type} ${whereabouts(shape)}`, pointer];
  }
  return [pointer];
}

/** @param {Shape} shape */
function whereabouts(shape) {
  if (shape.points) return shape.points.slice(0, 4).map(pair).join(" ") + (shape.points.length > 4 ? " …" : "");
  if (shape.type === "line") return t("{from} to {to}", { from: pair({ x: shape.x1, y: shape.y1 }), to: pair({ x: shape.x2, y: shape.y2 }) });
  const size = shape.type === "rect" || shape.type === "image" ? `, ${short(shape.width)} × ${short(shape.height)}` : "";
  return t("at {point}", { point: pair(shape) }) + size;
}

/** @type {(shape: Shape, p: Point, at: Placement, painter: Painter) => boolean} */
function covers(shape, p, at, painter) {
  /** @type {(x: number, y: number, width: number, height: number) => boolean} */
  const inBox = (x, y, width, height) => p.x >= x && p.y >= y && p.x < x + width && p.y < y + height;
  /** @param {(a: Point, b: Point) => boolean} test */
  const edges = (test) => shape.points.filter((a, i) => test(a, shape.points[(i + 1) % shape.points.length])).length;
  switch (shape.type) {
    case "rect":
      return inBox(shape.x, shape.y, shape.width, shape.height);
    case "disc":
      return Math.hypot(p.x - shape.x, p.y - shape.y) <= shape.radius;
    case "line":
      return distance(p, { x: shape.x1, y: shape.y1 }, { x: shape.x2, y: shape.y2 }) <= Math.max(shape.width / 2, 3);
    case "polygon":
      return edges((a, b) => a.y > p.y !== b.y > p.y && p.x < a.x + ((p.y - a.y) * (b.x - a.x)) / (b.y - a.y)) % 2 === 1;
    case "aapolygon":
      return !at.fixed && edges((a, b) => distance(p, a, b) <= 3) > 0;
    case "image": {
      const { x, y, boxWidth, boxHeight } = imageBox(shape, { ...at, x: 0, y: 0, zoom: 1 });
      return inBox(x, y, boxWidth, boxHeight);
    }
    case "tiles": {
      const column = Math.floor((p.x - shape.x) / shape.width);
      return column >= 0 && column < shape.columns && shape.cells[Math.floor((p.y - shape.y) / shape.height) * shape.columns + column] > 0;
    }
    case "text": {
      const { width, height } = painter.measure(shape);
      const share = shape.align === "center" ? 0.5 : Number(shape.align === "right");
      return inBox(shape.x - (share * width) / at.zoom, shape.y, width / at.zoom, height / at.zoom);
    }
  }
  return false;
}

/** From a point to a segment. @type {(p: Point, a: Point, b: Point) => number} */
function distance(p, a, b) {
  const [dx, dy] = [b.x - a.x, b.y - a.y];
  const along = Math.min(Math.max(((p.x - a.x) * dx + (p.y - a.y) * dy) / (dx * dx + dy * dy || 1), 0), 1);
  return Math.hypot(p.x - a.x - along * dx, p.y - a.y - along * dy);
}
