// The sizes of files, and the limits on them.

import { language, t } from "../../../language.js";
import { kindOf, MAX_FILE_BYTES, MAX_FILES, MAX_TOTAL_BYTES, toBytes } from "../../project.js";

/** @import {Content, Project} from "../../project.js" */

const MAX_SCRIPT_BYTES = 1 << 20;

/** @param {number} bytes */
export function formatSize(bytes) {
  const [value, unit] = bytes < 1 << 10 ? [bytes, "B"] : bytes < 1 << 20 ? [bytes / (1 << 10), "kB"] : [bytes / (1 << 20), "MB"];
  return `${value.toLocaleString(language(), { maximumFractionDigits: 1 })} ${unit}`;
}

/** @param {(Content | undefined)[]} contents */
export const totalSize = (contents) => contents.reduce((sum, content) => sum + toBytes(content ?? "").length, 0);

/** Returns why a file is too large, or empty. @type {(name: string, bytes: number) => string} */
export function sizeProblem(name, bytes) {
  const limit = kindOf(name) === "script" ? MAX_SCRIPT_BYTES : MAX_FILE_BYTES;
  return bytes > limit ? t("{file} is larger than the limit of {size}.", { file: name, size: formatSize(limit) }) : "";
}

/**
 * Returns why a project has no room for some files, which replace those of the same name, or empty.
 * @param {Project} project
 * @param {Record<string, Content>} files
 */
export function roomProblem(project, files) {
  const contents = Object.values({ ...project.data.files, ...files });
  if (contents.length <= MAX_FILES && totalSize(contents) <= MAX_TOTAL_BYTES) return "";
  return t("There is no room for {file}. A project holds up to {files} files and {size}.", { file: Object.keys(files)[0], files: MAX_FILES, size: formatSize(MAX_TOTAL_BYTES) });
}

/** Writes all of some files, or fails with a message for the user. @type {(project: Project, files: Record<string, Content>) => void} */
export function writeFiles(project, files) {
  const problem = roomProblem(project, files);
  if (problem) throw new Error(problem);
  for (const [name, content] of Object.entries(files)) project.write(name, content);
}
