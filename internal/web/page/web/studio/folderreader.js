// Lists the files of a folder that was dropped or picked, without reading them.

import { t } from "../language.js";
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
  /** @type {(Entry & {file?: File})[]} */
  const entries = [];
  let seen = 0;

  /** @type {(item: FileSystemEntry, name: string) => Promise<void>} */
  async function add(item, name) {
    if (++seen > MAX_ENTRIES) throw new Error(t("{file} holds too many files. Open only the game's folder.", { file: name.split("/")[0] }));
    if (item.isFile) {
      entries.push(await new Promise((resolve) => {
        /** @type {FileSystemFileEntry} */ (item).file((file) => resolve(fileEntry(file, name)), () => resolve({ name, size: 0, read: unreadable }));
      }));
    } else if (isClutter(item.name)) {
      entries.push({ name: `${name}/`, size: 0, read: unreadable });
    } else {
      for (const child of await children(/** @type {FileSystemDirectoryEntry} */ (item), name)) await add(child, `${name}/${child.name}`);
    }
  }

  for (const item of items) await add(item, item.name);
  return entries;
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
