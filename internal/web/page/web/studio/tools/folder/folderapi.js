// The routes by which "playfield play" lets the page read and save its game's files. internal/web/folder serves them.

import { t } from "../../../language.js";
import { kindOf } from "../../project.js";
import { fromBase64, toBase64 } from "../../base64.js";

/** @import {Content} from "../../project.js" */

/** Why a file cannot be read or saved. @typedef {{file: string, cause?: string, detail?: string}} Problem */

/** A file on the disk. One that does not exist has the version "". @typedef {{version: string, content?: Content}} DiskFile */

/** With no content, it deletes the file. The version is the one that it replaces. @typedef {DiskFile & {name: string}} FileChange */

/**
 * @param {"read" | "save"} route
 * @param {object} request
 */
async function post(route, request) {
  const options = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(request) };
  const response = await fetch(new URL(`../../../folder/${route}`, import.meta.url), options).catch(() => null);
  const reply = response?.ok && await response.json().catch(() => null);
  if (!reply) throw new Error(t("Playfield does not answer. Start it again with this game."));
  return reply;
}

/**
 * Returns the game's files, and any others that are named. It leaves out the content of a version that is known.
 * If the host serves a game with another id, it returns that id, and no files.
 * @param {string} id
 * @param {Map<string, string>} known Versions, by name.
 * @returns {Promise<{id: string, main: string, files: Map<string, DiskFile>, skipped: Problem[]}>}
 */
export async function readFolder(id, known) {
  const reply = await post("read", { id, known: Object.fromEntries(known) });
  const files = new Map();
  for (const [name, { version, text, data }] of Object.entries(reply.files)) {
    if (kindOf(name)) files.set(name, { version, content: data === undefined ? text : fromBase64(data) });
  }
  return { id: reply.id, main: reply.main, files, skipped: (reply.skipped ?? []).filter((/** @type {Problem} */ { file }) => kindOf(file)) };
}

/**
 * Makes some changes, and has the game reloaded. It returns the new versions of the files that were changed.
 * @param {string} id
 * @param {FileChange[]} changes
 * @returns {Promise<{saved: Record<string, string>, problem?: Problem}>}
 */
export function saveFolder(id, changes) {
  return post("save", {
    id,
    changes: changes.map(({ name, version, content }) => {
      if (content === undefined) return { name, version, delete: true };
      return typeof content === "string" ? { name, version, text: content } : { name, version, data: toBase64(content) };
    }),
  });
}

/** @param {Problem} problem */
export function problemText({ file, cause, detail }) {
  switch (cause) {
    case "changed": return t("Another program keeps changing {file}.", { file });
    case "otherGame": return t("Playfield does not answer. Start it again with this game.");
    case "name": return t("{file} cannot be the name of a file.", { file });
    case "main": return t("Playfield runs {file}, so it cannot be renamed or deleted here.", { file });
    case "link": return t("{file} is a link, or lies in a linked folder.", { file });
    case "notFile": return t("{file} is not an ordinary file.", { file });
    case "tooLarge": return t("{file} is too large. A script may have 1 MB, and another file 16 MB.", { file });
    case "tooMany": return t("{file} takes the game past its limit of 1000 files and 64 MB.", { file });
    case "encoding": return t("{file} has a character that its encoding lacks. Delete its “coding” comment.", { file });
    case "readOnly": return t("{file} or its folder is read-only.", { file });
    case "diskFull": return t("The disk has no room for {file}.", { file });
    default: return `${file}: ${detail}.`;
  }
}
