// The files of one game or bot. The editor and the other tools change a project, and its stores follow its events.

import { t } from "../language.js";

/** @import {BotSetup} from "../protocol.js" */
/** @import {Unsaved} from "./tools/folder/foldersync.js" */

/** A text file's text, with "\n" for line ends, or any other file's bytes. Bytes are replaced, never changed. @typedef {string | Uint8Array<ArrayBuffer>} Content */

/**
 * @typedef {object} Details
 * @property {string} name Its title.
 * @property {string} main The script that is run.
 * @property {BotSetup} [bot] If set, the main script is a bot that plays this game.
 * @property {string} [lesson] The lesson that it was made from.
 * @property {Unsaved} [unsaved] In a folder's project, what the edits that are not on the disk started from.
 */

/** A project as plain data. @typedef {Details & {files: Record<string, Content>}} ProjectData */

/**
 * Where a project's files belong.
 * - "browser": in the browser's storage. The page sends them to the host to be run.
 * - "link": nowhere, as they came in a link. They are run in the same way, and cannot be changed.
 * - "folder": in the folder that "playfield play" was given, which the host runs and the page may save to.
 * - "host": in that folder too, but this page can only see the scripts.
 * @typedef {"browser" | "link" | "folder" | "host"} Place
 */

// The host's limits, which are those of internal/script/source.
export const MAX_FILE_BYTES = 16 << 20;
export const MAX_TOTAL_BYTES = 64 << 20;
export const MAX_FILES = 1000;

const EXTENSIONS = {
  script: /\.(py|star)$/i,
  image: /\.(png|jpe?g|gif|bmp|webp)$/i,
  sound: /\.(wav|mp3|ogg|oga|opus)$/i,
  font: /\.(ttf|otf)$/i,
  map: /\.(tmx|tmj)$/i,
  data: /\.(txt|csv|tsv|json|xml|dat|map|lvl|level|tsx|tsj|tx|tj)$/i,
};

/** @typedef {keyof EXTENSIONS} Kind */

/** Returns what a file is, by its extension, or undefined if a game has no use for it. @param {string} name */
export const kindOf = (name) => /** @type {Kind[]} */ (Object.keys(EXTENSIONS)).find((kind) => EXTENSIONS[kind].test(name));

/** @param {Content} content */
export const toBytes = (content) => (typeof content === "string" ? new TextEncoder().encode(content) : content);

/**
 * Returns a file's bytes as a project holds them. A script, a map or a data file becomes text
 * if it is UTF-8. Otherwise it stays bytes, which the host decodes or refuses.
 * @param {string} name
 * @param {Uint8Array<ArrayBuffer>} bytes
 * @returns {Content}
 */
export function toContent(name, bytes) {
  if (!["script", "map", "data"].includes(kindOf(name) ?? "")) return bytes;
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes).replace(/\r\n?/g, "\n");
  } catch {
    return bytes;
  }
}

/** Returns why a name cannot be a file's, or empty if it can. Names use "/" between folders. @param {string} name */
export function nameProblem(name) {
  if (name.split("/").some((part) => !part || /^\.|[\p{Cc}\\:*?"<>|]|[ .]$/u.test(part))) return t("{file} cannot be the name of a file.", { file: name });
  return kindOf(name) ? "" : t("A game cannot use a file like {file}.", { file: name });
}

/** Dispatches "change" after each change, with the names of the files that it touched as its detail. */
export class Project extends EventTarget {
  /** @type {Details} */
  #details = { name: "", main: "" };
  /** @type {Map<string, Content>} */
  #files = new Map();

  /**
   * @param {ProjectData} data
   * @param {Place} place
   * @param {string} id Unique among the projects of a browser.
   */
  constructor(data, place = "browser", id = crypto.getRandomValues(new BigUint64Array(1))[0].toString(36)) {
    super();
    this.id = id;
    this.place = place;
    this.replace(data);
  }

  /** Whether the user may not change it. Its store still may. */
  get readOnly() {
    return this.place === "link" || this.place === "host";
  }

  /** @returns {Readonly<Details>} */
  get details() {
    return this.#details;
  }

  /** The files' names, with the main script first. */
  get names() {
    const { main } = this.#details;
    return [...this.#files.keys()].sort((a, b) => Number(b === main) - Number(a === main) || a.localeCompare(b, "en", { numeric: true }));
  }

  /** @returns {ProjectData} */
  get data() {
    return { ...this.#details, files: Object.fromEntries(this.#files) };
  }

  /** @param {string} name */
  read(name) {
    return this.#files.get(name);
  }

  /**
   * @param {string} name
   * @param {Content} content
   */
  write(name, content) {
    if (this.#files.get(name) === content) return;
    this.#files.set(name, content);
    this.#changed([name]);
  }

  /** @param {string} name */
  remove(name) {
    if (this.#files.delete(name)) this.#changed([name]);
  }

  /** @param {Partial<Details>} details */
  setDetails(details) {
    this.#details = { ...this.#details, ...details };
    this.#changed([]);
  }

  /** Replaces everything, as one change. @param {ProjectData} data */
  replace({ files, ...details }) {
    const before = this.#files;
    this.#details = details;
    this.#files = new Map(Object.entries(files));
    this.#changed([...new Set([...before.keys(), ...this.#files.keys()])].filter((name) => before.get(name) !== this.#files.get(name)));
  }

  /** Calls a function after each change. @param {(names: string[]) => void} listener */
  onChange(listener) {
    this.addEventListener("change", (event) => listener(/** @type {CustomEvent<string[]>} */ (event).detail));
  }

  /** @param {string[]} names */
  #changed(names) {
    this.dispatchEvent(new CustomEvent("change", { detail: names }));
  }
}
