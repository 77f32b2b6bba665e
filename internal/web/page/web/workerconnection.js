// An exported site's connection to its host, which runs as WebAssembly in a Web Worker.

import { byId } from "./dom.js";
import { t } from "./language.js";
import { messageDecoder } from "./connection.js";
import { registerServiceWorker } from "./offline.js";

/** @import {Handlers} from "./connection.js" */
/** @import {Request} from "./protocol.js" */

/** A Worker that sends heartbeats is said to be busy after this long without a message. */
const BUSY_AFTER_MS = 800;

export class WorkerConnection {
  /** Set once it is ready. @type {Worker | null} */
  #worker = null;
  /** Whether this Worker has sent a state. Only then is it restarted after a failure, which avoids a crash loop. */
  #receivedState = false;
  #hasFailed = false;
  #busyTimer = 0;
  #busy = false;
  #handlers;

  /** @param {Handlers} handlers */
  constructor(handlers) {
    this.#handlers = handlers;
    this.#start();
  }

  /** Sends a request, unless the Worker is yet to start. @param {Request} request */
  send(request) {
    this.#worker?.postMessage(JSON.stringify(request));
  }

  #start() {
    const worker = new Worker(new URL("worker.js", import.meta.url));
    const decode = messageDecoder((message) => {
      this.#handlers.message(message);
      if (message.type === "state" && !this.#receivedState) this.#onFirstState();
    });
    showStatus(this.#hasFailed ? t("The game stopped answering, so it was ended.") : t("Loading…"), !this.#hasFailed);
    let hasHeartbeat = false;
    worker.onerror = () => this.#terminate(worker);
    worker.onmessage = ({ data }) => {
      if (data.exited) this.#terminate(worker);
      else if (data.heartbeat) hasHeartbeat = true;
      else if (data.ready) {
        this.#worker = worker;
        this.#handlers.open();
      } else decode(data);
      if (hasHeartbeat && this.#receivedState) this.#restartBusyTimer();
    };
  }

  #restartBusyTimer() {
    if (this.#busy) byId("connection").hidden = true;
    this.#stopBusyTimer();
    this.#busyTimer = setTimeout(() => {
      this.#busy = true;
      showStatus(t("Still working… A script that never ends is stopped within seconds."), true);
    }, BUSY_AFTER_MS);
  }

  #stopBusyTimer() {
    clearTimeout(this.#busyTimer);
    this.#busy = false;
  }

  #onFirstState() {
    this.#receivedState = true;
    if (this.#hasFailed) this.#handlers.message({ type: "failure", text: { id: "verbatim", args: { text: t("The game stopped answering, so it was ended.") } } });
    else registerServiceWorker();
  }

  /** @param {Worker} worker */
  #terminate(worker) {
    const restart = this.#receivedState;
    worker.terminate();
    this.#stopBusyTimer();
    this.#worker = worker.onmessage = worker.onerror = null;
    this.#receivedState = false;
    this.#hasFailed = true;
    this.#handlers.close(false);
    if (restart) this.#start();
    else showStatus(t("The game could not be loaded. Check your connection, and reload the page."), false);
  }
}

/**
 * @param {string} text
 * @param {boolean} isInfo
 */
function showStatus(text, isInfo) {
  const notice = byId("connection");
  notice.textContent = text;
  notice.classList.toggle("info", isInfo);
  notice.hidden = false;
}
