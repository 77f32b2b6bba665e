// Joins the page to its host.

import { App } from "./app.js";
import { openRecording } from "./front.js";
import { listen } from "./input.js";
import { readLayout } from "./keymap.js";
import { Link } from "./link.js";
import { SiteLink } from "./site.js";

await readLayout();

/** @type {App} */
const app = new App((request) => link.send(request));
const link = new ("site" in document.body.dataset ? SiteLink : Link)({
  open: () => app.connected(),
  message: (message) => app.receive(message),
  close: (full) => app.disconnected(full),
});
listen(app);

addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => {
  if (!event.dataTransfer?.files.length) return;
  event.preventDefault();
  openRecording(app, event.dataTransfer.files[0]);
});
