// Adds dropped or picked files to the open project.

import { button, el } from "../../../dom.js";
import { t } from "../../../language.js";
import { showDialog } from "../../dialog.js";
import { freeName } from "./filenames.js";
import { roomProblem, sizeProblem } from "./filesize.js";
import { saveVersion } from "../storage/library.js";
import { placeFiles } from "./placefiles.js";
import { kindOf, nameProblem, toBytes, toContent } from "../../project.js";
import { copyStandIns } from "./stock.js";

/** @import {App} from "../../../app.js" */
/** @import {LooseFile} from "./placefiles.js" */
/** @import {Content} from "../../project.js" */

// A sound that is longer or larger than this is music.
const MAX_EFFECT_SECONDS = 10;
const MAX_EFFECT_BYTES = 2 << 20;

/**
 * Puts each file where a game finds it, and runs the project. It asks before it replaces a
 * file, and tells the user of each file that it renamed or refused.
 * @param {App} app
 * @param {File[]} files
 */
export async function addFiles(app, files) {
  const { project } = app.workspace;
  if (!project || project.readOnly) {
    app.toast(t("This project cannot be changed, so no file was added."));
    return;
  }
  /** @type {string[]} */
  const refusals = [];
  const loose = [];
  for (const file of files) {
    const read = await readFile(file);
    if (typeof read === "string") refusals.push(read);
    else loose.push(read);
  }
  const { placed, notes } = placeFiles(project, loose);
  const clashes = [...placed].filter(([name, content]) => differs(project.read(name), content)).map(([name]) => name);
  const choice = clashes.length ? await askAboutClashes(clashes) : "both";
  if (!choice) return;

  if (choice === "replace") void saveVersion(project);
  const standIns = await copyStandIns(app, project, [...placed.keys()]);
  if (standIns) notes.push(standIns);
  const added = [];
  for (const [wanted, content] of placed) {
    const name = choice === "both" && clashes.includes(wanted) ? freeName([...project.names, ...placed.keys()], wanted) : wanted;
    const problem = roomProblem(project, { [name]: content });
    if (problem) {
      refusals.push(problem);
      continue;
    }
    if (name !== wanted) notes.push(t("{file} was renamed to {name}, so that code can use it.", { file: wanted, name }));
    project.write(name, content);
    added.push(name);
  }
  if (added.length && app.workspace.project === project) app.workspace.apply();
  const summary = added.length ? t("Added {files}.", { files: added.join(", ") }) : t("No file was added.");
  if (refusals.length || notes.length || added.length > 3) showReport(summary, refusals, notes);
  else app.toast(summary, true);
}

/** Resolves to the file, or to why it is refused. @type {(file: File) => Promise<LooseFile | string>} */
async function readFile(file) {
  const name = file.name.normalize("NFC");
  const kind = kindOf(name);
  const problem = nameProblem(kind && kind !== "data" ? name.replace(/[\\:*?"<>|]/g, "_") : name) || sizeProblem(name, file.size);
  if (problem) return problem;
  try {
    const bytes = new Uint8Array(await file.arrayBuffer());
    if (kind === "image") (await createImageBitmap(new Blob([bytes]))).close();
    if (kind === "font") await new FontFace("added", bytes).load();
    return { name, content: toContent(name, bytes), isMusic: kind === "sound" && (await isLong(bytes)) };
  } catch {
    return t("{file} cannot be read. It may be damaged, or not what its name says.", { file: name });
  }
}

/** Fails if the bytes are in no format for sounds. @param {Uint8Array<ArrayBuffer>} bytes */
async function isLong(bytes) {
  const isKnownFormat = /^(RIFF|OggS|ID3|\xff)/.test(String.fromCharCode(...bytes.subarray(0, 4)));
  if (isKnownFormat && bytes.length > MAX_EFFECT_BYTES) return true;
  try {
    return (await new OfflineAudioContext(1, 1, 44100).decodeAudioData(bytes.slice().buffer)).duration > MAX_EFFECT_SECONDS;
  } catch (error) {
    if (isKnownFormat) return false; // another browser may play it, and the game warns in this one
    throw error;
  }
}

/** @type {(old: Content | undefined, content: Content) => boolean} */
function differs(old, content) {
  if (old === undefined) return false;
  const [a, b] = [toBytes(old), toBytes(content)];
  return a.length !== b.length || a.some((byte, i) => byte !== b[i]);
}

/** Resolves to "replace", "both", or empty to add nothing. @type {(names: string[]) => Promise<string>} */
function askAboutClashes(names) {
  const dialog = showDialog(t("Replace files?"), "file-report",
    el("p", {}, t("The project already has {files}.", { files: names.join(", ") })),
    el("div", { className: "actions" },
      button(t("Keep both"), () => dialog.close("both"), "primary"),
      button(t("Replace|files"), () => dialog.close("replace")),
      button(t("Add nothing"), () => dialog.close())));
  return new Promise((resolve) => dialog.addEventListener("close", () => resolve(dialog.returnValue)));
}

/** @type {(summary: string, refusals: string[], notes: string[]) => void} */
function showReport(summary, refusals, notes) {
  showDialog(t("Add files"), "file-report", el("p", {}, summary),
    el("ul", {}, ...refusals.map((text) => el("li", { className: "problem" }, text)), ...notes.map((text) => el("li", {}, text))));
}
