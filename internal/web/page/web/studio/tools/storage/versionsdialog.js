// The dialog that shows a project's earlier versions, and goes back to one.

import { button, el, setChildren } from "../../../dom.js";
import { problemOf } from "../../../indexeddb.js";
import { t } from "../../../language.js";
import { readVersion, readVersions } from "./database.js";
import { showDialog } from "../../dialog.js";
import { saveVersion, savers } from "./library.js";
import { diffLines } from "../../diff.js";
import { compareFiles, toSnapshot } from "./records.js";
import { formatMoment, problemText } from "./savestatus.js";

/** @import {App} from "../../../app.js" */
/** @import {Content, Project, ProjectData} from "../../project.js" */
/** @import {Reason, Snapshot, Version} from "./records.js" */

const MAX_LISTED_FILES = 6;
const MAX_DIFF_LINES = 400;
const CONTEXT_LINES = 2;

/** @param {Reason} reason */
const reasonText = (reason) => ({
  start: t("The start"), apply: t("When you ran it"), typing: t("While you worked"), earlier: t("As it was left"),
  discard: t("Before something was removed"), restore: t("Before going back"),
})[reason];

/** @param {string[]} names */
const listFiles = (names) => names.slice(0, MAX_LISTED_FILES).join(", ") + (names.length > MAX_LISTED_FILES ? ", …" : "");

/** Says which files differ. @type {(from: Snapshot, to: Snapshot) => string} */
function describeChange(from, to) {
  const { added, changed, removed } = compareFiles(from, to);
  return [
    changed.length && t("Changed: {files}", { files: listFiles(changed) }),
    added.length && t("Added: {files}", { files: listFiles(added) }),
    removed.length && t("Removed: {files}", { files: listFiles(removed) }),
  ].filter(Boolean).join(" · ");
}

/** Renders the lines that differ, with a few around them. @type {(name: string, from?: Content, to?: Content) => HTMLElement[]} */
function renderDiff(name, from = "", to = "") {
  if (typeof from !== "string" || typeof to !== "string") return [];
  const lines = diffLines(from, to);
  const isShown = lines.map((_, i) => lines.slice(Math.max(0, i - CONTEXT_LINES), i + CONTEXT_LINES + 1).some(({ mark }) => mark !== " "));
  const rows = lines.flatMap((line, i) => {
    if (isShown[i]) return [line];
    return isShown[i - 1] ? [{ mark: /** @type {const} */ (" "), text: "…" }] : [];
  });
  if (rows.length > MAX_DIFF_LINES) rows.splice(MAX_DIFF_LINES, Infinity, { mark: " ", text: "…" });
  const tags = /** @type {const} */ ({ "-": "del", "+": "ins", " ": "span" });
  return [el("b", {}, name), el("pre", { tabIndex: 0, "aria-label": name }, ...rows.map(({ mark, text }) => el(tags[mark], {}, `${mark} ${text}`)))];
}

/**
 * @param {App} app
 * @param {Project} project The open one.
 */
export async function showVersions(app, project) {
  const message = el("p", { className: "problem", role: "alert" });
  const list = el("div", { className: "versions" });
  const dialog = showDialog(t("Versions"), "library", message, list);
  /** @param {unknown} error */
  const fail = (error) => setChildren(message, problemText(problemOf(error)));

  /** @param {ProjectData} data */
  const restore = async (data) => {
    const isKept = await saveVersion(project, "restore");
    if (!isKept) {
      setChildren(message, `${t("The project as it is now could not be kept, so nothing was changed.")} ${problemText(savers.get(project)?.problem ?? "full")}`);
      message.scrollIntoView();
      return;
    }
    project.replace({ ...data, name: project.details.name });
    dialog.close();
    app.workspace.apply();
    app.toast(t("Went back. What you had is among the versions."), true);
  };

  /** @param {Version} version */
  const preview = async (version) => {
    const data = await readVersion(version);
    if (!data) return [el("p", {}, t("This version is no longer kept."))];
    const now = toSnapshot(project.data);
    const change = describeChange(now, version);
    const holds = el("small", {}, t("It holds: {files}", { files: listFiles(Object.keys(data.files)) }));
    if (!change && JSON.stringify([data.main, data.bot]) === JSON.stringify([project.details.main, project.details.bot])) {
      return [holds, el("p", {}, t("This is what you have now."))];
    }
    const names = Object.values(compareFiles(now, version)).flat().slice(0, MAX_LISTED_FILES);
    return [holds, button(t("Go back to this version"), () => restore(data), "primary"), el("p", {}, `${t("Compared with now")} · ${change}`),
      ...names.flatMap((name) => renderDiff(name, project.read(name), data.files[name]))];
  };

  /** @type {(version: Version, previous?: Version) => HTMLElement} */
  const row = (version, previous) => {
    const body = el("div", {});
    const show = async () => {
      setChildren(body, ...await preview(version));
      body.querySelector("button")?.scrollIntoView({ block: "nearest" });
    };
    const details = el("details", { ontoggle: () => details.open && show().catch(fail) },
      el("summary", {}, el("b", {}, formatMoment(version.time)), " ", reasonText(version.reason),
        el("small", {}, previous ? describeChange(previous, version) : listFiles(version.files.map(({ name }) => name)))), body);
    return details;
  };

  await savers.get(project)?.sync();
  await readVersions(project.id).then((versions) => setChildren(list,
    !versions.length && el("p", {}, t("Versions are kept once you change something.")),
    ...versions.map((version, i) => row(version, versions[i - 1])).reverse()), fail);
}
