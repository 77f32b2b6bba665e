// The projects in IndexedDB. Each function is one transaction, which is what keeps tabs from overwriting each other.

import { resultOf, transactionsOf } from "../../../indexeddb.js";
import { FORMAT, contentKey, includesEdit, isHead, isSame, isVersion, mergeEdit, newHead, thinVersions, toSnapshot } from "./records.js";

/** @import {Content, ProjectData} from "../../project.js" */
/** @import {Edit, Head, Reason, Snapshot, Version} from "./records.js" */

/** A version that is yet to be stored. @typedef {{time: number, reason: Reason, data: ProjectData}} Checkpoint */
/** @typedef {Record<"projects" | "versions" | "contents" | "damaged", IDBObjectStore>} Stores */

const transact = transactionsOf("playfield.studio", FORMAT, {
  projects: { keyPath: "id" }, versions: { keyPath: ["id", "number"] }, contents: {}, damaged: { autoIncrement: true },
});

/** Dispatches "damage" when a record has been put aside. */
export const databaseEvents = new EventTarget();

/** The keys of a project's versions or contents. @param {string} id */
const rangeOf = (id) => IDBKeyRange.bound([id], [id, []]);

/**
 * Reads a project's records. Damaged ones are put aside, and the newest sound version replaces a damaged head.
 * @param {Stores} stores
 * @param {string} id
 * @returns {Promise<{head: Head | undefined, versions: Version[], keys: Set<string>}>}
 */
async function readRecords(stores, id) {
  const [record, allVersions, contentKeys] = await Promise.all([
    resultOf(stores.projects.get(id)), resultOf(stores.versions.getAll(rangeOf(id))), resultOf(stores.contents.getAllKeys(rangeOf(id)))]);
  if (record?.format > FORMAT) throw new DOMException("the project is from a newer version", "VersionError");
  const keys = new Set(contentKeys.map((key) => /** @type {string[]} */ (key)[1]));
  const versions = allVersions.filter((version) => isVersion(version, keys));
  const damagedVersions = allVersions.filter((version) => !versions.includes(version));
  const headIsDamaged = record && !isHead(record, keys);
  if (!headIsDamaged && !damagedVersions.length) return { head: record, versions, keys };

  const contents = await readContents(stores, id, [...keys]);
  stores.damaged.add({ time: Date.now(), records: [record, ...damagedVersions], contents: Object.fromEntries(contents) });
  stores.damaged.transaction.addEventListener("complete", () => databaseEvents.dispatchEvent(new Event("damage")));
  for (const { number } of damagedVersions) stores.versions.delete([id, number]);
  if (!headIsDamaged) return { head: record, versions, keys };
  const newest = versions.at(-1);
  const head = newest && newHead(id, record.place === "folder" ? "folder" : "browser", newest, newest.time);
  if (head) stores.projects.put(head);
  else deleteRecords(stores, id);
  return { head, versions, keys: head ? keys : new Set() };
}

/** @type {(stores: Stores, id: string, keys: string[]) => Promise<Map<string, Content>>} */
async function readContents(stores, id, keys) {
  const contents = await Promise.all(keys.map((key) => resultOf(stores.contents.get([id, key]))));
  return new Map(keys.map((key, i) => [key, contents[i]]));
}

/** @type {(stores: Stores, id: string) => void} */
function deleteRecords(stores, id) {
  stores.projects.delete(id);
  stores.versions.delete(rangeOf(id));
  stores.contents.delete(rangeOf(id));
}

/**
 * Returns a project's head, with the contents that the caller lacks, or null if it is not stored.
 * @param {string} id
 * @param {Set<string>} known The keys of the contents that the caller has.
 */
export const readProject = (id, known = new Set()) => transact(async (stores) => {
  const { head } = await readRecords(stores, id);
  if (!head) return null;
  return { head, contents: await readContents(stores, id, head.files.map(({ key }) => key).filter((key) => !known.has(key))) };
});

/**
 * Stores an edit and some versions, and deletes the contents that nothing uses any more.
 * @param {Edit} edit
 * @param {ProjectData | null} whole The project as its writer has it, or null for an edit from the journal.
 * @param {Checkpoint[]} checkpoints
 */
export const writeEdit = (edit, whole, checkpoints = []) => transact(async (stores) => {
  const { id, place, time } = edit;
  const { head: before, versions: storedVersions, keys } = await readRecords(stores, id);
  if (before && !whole && includesEdit(before, edit)) return;

  const contents = new Map(edit.files.flatMap(({ content }) => (content === null ? [] : [[contentKey(content), content]])));
  // The folder says what its project holds, so there the writer's copy replaces the stored one.
  const start = before && !(whole && place === "folder") ? before
    : { ...newHead(id, place, whole ? toSnapshot(whole, contents) : { details: edit.details, files: [] }, time), applied: before?.applied ?? [] };
  const head = before && !edit.files.length && !edit.changedDetails.length && start === before ? before : mergeEdit(start, edit, Boolean(whole));

  const versions = [...storedVersions];
  /** @type {(snapshot: Snapshot, time: number, reason: Reason) => void} */
  const addVersion = ({ details, files }, time, reason) => {
    const newest = versions.at(-1);
    const isRepeat = newest && isSame(newest, { details, files });
    if (isRepeat && reason !== "restore" && reason !== "discard") return;
    if (isRepeat && versions.length > 1) versions.pop();
    versions.push({ id, number: (newest?.number ?? 0) + 1, time, reason, details, files });
  };
  if (before && (!whole || before.applied[0]?.[0] !== edit.writer) && !isSame(before, head)) addVersion(before, before.changed, "earlier");
  for (const { data, time, reason } of checkpoints) addVersion(toSnapshot(data, contents), time, reason);
  const kept = thinVersions(versions, time);

  const used = new Set([head, ...kept].flatMap(({ files }) => files.map(({ key }) => key)));
  for (const key of keys) if (!used.has(key)) stores.contents.delete([id, key]);
  for (const [key, content] of contents) {
    // A view would be stored with the whole of its buffer.
    if (used.has(key) && !keys.has(key)) stores.contents.put(typeof content === "string" ? content : content.slice(), [id, key]);
  }
  for (const version of storedVersions) if (!kept.includes(version)) stores.versions.delete([id, version.number]);
  for (const version of kept) if (!storedVersions.includes(version)) stores.versions.put(version);
  stores.projects.put(head);
});

/** Returns the heads of the browser's own projects, and the number of those that only a newer version can read. */
export const readHeads = () => transact(async (stores) => {
  const all = await resultOf(stores.projects.getAll());
  const readable = all.filter(({ format }) => !(format > FORMAT));
  const records = await Promise.all(readable.filter(({ place }) => place !== "folder").map(({ id }) => readRecords(stores, id)));
  return { heads: records.flatMap(({ head }) => head ?? []), newer: all.length - readable.length };
});

/** Returns a project's versions, oldest first. @param {string} id */
export const readVersions = (id) => transact(async (stores) => (await readRecords(stores, id)).versions);

/** Returns what a version holds, or null if it has been thinned out. @param {Version} version */
export const readVersion = ({ id, details, files }) => transact(async (stores) => {
  const contents = await readContents(stores, id, files.map(({ key }) => key));
  return [...contents.values()].some((content) => content === undefined) ? null : toData({ details, files }, contents);
});

/** @type {(snapshot: Snapshot, contents: Map<string, Content>) => ProjectData} */
export const toData = ({ details, files }, contents) => (
  { ...details, files: Object.fromEntries(files.map(({ name, key }) => [name, /** @type {Content} */ (contents.get(key))])) });

/** @type {(id: string, fields: Partial<Pick<Head, "deleted" | "conflicts">>) => Promise<void>} */
export const updateHead = (id, fields) => transact(async (stores) => {
  const { head } = await readRecords(stores, id);
  if (head) stores.projects.put({ ...head, ...fields });
});

/** Deletes a project for good. It only deletes, so it works when storage is full. @param {string} id */
export const eraseRecords = (id) => transact(async (stores) => deleteRecords(stores, id));

/** Keeps something that cannot be read. @param {unknown} record */
export async function putAside(record) {
  await transact(async (stores) => stores.damaged.add({ time: Date.now(), records: [record], contents: {} }));
  databaseEvents.dispatchEvent(new Event("damage"));
}

export const countDamaged = () => transact((stores) => resultOf(stores.damaged.count()));
export const readDamaged = () => transact((stores) => resultOf(stores.damaged.getAll()));
