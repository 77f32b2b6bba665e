// Chooses the project that the studio opens on.

import { t } from "../language.js";
import { fetchContent } from "./content.js";
import { Project } from "./project.js";

/** @import {App} from "../app.js" */

/** The address of the studio in an arcade. */
export const STUDIO_HASH = "#studio";

/** Returns a new project with the starter game. */
export async function starterProject() {
  const text = await (await fetchContent("starter.py")).text();
  return new Project({ name: t("My game"), main: "game.py", files: { "game.py": text } });
}

/**
 * Opens or closes a project to suit the page's address. A studio's site always has one open.
 * @param {App} app
 */
export async function followAddress({ workspace }) {
  const wanted = "studio" in document.body.dataset || location.hash === STUDIO_HASH;
  if (wanted && !workspace.project) workspace.open(await starterProject());
  else if (!wanted && workspace.project?.place === "browser") workspace.open(null);
}
