// Keeps a project and its folder in step, without losing a change on either side. It knows nothing of the page or the network.

import { clashesOf, merge, mergedText } from "./merge.js";

/** @import {DiskFile, FileChange} from "./folderapi.js" */
/** @import {Choice, Clash} from "./merge.js" */
/** @import {Content, Project} from "../../project.js" */

/** For each file with unsaved edits, what they started from. It is stored with the draft. @typedef {Record<string, {version: string, text?: string}>} Unsaved */

/** A file that was changed both here and on the disk. Only text with a common past is merged. @typedef {DiskFile & {merged?: (string | Clash)[]}} Conflict */

/** Stands for the version of a draft's file that had no edits, so that the disk's is fetched. */
const UNKNOWN_VERSION = "?";

/** @type {(a: Content | undefined, b: Content | undefined) => boolean} */
export const sameContent = (a, b) => a === b || (typeof a === "object" && typeof b === "object" && a.length === b.length && a.every((byte, i) => byte === b[i]));

export class FolderSync {
  /** Until one is settled, the project has our side, and the disk the other. @type {Map<string, Conflict>} */
  conflicts = new Map();

  /** Each file as it was when both sides last agreed. @type {Map<string, DiskFile>} */
  #bases = new Map();

  /** @param {Project} project A draft, or an empty project. */
  constructor(project) {
    this.project = project;
    for (const name of project.names) this.#bases.set(name, { version: UNKNOWN_VERSION, content: project.read(name) });
    for (const [name, { version, text }] of Object.entries(project.details.unsaved ?? {})) this.#bases.set(name, { version, content: text });
  }

  /** The version of each file that either side had. */
  get versions() {
    return new Map([...this.project.names, ...this.#bases.keys()].map((name) => [name, this.#bases.get(name)?.version ?? ""]));
  }

  /** What a save has to do. @returns {FileChange[]} */
  get changes() {
    return [...this.versions].map(([name, version]) => ({ name, version, content: this.project.read(name) }))
      .filter(({ name, version, content }) => (content === undefined ? version !== "" : !version || !sameContent(content, this.#bases.get(name)?.content)));
  }

  /** The files that a save would delete, other than by renaming them. */
  get deletions() {
    const { changes } = this;
    const isRenamed = (/** @type {string} */ name) => changes.some(({ version, content }) => !version && sameContent(content, this.#bases.get(name)?.content));
    return changes.filter(({ name, content }) => content === undefined && !isRenamed(name)).map(({ name }) => name);
  }

  /** @returns {Unsaved} */
  get unsaved() {
    return Object.fromEntries(this.changes.map(({ name, version }) => {
      const text = this.#bases.get(name)?.content;
      return [name, typeof text === "string" ? { version, text } : { version }];
    }));
  }

  /**
   * Takes in what is on the disk. A file's edits outlast its deletion by the other side.
   * @param {Map<string, DiskFile>} files The answer to `versions`.
   * @param {string[]} skipped Files that exist, but could not be read.
   * @returns {Map<string, Content | undefined>} What the project must now be given, with nothing for a file to remove.
   */
  follow(files, skipped) {
    const updates = new Map();
    this.conflicts.clear();
    for (const name of new Set([...files.keys(), ...this.#bases.keys()])) {
      const [base, theirs, mine] = [this.#bases.get(name), files.get(name), this.project.read(name)];
      const edited = !sameContent(mine, base?.content);
      if (skipped.includes(name)) continue;
      if (!theirs) {
        // The base stays, since some editors delete a file before they write it again.
        if (mine !== undefined && (edited || !base?.version || name === this.project.details.main)) this.#bases.set(name, { ...base, version: "" });
        else {
          this.#bases.delete(name);
          if (mine !== undefined) updates.set(name, undefined);
        }
      } else if (theirs.content === undefined) {
        continue;
      } else if (sameContent(mine, theirs.content)) {
        this.#bases.set(name, { ...theirs, content: mine });
      } else if (sameContent(base?.content, theirs.content)) {
        this.#bases.set(name, theirs);
      } else if (!edited || mine === undefined) {
        this.#bases.set(name, theirs);
        updates.set(name, theirs.content);
      } else {
        const merged = this.#merge(name, theirs.content);
        if (merged && !clashesOf(merged).length) {
          this.#bases.set(name, theirs);
          updates.set(name, mergedText(merged, "mine"));
        } else this.conflicts.set(name, { ...theirs, merged });
      }
    }
    return updates;
  }

  /**
   * Settles a conflict. Where there are no lines to merge, keeping both gives ours a numbered name.
   * @param {string} name
   * @param {Choice} choice
   * @returns {Map<string, Content | undefined>} As for `follow`.
   */
  settle(name, choice) {
    const { version, content } = this.conflicts.get(name) ?? {};
    if (version === undefined || content === undefined) return new Map();
    const merged = this.#merge(name, content);
    this.conflicts.delete(name);
    this.#bases.set(name, { version, content });
    if (merged) return new Map([[name, mergedText(merged, choice)]]);
    const mine = this.project.read(name);
    const updates = new Map([[name, choice === "mine" ? mine : content]]);
    if (choice === "both") updates.set(this.#freeName(name), mine);
    return updates;
  }

  /**
   * Notes the changes that reached the disk.
   * @param {FileChange[]} changes
   * @param {Record<string, string>} saved Their new versions.
   */
  markSaved(changes, saved) {
    for (const { name, content } of changes.filter(({ name }) => Object.hasOwn(saved, name))) {
      if (content === undefined) this.#bases.delete(name);
      else this.#bases.set(name, { version: saved[name], content });
    }
  }

  /** Forgets that files were removed from the project, so that `follow` brings them back. @param {string[]} names */
  undelete(names) {
    for (const name of names) this.#bases.set(name, { version: "" });
  }

  /**
   * @param {string} name
   * @param {Content} theirs
   */
  #merge(name, theirs) {
    const [base, mine] = [this.#bases.get(name)?.content, this.project.read(name)];
    return typeof base === "string" && typeof mine === "string" && typeof theirs === "string" ? merge(base, mine, theirs) : undefined;
  }

  /** @param {string} name */
  #freeName(name) {
    for (let number = 2; ; number++) {
      const numbered = name.replace(/\.[^.]*$/, (extension) => `_${number}${extension}`);
      if (!this.versions.has(numbered)) return numbered;
    }
  }
}
