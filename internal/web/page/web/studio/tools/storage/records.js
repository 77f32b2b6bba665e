// The stored form of projects, and the rules for merging changes and thinning versions. docs/formats.md describes it.

/** @import {Content, Details, ProjectData} from "../../project.js" */

/** The version of the database, of its records and of the journal. */
export const FORMAT = 1;

/** A file, by the key of its content, and the writer that last changed it. @typedef {{name: string, key: string, writer?: string}} FileRef */
/** @typedef {{details: Details, files: FileRef[]}} Snapshot */
/** A file that two tabs changed at once, and the file that holds the other change. @typedef {{file: string, copy: string}} Conflict */

/**
 * A project's latest state. Times are in milliseconds, and `deleted` is 0 for one in use. `applied`
 * has the sequence number of each recent writer's last edit, with the latest writer first.
 * @typedef {Snapshot & {format: number, id: string, place: string, changed: number, deleted: number,
 *   applied: [string, number][], conflicts: Conflict[]}} Head
 */

/** Why a version was kept. @typedef {"start" | "apply" | "typing" | "earlier" | "discard" | "restore"} Reason */
/** @typedef {Snapshot & {id: string, number: number, time: number, reason: Reason}} Version */

/**
 * A writer's changes that are not stored yet. A writer is one tab's open copy of a project.
 * @typedef {object} Edit
 * @property {string} id
 * @property {string} place
 * @property {string} writer
 * @property {number} sequence Grows with each change.
 * @property {number} time
 * @property {Details} details
 * @property {string[]} changedDetails
 * @property {{name: string, base: string, content: Content | null}[]} files `base` is the key that the change started from, or empty. Null removes a file.
 */

const MAX_WRITERS = 20;

/** @type {WeakMap<Uint8Array, string>} */
const keysOfBytes = new WeakMap();

/** Returns a content's kind, length and 64-bit hash. Keys are compared only within one project. @param {Content} content */
export function contentKey(content) {
  const isText = typeof content === "string";
  const known = !isText && keysOfBytes.get(content);
  if (known) return known;
  let [a, b] = [1, 2];
  for (let i = 0; i < content.length; i++) {
    const unit = isText ? content.charCodeAt(i) : content[i];
    a = Math.imul(a ^ unit, 0x9e3779b1);
    a ^= a >>> 15;
    b = Math.imul(b + unit, 0x85ebca6b);
    b = (b << 13) | (b >>> 19);
  }
  const key = [isText ? "t" : "b", content.length, (a >>> 0).toString(36), (b >>> 0).toString(36)].join("-");
  if (!isText) keysOfBytes.set(content, key);
  return key;
}

/**
 * Returns a project's snapshot, and adds its contents to a map by their keys.
 * @param {ProjectData} data
 * @param {Map<string, Content>} contents
 * @returns {Snapshot}
 */
export function toSnapshot({ files, ...details }, contents = new Map()) {
  return { details, files: Object.entries(files).map(([name, content]) => {
    const key = contentKey(content);
    contents.set(key, content);
    return { name, key };
  }) };
}

/** @param {Snapshot} snapshot */
export const keysByName = ({ files }) => new Map(files.map(({ name, key }) => [name, key]));

/** Returns the names of the details that differ. @type {(a: Details, b: Details) => (keyof Details)[]} */
export const differingDetails = (a, b) => /** @type {(keyof Details)[]} */ (Object.keys({ ...a, ...b }))
  .filter((name) => JSON.stringify(a[name]) !== JSON.stringify(b[name]));

/** Returns the files that were added, changed and removed between two snapshots. @type {(from: Snapshot, to: Snapshot) => Record<"added" | "changed" | "removed", string[]>} */
export function compareFiles(from, to) {
  const [before, after] = [keysByName(from), keysByName(to)];
  return {
    added: [...after.keys()].filter((name) => !before.has(name)),
    changed: [...after.keys()].filter((name) => before.has(name) && before.get(name) !== after.get(name)),
    removed: [...before.keys()].filter((name) => !after.has(name)),
  };
}

/** @type {(a: Snapshot, b: Snapshot) => boolean} */
export const isSame = (a, b) => !differingDetails(a.details, b.details).length && !Object.values(compareFiles(a, b)).flat().length;

/** @param {any} details */
export const isDetails = (details) => typeof details?.name === "string" && typeof details.main === "string";

/** Reports whether a record has details, and files whose contents are all stored. @type {(record: any, keys: Set<string>) => boolean} */
const isSnapshot = (record, keys) => isDetails(record?.details) && Array.isArray(record.files)
  && record.files.every((/** @type {any} */ file) => typeof file?.name === "string" && keys.has(file.key));

/** @type {(record: any, keys: Set<string>) => boolean} */
export const isHead = (record, keys) => isSnapshot(record, keys) && record.format === FORMAT && Number.isFinite(record.changed)
  && Array.isArray(record.applied) && record.applied.every(Array.isArray) && Array.isArray(record.conflicts) && record.conflicts.every(Boolean);

/** @type {(record: any, keys: Set<string>) => boolean} */
export const isVersion = (record, keys) => isSnapshot(record, keys) && Number.isFinite(record.time) && Number.isInteger(record.number);

/** @type {(id: string, place: string, snapshot: Snapshot, time: number) => Head} */
export const newHead = (id, place, { details, files }, changed) => ({ format: FORMAT, id, place, details, files, changed, deleted: 0, applied: [], conflicts: [] });

/** Reports whether a head has an edit already. @type {(head: Head, edit: Edit) => boolean} */
export const includesEdit = (head, edit) => head.applied.some(([writer, sequence]) => writer === edit.writer && sequence >= edit.sequence);

/**
 * Returns a head with an edit merged in, file by file. Where another writer has changed the same
 * file, one side goes to a copy beside it. A folder's project gets no copies, as they would reach the disk.
 * @param {Head} head
 * @param {Edit} edit
 * @param {boolean} editWins Whether the edit's side of a conflict keeps the file's name.
 * @returns {Head}
 */
export function mergeEdit(head, edit, editWins) {
  const { writer } = edit;
  const files = new Map(head.files.map((file) => [file.name, file]));
  const conflicts = [...head.conflicts];
  for (const { name, base, content } of edit.files) {
    const stored = files.get(name);
    const key = content === null ? "" : contentKey(content);
    if (key === stored?.key) continue;
    if (stored && stored.key !== base && stored.writer !== writer && head.place === "browser") {
      if (key === base) continue; // changed, and changed back
      const loser = editWins ? stored.key : key;
      if (!loser) continue;
      const copy = copyName(name, [...files.keys(), ...edit.files.map((file) => file.name)]);
      files.set(copy, { name: copy, key: loser });
      conflicts.push({ file: name, copy });
      if (!editWins) continue;
    }
    if (key) files.set(name, { name, key, writer });
    else files.delete(name);
  }
  const changedDetails = edit.changedDetails.map((name) => [name, edit.details[/** @type {keyof Details} */ (name)]]);
  /** @type {Head["applied"]} */
  const applied = [[writer, edit.sequence], ...head.applied.filter(([other]) => other !== writer)];
  return {
    ...head, details: { ...head.details, ...Object.fromEntries(changedDetails) }, files: [...files.values()], conflicts,
    changed: Math.max(head.changed, edit.time), deleted: 0, applied: applied.slice(0, MAX_WRITERS),
  };
}

/** @type {(name: string, taken: string[]) => string} */
function copyName(name, taken) {
  for (let n = 1; ; n++) {
    const copy = name.replace(/(\.[^./]*)?$/, `_conflict${n}$1`);
    if (!taken.includes(copy)) return copy;
  }
}

/** Reports whether a change removes a file, or more of a text than typing does. @type {(before: Content | undefined, after: Content | undefined) => boolean} */
export function discardsMuch(before, after) {
  if (after === undefined) return before !== undefined;
  if (typeof before !== "string" || typeof after !== "string") return false;
  const shorter = Math.min(before.length, after.length);
  let [start, end] = [0, 0];
  while (start < shorter && before[start] === after[start]) start++;
  while (start + end < shorter && before.at(-1 - end) === after.at(-1 - end)) end++;
  return before.length - start - end > 80;
}

const MINUTE = 60_000;
const HOUR = 60 * MINUTE;
const DAY = 24 * HOUR;
/** Up to each age, one version is kept for each period. */
const PERIODS = [[2 * HOUR, 5 * MINUTE], [2 * DAY, HOUR], [60 * DAY, DAY], [Infinity, 30 * DAY]];
const RECENT_VERSIONS = 20;

/**
 * Returns the versions to keep: the first, the most recent, the most recent of those
 * from before something was discarded, and the last of each period.
 * @param {Version[]} versions Oldest first.
 * @param {number} now
 */
export function thinVersions(versions, now) {
  const lastOfPeriod = new Map(versions.map((version) => {
    const [, period] = PERIODS.find(([age]) => now - version.time < age) ?? PERIODS[0];
    return [`${period} ${Math.floor(version.time / period)}`, version];
  }));
  const beforeLosses = versions.filter(({ reason }) => reason === "discard" || reason === "restore");
  const kept = new Set([versions[0], ...versions.slice(-RECENT_VERSIONS), ...beforeLosses.slice(-RECENT_VERSIONS), ...lastOfPeriod.values()]);
  return versions.filter((version) => kept.has(version));
}
