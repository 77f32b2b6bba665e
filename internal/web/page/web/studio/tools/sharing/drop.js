// Sends what is dropped on the page to the viewer, to the open project, or to a new one.

import { openRecording } from "../../../home.js";
import { t } from "../../../language.js";
import { addFiles } from "../files/addfiles.js";
import { readDropped } from "./folderreader.js";
import { importEntries, importFiles, isZip, showProgress } from "./importdialog.js";
import { roleOf } from "./importer.js";
import { kindOf } from "../../project.js";

/** @import {App} from "../../../app.js" */

/** @param {App} app */
export function addDropListeners(app) {
  addEventListener("drop", (event) => {
    if (!event.dataTransfer?.files.length || event.defaultPrevented) return;
    event.preventDefault();
    // The items can be reached only during the event.
    const items = [...event.dataTransfer.items].flatMap((item) => item.webkitGetAsEntry() ?? []);
    if (items.some((item) => item.isDirectory)) void showProgress(app, openFolders(app, items));
    else openFiles(app, [...event.dataTransfer.files]).catch((error) => app.toast(error.message));
  });
}

/** @param {App} app */
const canAddFiles = ({ workspace }) => workspace.project?.readOnly === false;

/** Resolves to a file's first megabyte, or to nothing if it cannot be read. @param {File} file */
const startOf = (file) => file.slice(0, 1 << 20).text().catch(() => "");

/** @type {(app: App, files: File[]) => Promise<void>} */
async function openFiles(app, files) {
  const scripts = files.filter(({ name }) => kindOf(name) === "script");
  const { project } = app.workspace;
  if (files.some(isZip)) {
    if (files.length > 1) throw new Error(t("Drop a zip by itself."));
    return showProgress(app, importFiles(app, files));
  }
  // A bot is a project of its own, unless it is a new copy of one of this project's files.
  const isNewBot = scripts.length === 1 && project?.read(scripts[0].name) === undefined && roleOf(await startOf(scripts[0])) === "bot";
  if (app.runsProjects && scripts.length && (isNewBot || !canAddFiles(app))) return importFiles(app, files);
  const isRecording = files.length === 1 && !scripts.length && /"format"\s*:\s*"playfield-recording/.test(await startOf(files[0]));
  if (project && !isRecording) return addFiles(app, files);
  if (files.length > 1) throw new Error(t("Drop one replay at a time."));
  return openRecording(app, files[0]);
}

/** A folder with no script, such as one of pictures, goes into the open project. @type {(app: App, items: FileSystemEntry[]) => Promise<void>} */
async function openFolders(app, items) {
  const entries = await readDropped(items);
  if (!canAddFiles(app) || entries.some(({ name }) => kindOf(name) === "script")) return importEntries(app, "", entries);
  return addFiles(app, entries.flatMap(({ file }) => file ?? []));
}
