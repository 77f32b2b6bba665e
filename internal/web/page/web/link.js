// The connection to the host. It reconnects by itself, to the same session.

/** @import {Request} from "./protocol.js" */
/** @import {Received} from "./types.js" */

/** @typedef {{open(): void, message(message: Received): void, close(full: boolean): void}} Handlers */

const REPLACED = 4000;
const TRY_LATER = 1013;
const SILENT_SECONDS = 4;

/** The tab's session ID, which survives a reload where storage allows. */
function sessionID(fresh = false) {
  const id = crypto.getRandomValues(new BigUint64Array(2)).join("-").padStart(16, "0");
  try {
    if (fresh || !/^[\d-]{16,64}$/.test(sessionStorage.getItem("playfield.session") ?? "")) {
      sessionStorage.setItem("playfield.session", id);
    }
    return sessionStorage.getItem("playfield.session") ?? id;
  } catch {
    return id;
  }
}

/**
 * Returns a function that turns what a host sends into messages.
 * @param {(message: Received) => void} take
 */
export function reader(take) {
  let assetKey = "";
  return (/** @type {string | ArrayBuffer} */ data) => {
    // An asset is two messages: its key, then its bytes.
    if (data instanceof ArrayBuffer) return take({ type: "asset", key: assetKey, data });
    const message = JSON.parse(data);
    if (message.type === "asset") assetKey = message.key;
    else if (message.type !== "heartbeat") take(message);
  };
}

export class Link {
  #id = sessionID();
  /** @type {WebSocket | null} */
  #socket = null;
  #silence = 0;
  #failures = 0;
  #handlers;

  /** @param {Handlers} handlers */
  constructor(handlers) {
    this.#handlers = handlers;
    this.#connect();
    // Counting timer calls, not time, keeps a page that was frozen from
    // blaming the connection.
    setInterval(() => ++this.#silence > SILENT_SECONDS && this.#drop(0), 1000);
    addEventListener("offline", () => (this.#silence = SILENT_SECONDS - 1));
  }

  /** Sends a request, unless the connection is down. @param {Request} request */
  send(request) {
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(JSON.stringify(request));
  }

  #connect() {
    const socket = new WebSocket(new URL(`session?id=${this.#id}`, location.href).href.replace(/^http/, "ws"));
    const read = reader(this.#handlers.message);
    this.#socket = socket;
    this.#silence = 0;
    socket.binaryType = "arraybuffer";
    socket.onopen = () => this.#handlers.open();
    socket.onclose = (event) => this.#drop(event.code);
    socket.onmessage = ({ data }) => {
      this.#silence = this.#failures = 0;
      read(data);
    };
  }

  /** @param {number} code */
  #drop(code) {
    const socket = this.#socket;
    if (!socket) return;
    this.#socket = socket.onopen = socket.onclose = socket.onmessage = null;
    socket.close();
    if (code === REPLACED) this.#id = sessionID(true); // a duplicated tab took the old one
    this.#handlers.close(code === TRY_LATER);
    setTimeout(() => this.#connect(), Math.min(250 * 2 ** this.#failures++, 2000));
  }
}
