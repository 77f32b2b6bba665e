// Makes a project from the files of a folder or a zip.

import { t } from "../../../language.js";
import { checkDetails, tidyName } from "./details.js";
import { kindOf, MAX_FILE_BYTES, MAX_FILES, MAX_TOTAL_BYTES, nameProblem, toContent } from "../../project.js";
import { DETAILS_FILE, DETAILS_VERSION } from "./zip.js";

/** @import {Details, ProjectData} from "../../project.js" */
/** @import {Entry} from "./zipreader.js" */

/**
 * A script that could be the main one.
 * @typedef {object} Candidate
 * @property {string} path
 * @property {"game" | "bot" | "other"} role
 * @property {Details} [details] Those that the studio saved with it.
 */

/** The names of the files that a project did not get, by the reason. @typedef {Map<string, string[]>} LeftOut */

/** The host's limit for a script. */
const MAX_SCRIPT_BYTES = 1 << 20;
/** How much is read in the search for main scripts. */
const MAX_SEARCH_BYTES = 32 << 20;
const MAX_SEARCH_FILES = 3000;

/** Whether a file or folder is the system's or a tool's, and no part of a game. @param {string} part A name without "/". */
export const isClutter = (part) => /^(\.(?!\.$)|(__MACOSX|__pycache__|node_modules|site-packages|\.?venv|Thumbs\.db|desktop\.ini)$)/i.test(part) && part !== DETAILS_FILE;

/** Returns a path's folder with its final "/", or empty. @param {string} path */
export const folderOf = (path) => path.slice(0, path.lastIndexOf("/") + 1);

/** @param {string} path */
export const baseName = (path) => path.slice(path.lastIndexOf("/") + 1);

/**
 * Tells a game from a bot, and both from a module or a plain program.
 * @param {string} text
 * @returns {Candidate["role"]}
 */
export function roleOf(text) {
  if (/^class[ \t]+MLPlay\b/m.test(text)) return "bot";
  return /^def[ \t]+(draw|update|setup|on_key_down|on_mouse_down)[ \t]*\(|^import[ \t].*\bpgzrun\b/m.test(text) ? "game" : "other";
}

/** @param {Entry} entry */
const isSearched = ({ name, size }) => (kindOf(name) === "script" || baseName(name) === DETAILS_FILE) && size <= MAX_SCRIPT_BYTES && !name.split("/").some(isClutter);

/** @param {Entry} entry */
const readText = async (entry) => new TextDecoder().decode(await entry.read());

/** Returns null if the details are damaged, and fails if they are from a later release. @param {Entry} entry */
async function readDetails(entry) {
  const value = await readText(entry).then(JSON.parse).catch(() => null);
  if (typeof value?.version === "number" && value.version > DETAILS_VERSION) throw new Error(t("This was made with a newer Playfield. Open it in a newer studio."));
  return value?.version === DETAILS_VERSION ? checkDetails(value) : null;
}

/**
 * Returns the games and bots among some files, or all the scripts if none looks like one.
 * @param {Entry[]} entries
 * @returns {Promise<Candidate[]>}
 */
export async function findCandidates(entries) {
  const wanted = entries.filter(isSearched);
  if (wanted.length > MAX_SEARCH_FILES || wanted.reduce((total, { size }) => total + size, 0) > MAX_SEARCH_BYTES) {
    throw new Error(t("There are too many scripts to look through. Open only the game's folder."));
  }
  /** @type {Map<string, Candidate>} */
  const found = new Map();
  /** The folders of projects that the studio saved, whose other scripts are no candidates. @type {string[]} */
  const saved = [];
  for (const entry of wanted.filter(({ name }) => baseName(name) === DETAILS_FILE)) {
    const details = await readDetails(entry);
    const path = folderOf(entry.name) + details?.main;
    if (!details || !entries.some(({ name }) => name === path)) continue;
    saved.push(folderOf(path));
    found.set(path, { path, role: details.bot ? "bot" : "game", details });
  }
  const scripts = wanted.filter(({ name }) => kindOf(name) === "script" && !saved.some((folder) => name.startsWith(folder)));
  await Promise.all(scripts.map(async (entry) => {
    const role = roleOf(await readText(entry).catch(() => "")); // importing it reports the failure
    found.set(entry.name, { path: entry.name, role });
  }));
  const all = [...found.values()].sort((a, b) => a.path.localeCompare(b.path, "en", { numeric: true }));
  return all.some(({ role }) => role !== "other") ? all.filter(({ role }) => role !== "other") : all;
}

/** Returns the subfolders that hold other games, and that no script beside the main one mentions. @type {(root: string, entries: Entry[], candidates: Candidate[]) => Promise<string[]>} */
async function otherGames(root, entries, candidates) {
  const below = candidates.filter(({ path, role }) => role !== "other" && path.startsWith(root) && folderOf(path) !== root);
  let folders = [...new Set(below.map(({ path }) => path.slice(root.length).split("/")[0]))];
  for (const entry of entries.filter(isSearched)) {
    if (!folders.length || folderOf(entry.name) !== root) continue;
    const text = await readText(entry).catch(() => "");
    folders = folders.filter((folder) => ![`import ${folder}`, `from ${folder}`, `${folder}/`].some((mention) => text.includes(mention)));
  }
  return folders.map((folder) => `${folder}/`);
}

/**
 * Makes a project of the main script's folder. No file is read unless it fits the limits.
 * @param {Entry[]} entries
 * @param {Candidate} main
 * @param {Candidate[]} candidates
 * @param {string} source The name of the zip or folder.
 * @returns {Promise<{data: ProjectData, leftOut: LeftOut}>}
 */
export async function importProject(entries, main, candidates, source) {
  const root = folderOf(main.path);
  const mainEntry = entries.find(({ name }) => name === main.path);
  const others = await otherGames(root, entries, candidates);
  /** @type {LeftOut} */
  const leftOut = new Map();
  /** By their names in the project. @type {Map<string, Entry>} */
  const accepted = new Map();
  let total = 0;

  /** @type {(entry: Entry, reason: string) => void} */
  function leaveOut(entry, reason) {
    if (entry === mainEntry) throw new Error(`${entry.name}: ${reason}`);
    if (!leftOut.has(reason)) leftOut.set(reason, []);
    leftOut.get(reason)?.push(entry.name);
  }

  /** Returns why a file is left out, or empty. @param {Entry} entry */
  function problem({ name: path, size }) {
    const name = path.slice(root.length);
    if (path.split("/").some(isClutter)) return t("Hidden, or made by the system or a tool.");
    if (!path.startsWith(root)) return t("Outside the game's folder.");
    if (others.some((folder) => name.startsWith(folder))) return t("Part of another game.");
    if (name === DETAILS_FILE) return t("The project's saved details are damaged or out of date.");
    if (!kindOf(name)) return t("Not a kind of file that a game can use.");
    if (nameProblem(name)) return t("Not a name that a project's file can have.");
    if (accepted.has(name.normalize())) return t("Another file has the same name.");
    if (size > MAX_FILE_BYTES) return t("Larger than {size} MB.", { size: MAX_FILE_BYTES >> 20 });
    if (accepted.size >= MAX_FILES || total + size > MAX_TOTAL_BYTES) return t("No room: a project has at most {count} files and {size} MB.", { count: MAX_FILES, size: MAX_TOTAL_BYTES >> 20 });
    return "";
  }

  // If not everything fits, what a game needs most comes first.
  /** @param {Entry} entry */
  const rank = ({ name }) => [name === main.path, kindOf(name) === "script", /^(images|sounds|fonts|maps)\//i.test(name.slice(root.length)), true].indexOf(true);
  for (const entry of [...entries].sort((a, b) => rank(a) - rank(b))) {
    if (main.details && entry.name === root + DETAILS_FILE) continue;
    const reason = problem(entry);
    if (reason) {
      leaveOut(entry, reason);
      continue;
    }
    total += entry.size;
    accepted.set(entry.name.slice(root.length).normalize(), entry); // macOS decomposes accents
  }
  const results = await Promise.allSettled([...accepted.values()].map((entry) => entry.read()));
  const files = new Map();
  for (const [i, [name, entry]] of [...accepted].entries()) {
    const result = results[i];
    if (result.status === "fulfilled") files.set(name, toContent(name, result.value));
    else leaveOut(entry, result.reason.message);
  }
  const script = baseName(main.path).normalize();
  return { data: { ...(main.details ?? { name: titleOf(main, candidates, source) }), main: script, files: Object.fromEntries(files) }, leftOut };
}

/** Names a project after its folder, unless that has several games. @type {(main: Candidate, candidates: Candidate[], source: string) => string} */
function titleOf({ path }, candidates, source) {
  const folder = folderOf(path);
  const alone = candidates.filter((other) => folderOf(other.path) === folder).length === 1;
  const name = (alone && (baseName(folder.slice(0, -1)) || source)) || baseName(path);
  return tidyName(name.normalize().replace(/\.(zip|py|star)$/i, "").replace(/-(master|main)$/, "")) || baseName(path);
}
