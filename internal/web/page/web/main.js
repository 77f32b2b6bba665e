// The entry point. It connects the page to its host, which is the Go code that runs
// the game: a server behind a WebSocket or, in an exported site, a Web Worker.

import { App } from "./app.js";
import { byId } from "./dom.js";
import { addInputListeners } from "./input.js";
import { readLayout } from "./keymap.js";
import { SocketConnection } from "./connection.js";
import { addDropListeners } from "./studio/drop.js";
import { addStudioTools } from "./studio/tools.js";
import { WorkerConnection } from "./workerconnection.js";

await readLayout();

/** @type {App} */
const app = new App((request) => connection.send(request));
const connection = new ("site" in document.body.dataset ? WorkerConnection : SocketConnection)({
  open: () => app.connected(),
  message: (message) => app.receive(message),
  close: (full) => app.disconnected(full),
});
addInputListeners(app);
addStudioTools(app);
addDropListeners(app);
byId("load-failure").remove();
