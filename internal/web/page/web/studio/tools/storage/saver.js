// Keeps one open project and its stored copy in step.

import { problemOf } from "../../../indexeddb.js";
import { readProject, writeEdit } from "./database.js";
import { removeJournal, writeJournal } from "./journal.js";
import { contentKey, differingDetails, discardsMuch, keysByName } from "./records.js";

/** @import {Problem} from "../../../indexeddb.js" */
/** @import {Checkpoint} from "./database.js" */
/** @import {Content, Project} from "../../project.js" */
/** @import {Conflict, Edit, Head, Reason} from "./records.js" */

const SAVE_DELAY_MS = 300;
const RETRY_DELAY_MS = 2000;
const TYPING_VERSION_INTERVAL_MS = 2 * 60_000;
/** How many versions wait in memory while storage fails. */
const MAX_CHECKPOINTS = 20;

/** Dispatches "status" when its public fields may have changed, and "write" when it has stored something. */
export class Saver extends EventTarget {
  writer = crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);
  /** Why the last attempt failed. @type {Problem | null} */
  problem = null;
  /** Whether the latest versions were given up to make room for the project itself. */
  skipsVersions = false;
  /** @type {Conflict[]} */
  conflicts = [];
  /** False for a starter that nobody has changed, and for a project that another tab has erased. */
  isStored = false;
  /** Whether the journal has every unsaved change. */
  isJournaled = true;
  changedAt = Date.now();

  /** The key of each file's stored content, as last seen. @type {Map<string, string>} */
  #base = new Map();
  #sequence = 0;
  /** The unsaved files and details, each with the sequence number of its last change. @type {Map<string, number>} */
  #dirtyFiles = new Map();
  /** @type {Map<string, number>} */
  #dirtyDetails = new Map();
  /** @type {Checkpoint[]} */
  #checkpoints = [];
  #checkpointAt = Date.now();
  /** The project before its latest change. */
  #previous;
  #following = false;
  #timer = 0;
  #queue = Promise.resolve(true);

  /**
   * @param {Project} project
   * @param {Head} [head] What it was read from.
   */
  constructor(project, head) {
    super();
    this.project = project;
    this.#previous = project.data;
    if (head) {
      this.isStored = true;
      this.conflicts = head.conflicts;
      this.#base = keysByName(head);
    }
    project.onChange((names) => this.#changed(names));
  }

  get hasUnsaved() {
    return this.#dirtyFiles.size + this.#dirtyDetails.size > 0;
  }

  /** Whether it has nothing left to store. */
  get isIdle() {
    return !this.hasUnsaved && !this.#checkpoints.length;
  }

  /** Stores all of a project that is not stored yet. */
  saveNew() {
    this.#markNew();
    this.#journal();
    return this.sync();
  }

  /** Takes over an edit from the journal that could not be stored. @param {Edit} edit */
  adopt({ files, details, changedDetails }) {
    this.#sequence++;
    this.#quietly(() => {
      for (const { name, base, content } of files) {
        if (content === null) this.project.remove(name);
        else this.project.write(name, content);
        this.#base.set(name, base);
        this.#dirtyFiles.set(name, this.#sequence);
      }
      this.project.setDetails(details);
    });
    for (const name of changedDetails) this.#dirtyDetails.set(name, this.#sequence);
    this.#journal();
    this.#syncAfter(0);
  }

  /**
   * Keeps a version, and returns whether it was stored.
   * @param {Reason} reason
   * @param {Checkpoint["data"]} data
   */
  async keepVersion(reason, data) {
    // The first change to a project keeps what it was.
    if (!this.isStored && !this.hasUnsaved) return true;
    this.#addCheckpoint(reason, data);
    return (await this.sync()) && !this.skipsVersions;
  }

  /** Stores this tab's changes, takes in those of others, and returns whether that worked. */
  sync() {
    clearTimeout(this.#timer);
    this.#timer = 0;
    this.#queue = this.#queue.then(async () => {
      try {
        await this.#write();
        if (this.project.place === "browser") await this.#follow();
        this.problem = null;
      } catch (error) {
        this.problem = problemOf(error);
        this.#syncAfter(RETRY_DELAY_MS);
      }
      this.dispatchEvent(new Event("status"));
      return !this.problem;
    });
    return this.#queue;
  }

  /** Gives up the unsaved changes of a project that is being erased. */
  async abandon() {
    this.#dirtyFiles.clear();
    this.#dirtyDetails.clear();
    this.#checkpoints = [];
    this.#journal();
    await this.#queue;
  }

  /** @param {string[]} names */
  #changed(names) {
    if (this.#following) return;
    const { files, ...details } = this.#previous;
    const changedDetails = differingDetails(details, this.project.details);
    if (!names.length && !changedDetails.length) return;
    if (!this.isStored && !this.hasUnsaved) this.#markNew();
    else if (names.some((name) => discardsMuch(files[name], this.project.read(name)))) this.#addCheckpoint("discard", this.#previous);
    else if (Date.now() - this.#checkpointAt > TYPING_VERSION_INTERVAL_MS) this.#addCheckpoint("typing", this.#previous);
    this.#previous = this.project.data;
    this.changedAt = Date.now();
    this.#sequence++;
    for (const name of names) this.#dirtyFiles.set(name, this.#sequence);
    for (const name of changedDetails) this.#dirtyDetails.set(name, this.#sequence);
    this.#journal();
    this.#syncAfter(this.isJournaled && !this.#checkpoints.length ? SAVE_DELAY_MS : 0);
    this.dispatchEvent(new Event("status"));
  }

  #markNew() {
    this.#sequence++;
    for (const name of this.project.names) this.#dirtyFiles.set(name, this.#sequence);
    this.#dirtyDetails.set("name", this.#sequence);
    this.#addCheckpoint("start", this.#previous);
  }

  /**
   * @param {Reason} reason
   * @param {Checkpoint["data"]} data
   */
  #addCheckpoint(reason, data) {
    this.#checkpointAt = Date.now();
    this.#checkpoints = [...this.#checkpoints, { time: Date.now(), reason, data }].slice(-MAX_CHECKPOINTS);
  }

  /** @param {number} delay */
  #syncAfter(delay) {
    this.#timer ||= setTimeout(() => this.sync(), delay);
  }

  /** @returns {Edit} */
  #edit() {
    const { project, writer } = this;
    const files = [...this.#dirtyFiles.keys()].map((name) => ({ name, base: this.#base.get(name) ?? "", content: project.read(name) ?? null }));
    const { id, place, details } = project;
    return { id, place, writer, sequence: this.#sequence, time: Date.now(), details, changedDetails: [...this.#dirtyDetails.keys()], files };
  }

  #journal() {
    if (!this.hasUnsaved) removeJournal(this.writer);
    this.isJournaled = !this.hasUnsaved || writeJournal(this.#edit());
  }

  async #write() {
    if (this.isIdle) return;
    const [edit, data, checkpoints] = [this.#edit(), this.project.data, this.#checkpoints];
    try {
      await writeEdit(edit, data, checkpoints);
      if (checkpoints.length) this.skipsVersions = false;
    } catch (error) {
      // A version may hold the very file that was removed to make room.
      if (problemOf(error) !== "full" || !checkpoints.length) throw error;
      await writeEdit(edit, data);
      this.skipsVersions = true;
    }
    this.isStored = true;
    this.#checkpoints = this.#checkpoints.filter((checkpoint) => !checkpoints.includes(checkpoint));
    for (const { name, content } of edit.files) this.#base.set(name, content === null ? "" : contentKey(content));
    for (const dirty of [this.#dirtyFiles, this.#dirtyDetails]) {
      for (const [name, sequence] of dirty) if (sequence <= edit.sequence) dirty.delete(name);
    }
    this.#journal();
    this.dispatchEvent(new Event("write"));
  }

  /** Takes the stored state of everything that has no unsaved change here. */
  async #follow() {
    /** @type {Map<string, Content>} */
    const known = new Map();
    for (const [name, key] of this.#base) {
      const content = this.project.read(name);
      if (content !== undefined && !this.#dirtyFiles.has(name)) known.set(key, content);
    }
    const stored = await readProject(this.project.id, new Set(known.keys()));
    this.isStored = Boolean(stored);
    this.conflicts = stored?.head.conflicts ?? [];
    if (!stored) return;

    const keys = keysByName(stored.head);
    const { files: current, ...details } = this.project.data;
    const files = new Map(Object.entries(current));
    let differs = false;
    for (const name of new Set([...files.keys(), ...keys.keys()])) {
      const key = keys.get(name) ?? "";
      if (this.#dirtyFiles.has(name) || (key === this.#base.get(name) && files.has(name) === keys.has(name))) continue;
      const content = known.get(key) ?? stored.contents.get(key);
      if (content === undefined) files.delete(name);
      else files.set(name, content);
      this.#base.set(name, key);
      differs = true;
    }
    const newDetails = differingDetails(details, stored.head.details).filter((name) => !this.#dirtyDetails.has(name));
    if (!differs && !newDetails.length) return;
    const changes = Object.fromEntries(newDetails.map((name) => [name, stored.head.details[name]]));
    this.#quietly(() => this.project.replace({ ...details, ...changes, files: Object.fromEntries(files) }));
  }

  /** Changes the project without treating that as the user's edit. @param {() => void} change */
  #quietly(change) {
    this.#following = true;
    change();
    this.#following = false;
    this.#previous = this.project.data;
  }
}
