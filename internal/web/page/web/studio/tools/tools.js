// Adds the studio's tools to the page. Each puts its own buttons in the studio's toolbar.
// A game's site leaves this folder's scripts out, so nothing outside it may import them.

import { addLessons } from "./lessons/lessons.js";
import { addSaving } from "./storage/saving.js";
import { addFilesButton } from "./files/filesdialog.js";
import { addSharing } from "./sharing/share.js";
import { addHandIn } from "./sharing/handin.js";
import { addBotControls } from "./bots/botcontrols.js";
import { addDropListeners } from "./sharing/drop.js";
import { HostProject } from "./folder/hostproject.js";
import { receiveStockSound } from "./files/stock.js";
import { followAddress } from "./start.js";

/** @import {App} from "../../app.js" */

/** @param {App} app */
export function addStudioTools(app) {
  addEventListener("dialogopen", () => app.lostFocus());
  followAddress(app);
  addSaving(app);
  addBotControls(app);
  addFilesButton(app);
  addSharing(app);
  addHandIn(app);
  addLessons(app);
  addDropListeners(app);
  const hostProject = new HostProject(app);
  app.onMessage("scriptSource", (source) => app.arcade.projects || hostProject.setSource(source));
  app.onMessage("stockSound", receiveStockSound);
}
