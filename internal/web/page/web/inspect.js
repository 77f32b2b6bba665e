// Finds the object under a point, and describes it.

import { t } from "./language.js";
import { clipBox, imageBox, layers } from "./painter.js";
import { alignShare } from "./text.js";

/** @import {Painter, LayerTransform} from "./painter.js" */
/** @import {GameCanvas} from "./canvas.js" */
/** @import {Point, Shape} from "./types.js" */

/** @param {number} v */
const formatCoordinate = (v) => String(Math.round(v * 100) / 100);
/** @param {Point} p */
const formatPoint = ({ x, y }) => `(${formatCoordinate(x)}, ${formatCoordinate(y)})`;

/**
 * Returns a few lines about the topmost object at a point of the stage. Within
 * a layer, named objects take priority over unnamed ones.
 * @param {GameCanvas} gameCanvas
 * @param {Point} point
 */
export function inspect({ stage, frame, camera, painter }, point) {
  if (!stage || !frame || Math.min(point.x, point.y, stage.scene.width - point.x, stage.scene.height - point.y) < 0) return [];
  const all = layers(stage, frame, camera);
  /** @param {LayerTransform} at */
  const toLayer = (at) => ({ x: (point.x - at.x) / at.zoom, y: (point.y - at.y) / at.zoom });
  const pointer = t("pointer {point}", { point: formatPoint({ x: Math.floor(toLayer(all[0][1]).x), y: Math.floor(toLayer(all[0][1]).y) }) });
  const box = clipBox(stage, camera);
  const clipped = box && (point.x < box.left || point.y < box.top || point.x >= box.right || point.y >= box.bottom);
  for (const [shapes, at] of [...all].reverse()) {
    if (clipped && !at.fixed) continue;
    // A clipped layer is zoomed as one picture, text included.
    const hits = shapes.filter((shape) => hitTest(shape, toLayer(at), box ? { ...at, zoom: 1 } : at, painter));
    const shape = [...hits].reverse().find(({ name }) => name) ?? hits.at(-1);
    if (shape) return [shape.name || shape.image_id || shape.content || shape.type, `${shape.type} ${describeGeometry(shape)}`, pointer];
  }
  return [pointer];
}

/** @param {Shape} shape */
function describeGeometry(shape) {
  if (shape.points) return shape.points.slice(0, 4).map(formatPoint).join(" ") + (shape.points.length > 4 ? " …" : "");
  if (shape.type === "line") return t("{from} to {to}", { from: formatPoint({ x: shape.x1, y: shape.y1 }), to: formatPoint({ x: shape.x2, y: shape.y2 }) });
  const size = shape.type === "rect" || shape.type === "image" ? `, ${formatCoordinate(shape.width)} × ${formatCoordinate(shape.height)}` : "";
  return t("at {point}", { point: formatPoint(shape) }) + size;
}

/** @type {(shape: Shape, p: Point, transform: LayerTransform, painter: Painter) => boolean} */
function hitTest(shape, p, at, painter) {
  /** @type {(x: number, y: number, width: number, height: number) => boolean} */
  const inBox = (x, y, width, height) => p.x >= x && p.y >= y && p.x < x + width && p.y < y + height;
  /** @param {(a: Point, b: Point) => boolean} test */
  const countEdges = (test) => shape.points.filter((a, i) => test(a, shape.points[(i + 1) % shape.points.length])).length;
  switch (shape.type) {
    case "rect":
      return inBox(shape.x, shape.y, shape.width, shape.height);
    case "disc":
      return Math.hypot(p.x - shape.x, p.y - shape.y) <= shape.radius;
    case "line":
      return distance(p, { x: shape.x1, y: shape.y1 }, { x: shape.x2, y: shape.y2 }) <= Math.max(shape.width / 2, 3);
    case "polygon":
      return countEdges((a, b) => a.y > p.y !== b.y > p.y && p.x < a.x + ((p.y - a.y) * (b.x - a.x)) / (b.y - a.y)) % 2 === 1;
    case "aapolygon":
      return !at.fixed && countEdges((a, b) => distance(p, a, b) <= 3) > 0;
    case "image": {
      const { x, y, boxWidth, boxHeight } = imageBox(shape, { ...at, x: 0, y: 0, zoom: 1 });
      return inBox(x, y, boxWidth, boxHeight);
    }
    case "tiles": {
      const column = Math.floor((p.x - shape.x) / shape.width);
      return column >= 0 && column < shape.columns && shape.cells[Math.floor((p.y - shape.y) / shape.height) * shape.columns + column] > 0;
    }
    case "text": {
      const { width, height, above } = painter.measure(shape);
      return inBox(shape.x - (alignShare(shape) * width) / at.zoom, shape.y - above / at.zoom, width / at.zoom, height / at.zoom);
    }
  }
  return false;
}

/** Returns the distance from p to the segment ab. @type {(p: Point, a: Point, b: Point) => number} */
function distance(p, a, b) {
  const [dx, dy] = [b.x - a.x, b.y - a.y];
  const along = Math.min(Math.max(((p.x - a.x) * dx + (p.y - a.y) * dy) / (dx * dx + dy * dy || 1), 0), 1);
  return Math.hypot(p.x - a.x - along * dx, p.y - a.y - along * dy);
}
