// A static site's connection to its host, which is a Worker.

import { byId } from "./dom.js";
import { t } from "./language.js";
import { reader } from "./link.js";
import { keepOffline } from "./offline.js";

/** @import {Handlers} from "./link.js" */
/** @import {Request} from "./protocol.js" */

const LOOK_MS = 200;
/** A script stops itself after a second, unless one operation has got stuck. */
const LOOKS_ALLOWED = 6;

export class SiteLink {
  /** Set once it is ready. @type {Worker | null} */
  #worker = null;
  /** How often the script has been found in one run, or -1 if it is not running. */
  #looks = -1;
  /** This Worker has got as far as a first screen, so it is worth starting another. */
  #sound = false;
  #ended = false;
  #handlers;

  /** @param {Handlers} handlers */
  constructor(handlers) {
    this.#handlers = handlers;
    this.#start();
    // Counting timer calls, not time, keeps a page that was frozen from blaming the script.
    setInterval(() => this.#worker && this.#looks >= 0 && ++this.#looks > LOOKS_ALLOWED && this.#end(this.#worker), LOOK_MS);
  }

  /** Sends a request, unless the Worker is yet to start. @param {Request} request */
  send(request) {
    this.#worker?.postMessage(JSON.stringify(request));
  }

  #start() {
    const worker = new Worker(new URL("worker.js", import.meta.url));
    const read = reader((message) => {
      this.#handlers.message(message);
      if (message.type === "state" && !this.#sound) this.#shown();
    });
    notify(this.#ended ? t("The game stopped answering, so it was ended.") : t("Loading…"), !this.#ended);
    worker.onerror = () => this.#end(worker);
    worker.onmessage = ({ data }) => {
      if (typeof data === "boolean") this.#looks = data ? 0 : -1;
      else if (data.exited) this.#end(worker);
      else if (data.ready) {
        this.#worker = worker;
        this.#handlers.open();
      } else read(data);
    };
  }

  #shown() {
    this.#sound = true;
    if (this.#ended) this.#handlers.message({ type: "failure", text: { id: "verbatim", args: { text: t("The game stopped answering, so it was ended.") } } });
    else keepOffline();
  }

  /** @param {Worker} worker */
  #end(worker) {
    const again = this.#sound;
    worker.terminate();
    this.#worker = worker.onmessage = worker.onerror = null;
    this.#looks = -1;
    this.#sound = false;
    this.#ended = true;
    this.#handlers.close(false);
    if (again) this.#start();
    else notify(t("The game could not be loaded. Check your connection, and reload the page."), false);
  }
}

/**
 * @param {string} text
 * @param {boolean} good
 */
function notify(text, good) {
  const notice = byId("connection");
  notice.textContent = text;
  notice.classList.toggle("good", good);
  notice.hidden = false;
}
