// Finds the parts of a canvas that differ between two frames.

/** @import {LayerTransform} from "./painter.js" */
/** @import {Shape} from "./types.js" */

/** @typedef {{left: number, top: number, right: number, bottom: number}} Box */
/** @typedef {[Shape[], LayerTransform][]} Layers */

/** Past any of these limits, painting everything is as fast. */
const MAX_CHANGES = 160;
const MAX_BOXES = 8;
const MAX_AREA_SHARE = 0.6;
const MAX_GROWTH_PASSES = 5;

/** Painting one more box costs about as much as this many pixels. */
const BOX_COST = 4000;

/** How many shapes may be added or removed in a row, with those after them still seen to be the same. */
const LOOK_AHEAD = 12;

/** @type {(a: Box, b: Box) => boolean} */
export const intersects = (a, b) => !(a.right <= b.left || b.right <= a.left || a.bottom <= b.top || b.bottom <= a.top);

/** @param {Box} box */
const area = ({ left, top, right, bottom }) => (right - left) * (bottom - top);

/** @type {(a: Box, b: Box) => Box} */
const union = (a, b) => ({ left: Math.min(a.left, b.left), top: Math.min(a.top, b.top), right: Math.max(a.right, b.right), bottom: Math.max(a.bottom, b.bottom) });

/** Compares two values that were read from JSON. @type {(a: any, b: any) => boolean} */
function equal(a, b) {
  if (a === b) return true;
  if (typeof a !== "object" || typeof b !== "object" || !a || !b) return false;
  if (Array.isArray(a)) return a.length === b.length && a.every((item, i) => equal(item, b[i]));
  for (const key in a) if (!equal(a[key], b[key])) return false;
  for (const key in b) if (!(key in a)) return false;
  return true;
}

/** @type {(a: Shape, b: Shape | undefined) => boolean} */
const sameShape = (a, b) => a.x === b?.x && a.y === b?.y && equal(a, b);

/**
 * Returns the shapes of both lists that are not part of a sequence that the two share. It stops once it has more than a limit.
 * @type {(before: Shape[], after: Shape[], limit: number) => Shape[]}
 */
function changedShapes(before, after, limit) {
  /** @type {Shape[]} */
  const changed = [];
  let [i, j] = [0, 0];
  while (i < before.length && j < after.length && changed.length <= limit) {
    let skip = 0;
    while (skip <= LOOK_AHEAD && !sameShape(before[i], after[j + skip]) && !sameShape(after[j], before[i + skip])) skip++;
    if (!skip) {
      i++;
      j++;
    } else if (skip > LOOK_AHEAD) {
      changed.push(before[i++], after[j++]);
    } else if (sameShape(before[i], after[j + skip])) {
      changed.push(...after.slice(j, (j += skip)));
    } else {
      changed.push(...before.slice(i, (i += skip)));
    }
  }
  return changed.concat(before.slice(i, i + limit + 1), after.slice(j, j + limit + 1));
}

/** Adds a box to a list, or joins it to one of them if that is cheaper to paint or the list is full. @type {(boxes: Box[], box: Box) => void} */
function addBox(boxes, box) {
  const waste = boxes.map((other) => area(union(box, other)) - area(box) - area(other));
  const least = Math.min(...waste);
  if (least > BOX_COST && boxes.length < MAX_BOXES) boxes.push(box);
  else addBox(boxes, union(box, boxes.splice(waste.indexOf(least), 1)[0]));
}

/** Whether a shape has smoothed edges, which come out slightly differently when it is clipped. @param {Shape} shape */
const isSmoothed = ({ type, angle, x1, y1, x2, y2 }) => ["disc", "polygon", "aapolygon"].includes(type) || (type === "image" && angle) || (x1 !== x2 && y1 !== y2);

/** Grows boxes until they cut through none of some others, and returns whether they soon did. @type {(boxes: Box[], wholes: Box[]) => boolean} */
function growAround(boxes, wholes) {
  for (let pass = 0; pass < MAX_GROWTH_PASSES; pass++) {
    let grown = false;
    for (const whole of wholes) {
      const cutting = boxes.findIndex((box) => intersects(box, whole) && area(union(box, whole)) > area(box));
      if (cutting < 0) continue;
      addBox(boxes, union(whole, boxes.splice(cutting, 1)[0]));
      grown = true;
    }
    if (!grown) return true;
  }
  return false;
}

/**
 * Returns boxes of whole pixels that hold every difference between two frames on a canvas, or
 * null if it is better to paint all of it.
 * @param {Layers} before
 * @param {Layers} after
 * @param {(shape: Shape, transform: LayerTransform) => Box} boundsOf
 * @param {number} width
 * @param {number} height
 */
export function damagedBoxes(before, after, boundsOf, width, height) {
  if (after.some(([, transform], i) => !equal(transform, before[i][1]))) return null;
  const changes = after.map(([shapes], i) => (shapes === before[i][0] ? [] : changedShapes(before[i][0], shapes, MAX_CHANGES)));
  if (changes.flat().length > MAX_CHANGES) return null;
  /** Returns the boxes of those shapes of each layer that are on the canvas. @param {Shape[][]} lists */
  const boxesOf = (lists) => lists.flatMap((shapes, i) => shapes.map((shape) => {
    const { left, top, right, bottom } = boundsOf(shape, after[i][1]);
    // A side that is not a number could be anywhere.
    return { left: left > 0 ? Math.floor(left) : 0, top: top > 0 ? Math.floor(top) : 0, right: right < width ? Math.ceil(right) : width, bottom: bottom < height ? Math.ceil(bottom) : height };
  })).filter(({ left, top, right, bottom }) => left < right && top < bottom);
  /** @type {Box[]} */
  const boxes = [];
  for (const box of boxesOf(changes)) addBox(boxes, box);
  if (boxes.length && !growAround(boxes, boxesOf(after.map(([shapes]) => shapes.filter(isSmoothed))))) return null;
  return boxes.reduce((sum, box) => sum + area(box), 0) > MAX_AREA_SHARE * width * height ? null : boxes;
}
