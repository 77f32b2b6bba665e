// The images that frames carry. They are decoded at once, since the frame is about to be painted.

/** @import {Bitmap, Frame} from "./types.js" */

/** @type {WeakMap<Frame, Map<string, HTMLCanvasElement | undefined>>} */
const decoded = new WeakMap();

const MAX_LITERAL = 128;
const REPEAT_BIAS = 126;

/** Reads the run-length encoding that docs/scenes.md describes. @param {Bitmap} bitmap */
function decode({ width, height, pixels = "" }) {
  const runs = atob(pixels);
  const image = new ImageData(width, height);
  const { data } = image;
  const words = new Uint32Array(data.buffer);
  for (let from = 0, to = 0; from < runs.length; ) {
    const header = runs.charCodeAt(from++);
    for (let count = header < MAX_LITERAL ? header + 1 : 1; count > 0; count--, from += 4, to++) {
      const alpha = runs.charCodeAt(from + 3);
      for (let channel = 0; channel < 3; channel++) data[4 * to + channel] = (runs.charCodeAt(from + channel) * 255) / alpha;
      data[4 * to + 3] = alpha;
    }
    if (header >= MAX_LITERAL) {
      const end = to - 1 + header - REPEAT_BIAS;
      words.fill(words[to - 1], to, end);
      to = end;
    }
  }
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  canvas.getContext("2d")?.putImageData(image, 0, 0);
  return canvas;
}

/**
 * Decodes a frame's bitmaps. One that has no pixels is the same as in the previous frame.
 * @type {(frame: Frame, previous?: Frame) => void}
 */
export function decodeBitmaps(frame, previous) {
  if (!frame.bitmaps) return;
  decoded.set(frame, new Map(frame.bitmaps.map((bitmap) => [bitmap.image_id, bitmap.pixels ? decode(bitmap) : bitmapOf(previous, bitmap.image_id)])));
}

/** @type {(frame: Frame | undefined, id: string) => HTMLCanvasElement | undefined} */
export function bitmapOf(frame, id) {
  if (!frame?.bitmaps) return undefined;
  if (!decoded.has(frame)) decodeBitmaps(frame);
  return decoded.get(frame)?.get(id);
}
