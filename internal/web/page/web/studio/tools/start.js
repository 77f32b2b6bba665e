// Chooses the project that the studio opens on.

import { loadValue, saveValue } from "../../storage.js";
import { listProjects, loadProject } from "./storage/library.js";
import { isProjectLink, projectFromLink } from "./sharing/link.js";
import { Project } from "../project.js";
import { starter } from "./storage/templates.js";
import { STUDIO_HASH } from "../workspace.js";

/** @import {App} from "../../app.js" */

/** The sessionStorage key of the tab's own project. */
const TAB_KEY = "playfield.project";

const isStudioSite = "studio" in document.body.dataset;

/** Keeps the open project and the page's address in step. A studio's site always has a project open. @param {App} app */
export function followAddress(app) {
  const { workspace } = app;
  let attempts = 0;
  const follow = async () => {
    if (!app.runsProjects) return;
    const [attempt, before] = [++attempts, workspace.project];
    const project = await projectForAddress(app).catch((error) => {
      app.toast(error.message);
      return before;
    });
    if (attempt !== attempts || workspace.project !== before) return;
    if (project?.id !== before?.id) workspace.open(project);
    else if (!project && app.arcade.project) app.send({ type: "closeProject" }); // a server keeps the tab's session over a reload
  };
  addEventListener("hashchange", follow);
  app.addEventListener("projects", () => workspace.project || follow());
  if (isStudioSite) void follow();

  workspace.on("open", () => {
    if (workspace.project?.place !== "browser") return;
    remember(workspace.project.id);
    // A reload must open this project, and not the link or the front page that led to it.
    const needsAddress = isStudioSite ? isProjectLink(location.hash) : location.hash !== STUDIO_HASH;
    if (needsAddress) history.pushState(null, "", isStudioSite ? location.pathname + location.search : STUDIO_HASH);
  });
  workspace.on("apply", () => workspace.project?.place === "browser" && remember(workspace.project.id));
}

/** @param {App} app */
async function projectForAddress(app) {
  const wantsOwn = isStudioSite || location.hash === STUDIO_HASH || isProjectLink(location.hash);
  const linked = await projectFromLink().catch((error) => app.toast(error.message));
  if (linked || !wantsOwn) return linked ?? null;
  const { project } = app.workspace;
  return project?.place === "browser" ? project : usualProject(app);
}

/**
 * Returns the tab's own project, or else the last one used, or else the starter, which is stored only once it is changed.
 * @param {App} app
 * @param {string} [except] The ID of one to pass over.
 */
export async function usualProject(app, except) {
  const { projects, problem } = await listProjects();
  const ids = projects.filter(({ id, deleted }) => !deleted && id !== except).map(({ id }) => id);
  const own = tabProject();
  const id = [own, loadValue("lastProject"), ids[0]].find((id) => ids.includes(String(id)));
  const project = typeof id === "string" && await loadProject(id).catch((error) => app.toast(error.message));
  if (project) return project;
  // An unchanged starter keeps its ID over a reload, and so its match and its best score.
  const wasStarter = own && own !== except && !problem && !projects.some(({ id }) => id === own);
  return new Project(await starter.create(), "browser", wasStarter ? own : undefined);
}

function tabProject() {
  try {
    return sessionStorage.getItem(TAB_KEY);
  } catch {
    return null;
  }
}

/** @param {string} id */
function remember(id) {
  saveValue("lastProject", id);
  try {
    sessionStorage.setItem(TAB_KEY, id);
  } catch {
    // The last project used stands in for the tab's own.
  }
}
