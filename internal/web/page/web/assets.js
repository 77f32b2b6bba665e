// The images and sounds that the host has sent, decoded on first use.

/** @import {Stage} from "./types.js" */

/** @type {Map<string, {data: ArrayBuffer, image?: Promise<ImageBitmap | null>, sound?: Promise<AudioBuffer | null>}>} */
const assets = new Map();

/**
 * @param {string} key
 * @param {ArrayBuffer} data
 */
export function addAsset(key, data) {
  if (!assets.has(key)) assets.set(key, { data });
}

/**
 * Resolves to a stage's images by ID, once they and the fonts are ready. An
 * image that does not decode is left out.
 * @param {Stage} stage
 */
export async function loadImages(stage) {
  /** @type {Map<string, ImageBitmap>} */
  const images = new Map();
  await Promise.allSettled([
    document.fonts.load("16px Playfield"),
    document.fonts.load("bold 16px Playfield"),
    ...stage.assets.map(async ({ image_id, file_path }) => {
      const asset = assets.get(file_path);
      if (!asset) return;
      // The rasteriser ignores colour profiles too.
      asset.image ??= createImageBitmap(new Blob([asset.data]), { colorSpaceConversion: "none" }).catch(() => null);
      const image = await asset.image;
      if (image) images.set(image_id, image);
    }),
  ]);
  return images;
}

/** Resolves to a sound, or null if it does not decode. @param {string} key */
export async function loadSound(key) {
  const asset = assets.get(key);
  if (!asset || !window.OfflineAudioContext) return null;
  asset.sound ??= new OfflineAudioContext(1, 1, 44100).decodeAudioData(asset.data.slice(0)).catch(() => null);
  return asset.sound;
}
