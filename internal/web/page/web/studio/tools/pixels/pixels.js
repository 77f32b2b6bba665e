// Drawing on a grid of pixels. No function changes the picture that it is given.

/** Each pixel is 0xRRGGBBAA, in reading order. @typedef {{width: number, height: number, pixels: Uint32Array}} Picture */
/** @typedef {{x: number, y: number}} Point */

export const TRANSPARENT = 0;

/** @type {(width: number, height: number, colorAt?: (x: number, y: number) => number) => Picture} */
export const makePicture = (width, height, colorAt = () => TRANSPARENT) => ({
  width, height, pixels: new Uint32Array(width * height).map((_, i) => colorAt(i % width, Math.floor(i / width))),
});

/** @type {(picture: Picture, point: Point) => boolean} */
export const contains = ({ width, height }, { x, y }) => x >= 0 && y >= 0 && x < width && y < height;

/** All that is outside a picture is transparent. @type {(picture: Picture, x: number, y: number) => number} */
export const pixelAt = (picture, x, y) => (contains(picture, { x, y }) ? picture.pixels[y * picture.width + x] : TRANSPARENT);

/** @type {(a: Picture, b: Picture) => boolean} */
export const samePicture = (a, b) => a.width === b.width && a.height === b.height && a.pixels.every((color, i) => color === b.pixels[i]);

/**
 * Colours some points. With a `cell` above 1, each colours its whole square of a coarser grid.
 * @type {(picture: Picture, points: Point[], color: number, cell?: number) => Picture}
 */
export function paint(picture, points, color, cell = 1) {
  const pixels = picture.pixels.slice();
  for (const point of points) {
    for (let i = 0; i < cell * cell; i++) {
      const x = Math.floor(point.x / cell) * cell + (i % cell);
      const y = Math.floor(point.y / cell) * cell + Math.floor(i / cell);
      if (contains(picture, { x, y })) pixels[y * picture.width + x] = color;
    }
  }
  return { ...picture, pixels };
}

/** Returns the points of a line, with both ends. @type {(from: Point, to: Point) => Point[]} */
export function line(from, to) {
  const steps = Math.max(Math.abs(to.x - from.x), Math.abs(to.y - from.y));
  const between = (/** @type {number} */ a, /** @type {number} */ b, /** @type {number} */ i) => Math.round(a + ((b - a) * i) / (steps || 1));
  return Array.from({ length: steps + 1 }, (_, i) => ({ x: between(from.x, to.x, i), y: between(from.y, to.y, i) }));
}

/** Returns the outline of a rectangle with two opposite corners. @type {(a: Point, b: Point) => Point[]} */
export const rectangle = (a, b) => [{ x: a.x, y: b.y }, { x: b.x, y: a.y }].flatMap((corner) => [...line(a, corner), ...line(corner, b)]);

/** Returns the points of one colour that are joined to a point by their sides. @type {(picture: Picture, start: Point) => Point[]} */
export function region(picture, start) {
  const color = pixelAt(picture, start.x, start.y);
  const seen = new Uint8Array(picture.pixels.length);
  const points = [];
  const pending = [start];
  for (let point; (point = pending.pop()); ) {
    const { x, y } = point;
    if (!contains(picture, point) || seen[y * picture.width + x] || pixelAt(picture, x, y) !== color) continue;
    seen[y * picture.width + x] = 1;
    points.push(point);
    pending.push({ x: x - 1, y }, { x: x + 1, y }, { x, y: y - 1 }, { x, y: y + 1 });
  }
  return points;
}

/** @param {Picture} picture */
export const flipX = (picture) => makePicture(picture.width, picture.height, (x, y) => pixelAt(picture, picture.width - 1 - x, y));

/** @param {Picture} picture */
export const flipY = (picture) => makePicture(picture.width, picture.height, (x, y) => pixelAt(picture, x, picture.height - 1 - y));

/** Crops or extends a picture at the right and the bottom. @type {(picture: Picture, width: number, height: number) => Picture} */
export const crop = (picture, width, height) => makePicture(width, height, (x, y) => pixelAt(picture, x, y));

/** Stretches a picture, taking the nearest pixels. @type {(picture: Picture, width: number, height: number) => Picture} */
export const stretch = (picture, width, height) =>
  makePicture(width, height, (x, y) => pixelAt(picture, Math.floor((x * picture.width) / width), Math.floor((y * picture.height) / height)));

/** Reports whether a picture has some content, all in squares of 2 by 2 pixels. @param {Picture} picture */
export const isDoubled = (picture) =>
  picture.pixels.some(Boolean) && samePicture(picture, makePicture(picture.width, picture.height, (x, y) => pixelAt(picture, x - (x % 2), y - (y % 2))));

/** @param {string} text An opaque colour, as "#rrggbb". */
export const parseColor = (text) => parseInt(`${text.slice(1)}ff`, 16);

/** Returns "#rrggbbaa". @param {number} color */
export const formatColor = (color) => `#${color.toString(16).padStart(8, "0")}`;
