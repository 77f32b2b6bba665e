// The entry point. It connects the page to its host, which is the Go code that runs
// the game: a server behind a WebSocket or, in an exported site, a Web Worker.

import { App } from "./app.js";
import { byId } from "./dom.js";
import { openRecording } from "./home.js";
import { addInputListeners } from "./input.js";
import { readLayout } from "./keymap.js";
import { SocketConnection } from "./connection.js";
import { WorkerConnection } from "./workerconnection.js";

const { dataset } = document.body;
const [tools] = await Promise.all(["site" in dataset && !("studio" in dataset) ? null : import("./studio/tools/tools.js"), readLayout()]);

/** @type {App} */
const app = new App((request) => connection.send(request));
const connection = new ("site" in dataset ? WorkerConnection : SocketConnection)({
  open: () => app.connected(),
  message: (message) => app.receive(message),
  close: (full) => app.disconnected(full),
});
addInputListeners(app);
tools?.addStudioTools(app);
byId("load-failure").remove();

addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => {
  if (!event.dataTransfer?.files.length || event.defaultPrevented) return; // the studio's tools take it first
  event.preventDefault();
  openRecording(app, event.dataTransfer.files[0]);
});
