// Says whether the work is saved: quietly when it is, and with a notice that stays when it is not.

import { button, byId, el, setChildren } from "../../../dom.js";
import { language, onLanguageChange, t } from "../../../language.js";
import { databaseEvents } from "./database.js";
import { dismissConflicts, libraryEvents, savers } from "./library.js";
import { downloadProject } from "../sharing/zip.js";

/** @import {App} from "../../../app.js" */
/** @import {Problem} from "../../../indexeddb.js" */
/** @import {Project} from "../../project.js" */

/** @param {Problem} problem */
export function problemText(problem) {
  if (problem === "full") return t("The browser's storage is full. Delete a project for good to make room.");
  if (problem === "newer") return t("A newer Playfield has saved projects here. Reload the page to get it.");
  return t("The browser has blocked this site's storage.");
}

/** Returns a moment's date and time. @param {number} time */
export const formatMoment = (time) => new Date(time).toLocaleString(language(), { dateStyle: "medium", timeStyle: "medium" });

/** Adds the notices and the warning before leaving, and returns the status for the toolbar. @param {App} app */
export function addSaveStatus(app) {
  const { workspace } = app;
  const status = el("small", { id: "save-status" });
  const failure = el("p", { id: "save-failure", className: "saving", role: "alert", hidden: true });
  const conflict = el("p", { id: "save-conflict", className: "saving info", role: "alert", hidden: true });
  const damage = el("p", { id: "save-damage", className: "saving", role: "alert", hidden: true });
  byId("notices").append(failure, conflict, damage);

  /** Whether a folder's project has changed since it was last written to the folder. */
  let unapplied = false;
  workspace.on("change", () => (unapplied = true));
  workspace.on("apply", () => (unapplied = false));
  /** @param {Project} project */
  const download = (project) => downloadProject(project).catch((error) => app.toast(error.message));

  let shown = "";
  const update = () => {
    const open = workspace.project && savers.get(workspace.project);
    const failing = [...savers.values()].filter((saver) => (saver.problem || saver.skipsVersions) && (saver === open || saver.hasUnsaved));
    let state = open?.isStored ? "saved" : "";
    if (open?.hasUnsaved) state = "saving";
    if (open?.problem) state = "failed";
    // A folder's project is saved when it is run, which this must not seem to promise.
    status.hidden = !state || open?.project.place !== "browser";
    status.dataset.state = state;
    status.textContent = state === "failed" ? t("Not saved") : t("Saved");

    // An alert is read aloud each time that it is rebuilt.
    const next = JSON.stringify([language(), failing.map(({ problem, project }) => [problem, project.id, project.details.name]), open?.conflicts]);
    if (next === shown) return;
    shown = next;
    failure.hidden = !failing.length;
    const onlyVersions = failing.every(({ project, problem }) => project.place === "folder" || !problem);
    setChildren(failure, el("span", {},
      el("b", {}, onlyVersions ? t("Earlier versions are not being kept.") : t("Your changes are not being saved.")), " ", problemText(failing[0]?.problem ?? "full")),
    ...failing.map(({ project }) => button(t("Download {name}", { name: project.details.name }), () => download(project))));
    conflict.hidden = !open?.conflicts.length;
    if (!open) return;
    setChildren(conflict,
      el("span", {}, open.conflicts.slice(-3).map(({ file, copy }) => t("Two tabs changed {file} at once. Both changes are kept: the other is in {copy}.", { file, copy })).join("\n")),
      button(t("Close"), () => dismissConflicts(open.project.id).catch(() => (conflict.hidden = true))));
  };
  libraryEvents.addEventListener("status", update);
  onLanguageChange(update);
  update();

  databaseEvents.addEventListener("damage", () => {
    setChildren(damage, el("span", {}, t("Some saved data was damaged, so a project may be at an earlier version. The damaged data is kept under Projects.")),
      button(t("Close"), () => (damage.hidden = true)));
    damage.hidden = false;
  });
  addEventListener("beforeunload", (event) => {
    const atRisk = [...savers.values()].some(({ project, hasUnsaved, problem, isJournaled }) => (
      hasUnsaved && (problem || !isJournaled) && (project.place === "browser" || unapplied)));
    if (!atRisk) return;
    event.preventDefault();
    event.returnValue = true; // for Chrome before 119
  });
  return status;
}
