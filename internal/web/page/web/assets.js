// The images, sounds and fonts that the host has sent, decoded on first use.

import { t } from "./language.js";
import { toast } from "./notices.js";

/** @import {Asset} from "./protocol.js" */
/** @import {Stage} from "./types.js" */

/** @typedef {Asset & {data: ArrayBuffer}} AssetFile */

/** @type {Map<string, AssetFile & {image?: Promise<ImageBitmap | null>, sound?: Promise<AudioBuffer | null>, font?: Promise<void>}>} */
const assets = new Map();

/** @param {AssetFile} file */
export function addAsset(file) {
  if (!assets.has(file.key)) assets.set(file.key, file);
}

/**
 * Decodes an image and turns it upright. The host has removed its metadata, which browsers
 * would each read in their own way.
 * @param {AssetFile} file
 */
async function decodeImage({ data, transpose, flipX, flipY }) {
  // A BMP may still have a colour profile, which the rasteriser ignores.
  const stored = await createImageBitmap(new Blob([data]), { colorSpaceConversion: "none" });
  if (!transpose && !flipX && !flipY) return stored;
  const [width, height] = transpose ? [stored.height, stored.width] : [stored.width, stored.height];
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  const context = canvas.getContext("2d");
  if (!context) throw new Error("the image is too large for a canvas");
  context.transform(flipX ? -1 : 1, 0, 0, flipY ? -1 : 1, flipX ? width : 0, flipY ? height : 0);
  if (transpose) context.transform(0, 1, 1, 0, 0, 0);
  context.drawImage(stored, 0, 0);
  stored.close();
  return createImageBitmap(canvas);
}

/** Returns the CSS family of one of a stage's fonts. @param {string} key */
export const fontFamily = (key) => `asset-${key}`;

/** A font that does not load is named in a notice. @type {(name: string, key: string) => Promise<void> | undefined} */
function loadFont(name, key) {
  const asset = assets.get(key);
  if (!asset) return undefined;
  asset.font ??= new FontFace(fontFamily(key), asset.data).load().then(
    (face) => void document.fonts.add(face),
    () => void toast(t("This browser cannot use the font {name}. Use another font file instead.", { name })),
  );
  return asset.font;
}

/**
 * Resolves to a stage's images by ID, once they and the fonts are ready. An
 * image that does not decode is left out, and named in a notice.
 * @param {Stage} stage
 */
export async function loadImages(stage) {
  /** @type {Map<string, ImageBitmap>} */
  const images = new Map();
  /** @type {string[]} */
  const failed = [];
  await Promise.allSettled([
    document.fonts.load("16px Playfield"),
    document.fonts.load("bold 16px Playfield"),
    ...(stage.fonts ?? []).map(({ font_id, file_path }) => loadFont(font_id, file_path)),
    ...stage.assets.map(async ({ image_id, file_path }) => {
      const asset = assets.get(file_path);
      if (!asset) return;
      asset.image ??= decodeImage(asset).catch(() => null);
      const image = await asset.image;
      if (image) images.set(image_id, image);
      else failed.push(image_id);
    }),
  ]);
  if (failed.length) toast(t("This browser cannot show {names}. Use PNG pictures instead, or smaller ones.", { names: listNames(failed) }));
  return images;
}

/** Resolves to a sound, or null if it does not decode. @param {string} key */
export async function loadSound(key) {
  const asset = assets.get(key);
  if (!asset || !window.OfflineAudioContext) return null;
  asset.sound ??= new OfflineAudioContext(1, 1, 44100).decodeAudioData(asset.data.slice(0)).catch(() => null);
  return asset.sound;
}

/** The keys of the sounds that a notice has named. @type {Set<string>} */
const reportedSounds = new Set();

/**
 * Decodes sounds ahead of their use. Those that fail are named in a notice, once.
 * @param {{name: string, key: string}[]} sounds
 */
export async function preloadSounds(sounds) {
  const buffers = await Promise.all(sounds.map(({ key }) => loadSound(key)));
  const failed = sounds.filter(({ key }, i) => !buffers[i] && !reportedSounds.has(key));
  if (!failed.length || !window.OfflineAudioContext) return;
  for (const { key } of failed) reportedSounds.add(key);
  toast(t("This browser cannot play {names}. Use MP3 or 16-bit PCM WAV sounds instead.", { names: listNames(failed.map(({ name }) => name)) }));
}

/** Lists as many names as fit in a notice. @param {string[]} names */
function listNames(names) {
  const shown = 5;
  return [...names].sort().slice(0, shown).join(", ") + (names.length > shown ? ", …" : "");
}
