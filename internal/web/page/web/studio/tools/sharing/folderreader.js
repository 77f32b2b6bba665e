// Lists the files of a folder that was dropped or picked, without reading them.

import { t } from "../../../language.js";
import { isClutter } from "./importer.js";

/** @import {Entry} from "./zipreader.js" */

const MAX_ENTRIES = 20_000;

/** @returns {Promise<never>} */
const unreadable = () => Promise.reject(new Error(t("The browser could not read it.")));

/**
 * @param {File} file
 * @returns {Entry & {file: File}}
 */
export const fileEntry = (file, name = file.webkitRelativePath || file.name) => ({
  name, file, size: file.size, read: () => file.arrayBuffer().then((buffer) => new Uint8Array(buffer), unreadable),
});

/** Returns every file among and below dropped items. Fails with a message for the user. @param {FileSystemEntry[]} items */
export async function readDropped(items) {
  let seen = 0;

  /** @type {(item: FileSystemEntry, name: string) => Promise<(Entry & {file?: File})[]>} */
  async function list(item, name) {
    if (++seen > MAX_ENTRIES) throw new Error(t("{file} holds too many files. Open only the game's folder.", { file: name.split("/")[0] }));
    if (item.isFile) {
      return new Promise((resolve) => {
        /** @type {FileSystemFileEntry} */ (item).file((file) => resolve([fileEntry(file, name)]), () => resolve([{ name, size: 0, read: unreadable }]));
      });
    }
    if (isClutter(item.name)) return [{ name: `${name}/`, size: 0, read: unreadable }];
    const inside = await children(/** @type {FileSystemDirectoryEntry} */ (item), name);
    return (await Promise.all(inside.map((child) => list(child, `${name}/${child.name}`)))).flat();
  }

  return (await Promise.all(items.map((item) => list(item, item.name)))).flat();
}

/** @type {(folder: FileSystemDirectoryEntry, name: string) => Promise<FileSystemEntry[]>} */
async function children(folder, name) {
  const reader = folder.createReader();
  const all = [];
  while (all.length <= MAX_ENTRIES) {
    /** A reader returns some of them at a time. @type {FileSystemEntry[]} */
    const batch = await new Promise((resolve, reject) => reader.readEntries(resolve, () => reject(new Error(t("{file} cannot be read.", { file: name })))));
    if (!batch.length) break;
    all.push(...batch);
  }
  return all;
}
