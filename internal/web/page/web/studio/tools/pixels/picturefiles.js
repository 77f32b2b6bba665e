// Pictures as files and on canvases.

import { fromBase64 } from "../../base64.js";
import { el } from "../../../dom.js";
import { frameName, frameNames } from "../files/filenames.js";
import { crop, makePicture } from "./pixels.js";
import { toBytes } from "../../project.js";

/** @import {Picture} from "./pixels.js" */
/** @import {Content, Project} from "../../project.js" */

/** The rate at which a script's image() shows frames. */
const FRAMES_PER_SECOND = 8;

/** @param {HTMLCanvasElement} canvas */
const contextOf = (canvas) => /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d", { willReadFrequently: true }));

/** Gives a canvas a picture's size and pixels. @param {Picture} picture */
export function showPicture({ width, height, pixels }, canvas = el("canvas", { className: "picture" })) {
  const image = new ImageData(width, height);
  const view = new DataView(image.data.buffer);
  pixels.forEach((color, i) => view.setUint32(4 * i, color));
  contextOf(Object.assign(canvas, { width, height })).putImageData(image, 0, 0);
  return canvas;
}

/** Returns a canvas that shows frames in turn, until it has left the page. @param {() => Picture[]} getFrames */
export function animatedPicture(getFrames) {
  let shown = getFrames()[0];
  let tick = 0;
  const canvas = showPicture(shown);
  const timer = setInterval(() => {
    if (!canvas.isConnected) clearInterval(timer);
    if (!document.body.classList.contains("reduced-motion")) tick++;
    const frames = getFrames();
    if (shown === frames[tick % frames.length]) return;
    shown = frames[tick % frames.length];
    showPicture(shown, canvas);
  }, 1000 / FRAMES_PER_SECOND);
  return canvas;
}

/** Fails if the browser cannot decode the file. @type {(content: Content) => Promise<Picture>} */
export async function decodePicture(content) {
  const bitmap = await createImageBitmap(new Blob([toBytes(content)]), { colorSpaceConversion: "none" });
  const { width, height } = bitmap;
  const context = contextOf(el("canvas", { width, height }));
  context.drawImage(bitmap, 0, 0);
  bitmap.close();
  const view = new DataView(context.getImageData(0, 0, width, height).data.buffer);
  return makePicture(width, height, (x, y) => view.getUint32(4 * (y * width + x)));
}

/** @type {WeakMap<Picture, Uint8Array<ArrayBuffer>>} */
const encoded = new WeakMap();

/** Returns a PNG file. It is the same array each time, which a project takes for no change. @param {Picture} picture */
function encodePicture(picture) {
  const bytes = encoded.get(picture) ?? fromBase64(showPicture(picture).toDataURL().split(",")[1]);
  encoded.set(picture, bytes);
  return bytes;
}

/** Returns the files of a picture's frames. @type {(name: string, frames: Picture[]) => Record<string, Content>} */
export const frameFiles = (name, frames) => Object.fromEntries(frames.map((frame, i) => [frameName(name, i), encodePicture(frame)]));

/** Reads a picture's frames, and extends them all to the largest. @type {(project: Project, name: string) => Promise<Picture[]>} */
export async function readFrames(project, name) {
  const frames = await Promise.all(frameNames(project.names, name).map((file) => decodePicture(project.read(file) ?? "")));
  return frames.map((frame) => crop(frame, Math.max(...frames.map(({ width }) => width)), Math.max(...frames.map(({ height }) => height))));
}
