// Installs saving in the browser, with its buttons in the toolbar.

import { el, iconButton, translatedText } from "../../../dom.js";
import { t } from "../../../language.js";
import { saveChanges } from "./library.js";
import { ProjectsDialog } from "./projectsdialog.js";
import { addSaveStatus } from "./savestatus.js";
import { showVersions } from "./versionsdialog.js";

/** @import {App} from "../../../app.js" */

/** @param {App} app */
export function addSaving(app) {
  const { workspace } = app;
  const projects = el("button", { type: "button", onclick: () => new ProjectsDialog(app) }, translatedText(() => t("Projects")));
  const versions = iconButton("history", () => t("Versions"), () => workspace.project && showVersions(app, workspace.project));
  const update = () => {
    const place = workspace.project?.place;
    projects.hidden = place !== "browser" && place !== "link";
    versions.hidden = place !== "browser" && place !== "folder";
  };
  update();
  workspace.on("open", update);
  saveChanges(workspace);
  app.studio.toolbar.append(projects, versions, addSaveStatus(app));
}
