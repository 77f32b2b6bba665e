// Adds the studio's tools to the page. Each puts its own buttons in the studio's toolbar.

import { addLessons } from "./lessons.js";
import { addSaving } from "./saving.js";
import { addFilesButton } from "./filesdialog.js";
import { addSharing } from "./share.js";
import { addBotControls } from "./botcontrols.js";
import { followAddress } from "./start.js";

/** @import {App} from "../app.js" */

/** @param {App} app */
export function addStudioTools(app) {
  addEventListener("dialogopen", () => app.lostFocus());
  followAddress(app);
  addSaving(app);
  addBotControls(app);
  addFilesButton(app);
  addSharing(app);
  addLessons(app);
}
