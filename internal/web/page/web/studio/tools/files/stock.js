// The stock sprites and sounds, and copies of them as a project's own files.

import { fromBase64 } from "../../base64.js";
import { t } from "../../../language.js";
import { fetchContent } from "../../content.js";
import { splitName } from "./filenames.js";
import { writeFiles } from "./filesize.js";
import { decodePicture, frameFiles } from "../pixels/picturefiles.js";
import { makePicture, pixelAt } from "../pixels/pixels.js";
import { allCode, isPygameZero } from "./usage.js";

/** @import {App} from "../../../app.js" */
/** @import {StockSound} from "../../../protocol.js" */
/** @import {Picture} from "../pixels/pixels.js" */
/** @import {Content, Project} from "../../project.js" */

/** A sprite, which has frames, or a sound. Its copy belongs in `folder`. @typedef {{name: string, folder: "images" | "sounds" | "music", frames?: Picture[]}} StockItem */
/** @typedef {{items: StockItem[], palette: string[]}} Stock */

/** Scripts draw the sheet's sprites at this scale, so a copy must be as large. */
const SCALE = 2;
const SOUND_TIMEOUT_MS = 15_000;

/** @type {Stock | undefined} */
let stock;

/** Fails with a message for the user. */
export async function loadStock() {
  if (stock) return stock;
  const [index, image] = await Promise.all([fetchContent("stock.json"), fetchContent("stock.png")]);
  /** @type {{side: number, sprites: {name: string, frames: number[][]}[], sounds: string[], music: string[], palette: string[]}} */
  const { side, sprites, sounds, music, palette } = await index.json();
  const sheet = await decodePicture(new Uint8Array(await image.arrayBuffer()));
  const cut = (/** @type {number[]} */ [left, top]) =>
    makePicture(side * SCALE, side * SCALE, (x, y) => pixelAt(sheet, left + Math.floor(x / SCALE), top + Math.floor(y / SCALE)));
  /** @type {(folder: StockItem["folder"], name: string, frames?: Picture[]) => StockItem} */
  const item = (folder, name, frames) => ({ folder, name, frames });
  const items = [
    ...sprites.map(({ name, frames }) => item("images", name, frames.map(cut))),
    ...sounds.map((name) => item("sounds", name)),
    ...music.map((name) => item("music", name)),
  ];
  stock = { items, palette };
  return stock;
}

/** Dispatches the host's answers, each with its sound's name as the type. */
const answers = new EventTarget();

/** @param {StockSound} sound */
export function receiveStockSound({ name, data }) {
  answers.dispatchEvent(new CustomEvent(name, { detail: data }));
}

/** Resolves to a WAV file, or fails with a message for the user. @type {(app: App, name: string) => Promise<Uint8Array<ArrayBuffer>>} */
export async function fetchStockSound(app, name) {
  const data = await new Promise((resolve) => {
    answers.addEventListener(name, (event) => resolve(/** @type {CustomEvent} */ (event).detail), { once: true });
    setTimeout(resolve, SOUND_TIMEOUT_MS);
    app.send({ type: "getStockSound", name });
  });
  if (!data) throw new Error(t("{file} could not be loaded. Check your connection, and try again.", { file: name }));
  return fromBase64(data);
}

/** @param {StockItem} item */
export const stockFileName = ({ folder, name, frames }) => `${folder}/${name}.${frames ? "png" : "wav"}`;

/** Returns the files of an item's copy. @type {(app: App, item: StockItem, file?: string) => Promise<Record<string, Content>>} */
export const stockFiles = async (app, item, file = stockFileName(item)) => (item.frames ? frameFiles(file, item.frames) : { [file]: await fetchStockSound(app, item.name) });

/**
 * In a Pygame Zero game, stock art stands in only while its folder is empty. Before a folder gets its
 * first files, this copies into it the stock art that the code names. It returns a note for the user, or empty.
 * @param {App} app
 * @param {Project} project
 * @param {string[]} coming The names of the files that are about to be added.
 */
export async function copyStandIns(app, project, coming) {
  const has = (/** @type {string[]} */ names, /** @type {string} */ folder) => names.some((name) => name.startsWith(`${folder}/`));
  const folders = ["images", "sounds", "music"].filter((folder) => has(coming, folder) && !has(project.names, folder));
  if (!folders.length || !isPygameZero(project)) return "";
  const code = allCode(project);
  const copied = [];
  try {
    for (const item of (await loadStock()).items) {
      const { folder, name } = item;
      const isNamed = new RegExp(folder === "sounds" ? `\\bsounds\\.(load\\(["'])?${name}\\b` : `["']${name}(\\.png)?["']|\\b${folder}\\.${name}\\b`).test(code);
      const isComing = coming.map(splitName).some((file) => file.folder === `${folder}/` && file.stem === name);
      if (!folders.includes(folder) || !isNamed || isComing) continue;
      writeFiles(project, await stockFiles(app, item));
      copied.push(name);
    }
  } catch (error) {
    return /** @type {Error} */ (error).message;
  }
  return copied.length ? t("The game's stock art was copied into the project too: {names}.", { names: copied.join(", ") }) : "";
}
