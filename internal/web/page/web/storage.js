// Persistent values, as one flat JSON object under a versioned localStorage key.
// If storage is blocked, full or damaged, the page still works, but values may not persist.

import { deleteSeries } from "./results/store.js";

const KEY = "playfield.v1";

/** Values that could not be stored, kept until the page closes. @type {Record<string, unknown>} */
let unsaved = {};

/** @returns {Record<string, unknown>} */
function loadAll() {
  let text = null;
  try {
    text = localStorage.getItem(KEY);
    const values = JSON.parse(text ?? "{}");
    if (values?.constructor === Object) return values;
  } catch {
    // Blocked or damaged.
  }
  if (text) trySetItem(`${KEY}.damaged`, text); // a backup, since the next write replaces the original
  return {};
}

/**
 * @param {string} key
 * @param {string} text
 */
function trySetItem(key, text) {
  try {
    localStorage.setItem(key, text);
    return true;
  } catch {
    return false;
  }
}

/**
 * Returns a stored value, which may be anything. Callers check it.
 * @param {string} name
 */
export function loadValue(name) {
  return { ...loadAll(), ...unsaved }[name];
}

/**
 * Stores a value, or deletes it if undefined. It reads first, so that it
 * keeps what other tabs have stored.
 * @param {string} name
 * @param {unknown} value
 */
export function saveValue(name, value) {
  unsaved[name] = value;
  const saved = trySetItem(KEY, JSON.stringify({ ...loadAll(), ...unsaved }));
  if (saved) unsaved = {};
}

/** Whether the last value could not be stored. */
export const hasUnsavedValues = () => Object.keys(unsaved).length > 0;

/**
 * Returns the stored texts whose names start with a prefix, by the rest of their names.
 * @param {string} prefix
 * @returns {Record<string, string>}
 */
export function loadTexts(prefix) {
  return Object.fromEntries(Object.entries({ ...loadAll(), ...unsaved })
    .flatMap(([name, value]) => (name.startsWith(prefix) && typeof value === "string" ? [[name.slice(prefix.length), value]] : [])));
}

/**
 * Returns what the names of a project's values start with. Projects share their scripts' file
 * names, so each has best scores, settings and keys of its own.
 * @param {string} id Empty for a game that is not one of the page's projects.
 */
export const projectPrefix = (id) => id && `project/${encodeURIComponent(id)}/`;

let gamePrefix = "";

/** Says whose game the host is running. @param {string} id As for `projectPrefix`. */
export function setRunningProject(id) {
  gamePrefix = projectPrefix(id);
}

/** Returns the name under which a value of the running game is stored. @param {string} name */
export const gameValueName = (name) => gamePrefix + name;

/** Deletes a project's values and its history. @param {string} id */
export function forgetProjectValues(id) {
  deleteSeries((series) => series.startsWith(projectPrefix(id))).catch(() => {}); // a history that cannot be opened says so when it is shown
  for (const name of Object.keys({ ...loadAll(), ...unsaved })) if (name.startsWith(projectPrefix(id))) saveValue(name, undefined);
}
