// The projects that this browser keeps.

import { problemOf } from "../../../indexeddb.js";
import { t } from "../../../language.js";
import { forgetProjectValues } from "../../../storage.js";
import { eraseRecords, putAside, readHeads, readProject, toData, updateHead, writeEdit } from "./database.js";
import { JOURNAL_PREFIX, readJournal, removeJournal } from "./journal.js";
import { Project } from "../../project.js";
import { Saver } from "./saver.js";
import { emptyPygameZero, starter } from "./templates.js";

/** @import {App} from "../../../app.js" */
/** @import {Problem} from "../../../indexeddb.js" */
/** @import {ProjectData} from "../../project.js" */
/** @import {Head, Reason} from "./records.js" */
/** @import {Workspace} from "../../workspace.js" */

/**
 * @typedef {object} Template
 * @property {string} id
 * @property {"game" | "bot" | "lesson"} group
 * @property {() => string} title
 * @property {() => Promise<ProjectData>} create
 */

/** A project in the list. `deleted` is 0 for one in use. @typedef {{id: string, name: string, lesson?: string, changed: number, deleted: number}} Summary */

/** After this long, another tab's journal entry is taken to be one that it left behind. */
const ORPHAN_DELAY_MS = 1000;

/** The choices for a new project, to which tools add their own. @type {Template[]} */
export const templates = [starter, emptyPygameZero];

/** Dispatches "status" when a saver's state may have changed, and "list" when another tab has changed a project. */
export const libraryEvents = new EventTarget();

/** The savers of the open project, and of any others that have something left to store. @type {Map<Project, Saver>} */
export const savers = new Map();

/** A project has one saver for as long as it exists. @type {WeakMap<Project, Saver>} */
const attached = new WeakMap();

const otherTabs = new BroadcastChannel("playfield.studio");

/** Saves each change to the workspace's projects, and follows the changes of other tabs. @param {Workspace} workspace */
export function saveChanges(workspace) {
  libraryEvents.addEventListener("status", () => {
    for (const [project, saver] of savers) if (project !== workspace.project && saver.isIdle) savers.delete(project);
  });
  const opened = () => {
    const { project } = workspace;
    // An unchanged starter is not stored, but syncing it shows whether storage works.
    if (project?.place === "browser") void saverOf(project).sync();
    if (project?.place === "folder") void saverOf(project).saveNew();
    libraryEvents.dispatchEvent(new Event("status"));
  };
  workspace.on("open", opened);
  // A version for each stroke would soon push out those of the code.
  workspace.on("apply", (drawn) => !drawn.length && workspace.project && saveVersion(workspace.project, "apply"));

  otherTabs.onmessage = ({ data: id }) => {
    for (const saver of savers.values()) if (saver.project.id === id) void saver.sync();
    libraryEvents.dispatchEvent(new Event("list"));
  };
  const catchUp = async () => {
    if (!savers.size) return;
    if (!document.hidden) await recoverJournal();
    for (const saver of savers.values()) void saver.sync();
  };
  let timer = 0;
  addEventListener("storage", ({ key, newValue }) => {
    if (!key?.startsWith(JOURNAL_PREFIX) || !newValue) return;
    clearTimeout(timer);
    timer = setTimeout(catchUp, ORPHAN_DELAY_MS);
  });
  document.addEventListener("visibilitychange", catchUp);
}

/**
 * @param {Project} project
 * @param {Head} [head]
 */
function saverOf(project, head) {
  const saver = attached.get(project) ?? new Saver(project, head);
  savers.set(project, saver);
  if (attached.has(project)) return saver;
  attached.set(project, saver);
  saver.addEventListener("status", () => {
    if (!saver.isIdle) savers.set(project, saver);
    libraryEvents.dispatchEvent(new Event("status"));
  });
  saver.addEventListener("write", () => {
    otherTabs.postMessage(project.id);
    if (project.place === "browser") askToPersist();
  });
  return saver;
}

let askedToPersist = false;

/** Asks the browser not to clear the site's storage when the disk runs low. Plain HTTP cannot ask. */
function askToPersist() {
  if (!askedToPersist) navigator.storage?.persist?.().catch(() => {});
  askedToPersist = true;
}

/** The journal's entries, except those that this page is still writing. */
const foreignEntries = () => readJournal().filter(({ writer }) => ![...savers.values()].some((saver) => saver.writer === writer));

/** Stores what other pages left in the journal. It does no harm to store an entry twice, or one whose tab is still open. */
async function recoverJournal() {
  for (const { writer, text, edit } of foreignEntries()) {
    try {
      await (edit ? writeEdit(edit, null) : putAside(text));
      removeJournal(writer, text);
      if (edit) otherTabs.postMessage(edit.id);
    } catch {
      // The entry stays, and opening its project takes it over.
    }
  }
}

/** Returns the projects, with the last changed first, and why some may be missing. */
export async function listProjects() {
  await recoverJournal();
  /** @type {Map<string, Summary>} */
  const projects = new Map();
  /** @type {Problem | null} */
  let problem;
  try {
    const { heads, newer } = await readHeads();
    for (const { id, details, changed, deleted } of heads) projects.set(id, { id, name: details.name, lesson: details.lesson, changed, deleted });
    problem = newer ? "newer" : null;
  } catch (error) {
    problem = problemOf(error);
  }
  for (const { edit } of foreignEntries()) {
    if (edit?.place === "browser") projects.set(edit.id, { id: edit.id, name: edit.details.name, lesson: edit.details.lesson, changed: edit.time, deleted: 0 });
  }
  for (const [{ id, place, details }, saver] of savers) {
    if (place === "browser" && saver.hasUnsaved) projects.set(id, { id, name: details.name, lesson: details.lesson, changed: saver.changedAt, deleted: 0 });
  }
  return { projects: [...projects.values()].sort((a, b) => b.changed - a.changed), problem };
}

/** Returns a listed project, whose changes are then saved. It fails with a message for the user. @param {string} id */
export async function loadProject(id) {
  const loaded = [...savers.keys()].find((project) => project.id === id && project.place === "browser");
  if (loaded) return loaded;
  const entry = foreignEntries().filter(({ edit }) => edit?.id === id).at(-1);
  const stored = await readProject(id).catch(() => null);
  const data = stored ? toData(stored.head, stored.contents) : entry?.edit && { ...entry.edit.details, files: {} };
  if (!data) throw new Error(t("That project could not be read."));
  const project = new Project(data, "browser", id);
  const saver = saverOf(project, stored?.head);
  if (entry?.edit) {
    saver.adopt(entry.edit);
    if (saver.isJournaled) removeJournal(entry.writer, entry.text);
  }
  return project;
}

/** Saves a new project without opening it. @param {ProjectData} data */
export function createProject(data) {
  const project = new Project(data);
  void saverOf(project).saveNew();
  return project;
}

/**
 * Saves a new project and opens it. If it cannot be saved, it still opens, and the page says so.
 * @param {App} app
 * @param {ProjectData} data
 */
export async function addProject(app, data) {
  const project = createProject(data);
  app.workspace.open(project);
  await saverOf(project).sync();
  return project;
}

/**
 * Keeps a project as it is now among its versions. Call it before a change that discards something.
 * It takes its copy at once, so the change need not wait. The result says whether the copy was stored.
 * @param {Project} project The open one, or another state of it under the same ID.
 * @param {Reason} reason
 */
export async function saveVersion(project, reason = "discard") {
  if (project.readOnly) return false;
  const saver = [...savers.values()].filter((saver) => saver.project.id === project.id).at(-1) ?? saverOf(project);
  return saver.keepVersion(reason, project.data);
}

/**
 * Returns a folder's project as it last was in this browser, or null. Each change to an open
 * "folder" project is saved under its id. Opening one with other files keeps the draft as a version.
 * @param {string} id
 * @returns {Promise<ProjectData | null>}
 */
export async function loadDraft(id) {
  await recoverJournal();
  const stored = await readProject(id).catch(() => null);
  return stored && toData(stored.head, stored.contents);
}

/** Moves a project to the deleted ones, or back. A change in any tab also brings it back. @type {(id: string, deleted: boolean) => Promise<void>} */
export const setDeleted = (id, deleted) => changeHead(id, { deleted: deleted ? Date.now() : 0 });

/** Stops telling of a project's conflicts. Their copies stay. @param {string} id */
export const dismissConflicts = (id) => changeHead(id, { conflicts: [] });

/** @type {typeof updateHead} */
async function changeHead(id, fields) {
  const sync = () => Promise.all([...savers.values()].filter(({ project }) => project.id === id).map((saver) => saver.sync()));
  await sync();
  await updateHead(id, fields);
  otherTabs.postMessage(id);
  await sync();
}

/** Deletes a project for good, with its versions, best scores and settings. @param {string} id */
export async function eraseProject(id) {
  for (const saver of savers.values()) if (saver.project.id === id) await saver.abandon();
  for (const { writer, edit } of readJournal()) if (edit?.id === id) removeJournal(writer);
  await eraseRecords(id);
  forgetProjectValues(id);
  otherTabs.postMessage(id);
  await Promise.all([...savers.values()].map((saver) => saver.sync()));
}
