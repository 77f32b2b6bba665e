// Adds the studio's tools to the page. Each puts its own buttons in the studio's toolbar.

import { followAddress } from "./start.js";

/** @import {App} from "../app.js" */

/** @param {App} app */
export function addStudioTools(app) {
  const follow = () => followAddress(app).catch((error) => app.toast(error.message));
  addEventListener("hashchange", follow);
  addEventListener("dialogopen", () => app.lostFocus());
  app.addEventListener("projects", follow);
  if ("studio" in document.body.dataset) void follow();
}
