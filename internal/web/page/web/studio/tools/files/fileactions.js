// Making, renaming and deleting a project's files. Each action fails with a message for the user.

import { t } from "../../../language.js";
import { assetName, findName, frameName, identifier, splitName } from "./filenames.js";
import { writeFiles } from "./filesize.js";
import { saveVersion } from "../storage/library.js";
import { kindOf, nameProblem } from "../../project.js";

/** @import {Project} from "../../project.js" */

/** Fails unless a game could use a new file of this name. @type {(others: string[], name: string) => void} */
export function checkNewName(others, name) {
  const problem = nameProblem(name);
  if (problem) throw new Error(problem);
  const { folder, stem, extension } = splitName(name);
  const usable = kindOf(name) === "script" ? folder + identifier(stem) + extension.toLowerCase() : /^(images|sounds|music|fonts)\//.test(name) ? assetName(name) : name;
  if (usable !== name) throw new Error(t("Code cannot use that name. Try {name}.", { name: usable }));
  // A name cannot be both a file's and a folder's.
  const taken = findName(others, name) ?? others.find((other) => other.startsWith(`${name}/`) || name.startsWith(`${other}/`));
  if (taken) throw new Error(t("The project already has {files}.", { files: taken }));
}

/** Adds an empty script or data file, and returns its name. @type {(project: Project, typed: string) => string} */
export function createTextFile(project, typed) {
  const name = splitName(typed).extension ? typed : `${typed}.py`;
  checkNewName(project.names, name);
  if (kindOf(name) !== "script" && kindOf(name) !== "data") throw new Error(t("A script's name ends in .py, and a data file's in .txt, .csv or .json."));
  writeFiles(project, { [name]: "" });
  return name;
}

/**
 * Renames or moves a file with its frames, as one change, and returns its new name.
 * @param {Project} project
 * @param {string[]} names The file, and any further frames.
 * @param {string} typed
 */
export function renameFile(project, names, typed) {
  const { extension } = splitName(names[0]);
  const name = splitName(typed).extension ? typed : typed + extension;
  if (name === names[0]) return name;
  const others = project.names.filter((other) => !names.includes(other));
  const renamed = new Map(names.map((old, i) => [old, frameName(name, i)]));
  for (const file of renamed.values()) checkNewName(others, file);
  const keepsFormat = kindOf(name) === "data" ? kindOf(names[0]) === "data" : splitName(name).extension.toLowerCase() === extension.toLowerCase();
  if (!keepsFormat) throw new Error(t("The name must end in {extension}.", { extension }));
  const { files, ...details } = project.data;
  const { main, bot } = details;
  if (isRun(project, names[0]) && name.includes("/")) throw new Error(t("This script is run, so it cannot be in a folder."));
  project.replace({
    ...details,
    main: renamed.get(main) ?? main,
    ...(bot && { bot: { ...bot, game: renamed.get(bot.game) ?? bot.game } }),
    files: Object.fromEntries(Object.entries(files).map(([old, content]) => [renamed.get(old) ?? old, content])),
  });
  return name;
}

/** Reports whether a file is the main script, or the game that a bot plays. @type {(project: Project, name: string) => boolean} */
export const isRun = ({ details }, name) => name === details.main || name === details.bot?.game;

/** Deletes files, after keeping a version that has them. Returns a function that puts them back. @type {(project: Project, names: string[]) => () => void} */
export function deleteFiles(project, names) {
  const deleted = Object.fromEntries(names.map((name) => [name, project.read(name) ?? ""]));
  void saveVersion(project);
  for (const name of names) project.remove(name);
  return () => {
    const taken = names.find((name) => findName(project.names, name));
    if (taken) throw new Error(t("The project already has {files}.", { files: taken }));
    writeFiles(project, deleted);
  };
}
