// Opens a folder or a zip as a new project, asks what it must, and says what was left out.

import { button, byId, el } from "../../../dom.js";
import { t } from "../../../language.js";
import { showDialog } from "../../dialog.js";
import { fileEntry } from "./folderreader.js";
import { baseName, findCandidates, folderOf, importProject } from "./importer.js";
import { addProject } from "../storage/library.js";
import { projectSources } from "../storage/projectsdialog.js";
import { readZip } from "./zipreader.js";

/** @import {App} from "../../../app.js" */
/** @import {Candidate, LeftOut} from "./importer.js" */
/** @import {Entry} from "./zipreader.js" */

/** Resolves to the index of the chosen label, or to -1. @type {(title: string, labels: string[]) => Promise<number>} */
function choose(title, labels) {
  const dialog = showDialog(title, "choose", ...labels.map((label, i) => button(label, () => dialog.close(String(i)))));
  return new Promise((resolve) => dialog.addEventListener("close", () => resolve(Number(dialog.returnValue || -1))));
}

/** Resolves to the game that a bot plays, which may be a script beside it. @type {(app: App, bot: Candidate, candidates: Candidate[]) => Promise<string | undefined>} */
async function chooseGame(app, bot, candidates) {
  if (!app.arcade.projects) await new Promise((resolve) => app.addEventListener("projects", resolve, { once: true })); // only the host knows its games
  const { botGames = [] } = app.arcade;
  const scripts = candidates.filter(({ path, role }) => role === "game" && folderOf(path) === folderOf(bot.path)).map(({ path }) => baseName(path).normalize());
  const chosen = await choose(t("Which game does {file} play?", { file: baseName(bot.path) }), [...scripts, ...botGames.map(({ title }) => title)]);
  return [...scripts, ...botGames.map(({ name }) => name)][chosen];
}

/**
 * Fails with a message for the user.
 * @param {App} app
 * @param {string} source The name of the zip or folder, or empty for loose files.
 * @param {Entry[]} entries
 */
export async function importEntries(app, source, entries) {
  if (!app.runsProjects) throw new Error(t("This page runs one game. Open other projects in a studio, such as \"Make a game\" in the arcade."));
  const candidates = await findCandidates(entries);
  if (!candidates.length) throw new Error(t("There is no script to open: a .py or .star file of at most 1 MB."));
  const main = candidates[candidates.length > 1 ? await choose(t("Which one do you want to open?"), labelsOf(candidates)) : 0];
  if (!main) return;
  const game = main.role === "bot" && !main.details ? await chooseGame(app, main, candidates) : "";
  if (game === undefined) return;
  const { data, leftOut } = await importProject(entries, main, candidates, source);
  void addProject(app, game ? { ...data, bot: { game } } : data); // it opens at once, and reports its own saving
  if (leftOut.size) showLeftOutNotice(app, leftOut);
}

/** Returns the paths, without the folders that all of them are in. @param {Candidate[]} candidates */
function labelsOf(candidates) {
  let shared = folderOf(candidates[0].path);
  for (const { path } of candidates) {
    while (!path.startsWith(shared)) shared = folderOf(shared.slice(0, -1));
  }
  return candidates.map(({ path }) => path.slice(shared.length));
}

/** Nearly every folder has such files, so the list waits behind a notice and the game starts at once. @type {(app: App, leftOut: LeftOut) => void} */
function showLeftOutNotice(app, leftOut) {
  const remove = () => notice.remove();
  const showList = () => {
    remove();
    showDialog(t("Files that were left out"), "left-out", ...[...leftOut].sort(([, a], [, b]) => a.length - b.length).map(([reason, names]) =>
      el("details", { open: names.length <= 10 }, el("summary", {}, `${reason} (${names.length})`), el("pre", {}, names.join("\n")))));
  };
  const notice = el("p", { id: "left-out", className: "info", role: "status" },
    el("span", {}, t("Files left out: {count}", { count: [...leftOut.values()].flat().length })),
    button(t("Show which"), showList), el("button", { type: "button", "aria-label": t("Close"), onclick: remove }, "×"));
  byId("notices").append(notice);
  app.workspace.addEventListener("open", remove, { once: true });
  app.workspace.addEventListener("apply", remove, { once: true });
}

/**
 * Pauses the game and shows a notice until the work is done, and then any failure.
 * @param {App} app
 * @param {Promise<void>} work
 */
export async function showProgress(app, work) {
  const notice = el("p", { className: "info opening", role: "status" }, t("Opening…"));
  byId("notices").append(notice);
  app.lostFocus();
  await work.catch((error) => app.toast(error.message));
  notice.remove();
}

/** @param {File} file */
export const isZip = (file) => /\.zip$/i.test(file.name);

/**
 * Opens one zip, or the files of a picked folder, or loose files. Fails with a message for the user.
 * @param {App} app
 * @param {File[]} files
 */
export async function importFiles(app, files) {
  const [first] = files;
  if (files.length === 1 && isZip(first)) await importEntries(app, first.name, await readZip(first));
  else await importEntries(app, "", files.map((file) => fileEntry(file)));
}

/** Gives the Projects dialog buttons that do by a file picker what dropping does. @param {App} app */
export function addImportButtons(app) {
  /** @type {(dialog: HTMLDialogElement, text: string, properties: Partial<HTMLInputElement>) => HTMLElement} */
  const picker = (dialog, text, properties) => {
    const input = el("input", { ...properties, type: "file", hidden: true, onchange: () => {
      const files = [...(input.files ?? [])];
      if (!files.length) return;
      dialog.close();
      void showProgress(app, importFiles(app, files));
    } });
    return el("span", {}, button(text, () => input.click()), input);
  };
  // An iPad greys out the files of a type that it does not know, so no type is named.
  projectSources.push(
    (dialog) => picker(dialog, t("Open a zip or a script"), { multiple: true }),
    (dialog) => picker(dialog, t("Open a folder"), { webkitdirectory: true }));
}
