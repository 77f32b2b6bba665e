// The project of "playfield play", whose files are the host's.

import { Project } from "./project.js";

/** @import {ScriptSource} from "../protocol.js" */
/** @import {Workspace} from "./workspace.js" */

/**
 * Shows the scripts that the host has loaded, unless they came from the page's own project.
 * @param {Workspace} workspace
 * @param {ScriptSource} source
 */
export function showHostSource(workspace, { main, files }) {
  const data = { name: main, main, files };
  if (!workspace.project) workspace.open(new Project(data, "host"));
  else if (workspace.project.place === "host") workspace.project.replace(data);
}
