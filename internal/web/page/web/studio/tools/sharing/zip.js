// Downloads a project as a zip, which holds its files as "playfield play" wants them.

import { saveBlob } from "../../../dom.js";
import { writeZip } from "./zipwriter.js";

/** @import {Project, ProjectData} from "../../project.js" */

/** The JSON of a project's details and "version". No project's file can have this name. */
export const DETAILS_FILE = ".playfield-project";
export const DETAILS_VERSION = 1;

/** @param {ProjectData} data */
export function projectZip({ files, ...details }) {
  return writeZip({ ...files, [DETAILS_FILE]: `${JSON.stringify({ version: DETAILS_VERSION, ...details, unsaved: undefined }, null, 2)}\n` });
}

/** Returns a project's name as one that every system and shell takes for a file. @param {Project} project */
export const fileStem = ({ details }) => (details.name.replace(/\.(py|star)$/i, "").match(/[\p{L}\p{M}\p{N}]{1,40}/gu) ?? ["game"]).slice(0, 6).join("-");

/** @param {Project} project */
export async function downloadProject(project) {
  saveBlob(`${fileStem(project)}.zip`, await projectZip(project.data));
}
