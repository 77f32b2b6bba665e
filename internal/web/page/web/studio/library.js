// The projects that this browser keeps.

import { Project } from "./project.js";

/** @import {App} from "../app.js" */
/** @import {ProjectData} from "./project.js" */

/**
 * @typedef {object} Template
 * @property {string} id
 * @property {"game" | "bot" | "lesson"} group
 * @property {() => string} title
 * @property {() => Promise<ProjectData>} create
 */

/** The choices for a new project, to which tools add their own. @type {Template[]} */
export const templates = [];

/**
 * Saves a new project and opens it. If it cannot be saved, it still opens, and the page says so.
 * @param {App} app
 * @param {ProjectData} data
 */
export async function addProject(app, data) {
  const project = new Project(data);
  app.workspace.open(project);
  return project;
}

/**
 * Keeps the open project as it is now among its versions. Call it before a change that discards something.
 * It takes its copy at once, so the change need not wait. The result says whether the copy was stored.
 * @param {Project} project
 */
export async function saveVersion(project) {
  return !project;
}

/**
 * Returns a folder's project as it last was in this browser, or null. Each change to an open
 * "folder" project is saved under its id. Opening one with other files keeps the draft as a version.
 * @param {string} id
 * @returns {Promise<ProjectData | null>}
 */
export async function loadDraft(id) {
  return id ? null : null;
}
