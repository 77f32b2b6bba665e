// The WebSocket connection to the host. It reconnects automatically, to the same session.

import { contestMatch } from "./contestmatch.js";
import { hostingSession, rememberHosting, roomCode } from "./room/identity.js";

/** @import {Asset, Request} from "./protocol.js" */
/** @import {Received} from "./types.js" */

/** @typedef {{open(): void, message(message: Received): void, close(full: boolean): void}} Handlers */

// WebSocket close codes.
const CLOSE_REPLACED = 4000;
const CLOSE_TRY_AGAIN_LATER = 1013;

/** The host sends a heartbeat every second, so a longer silence than this means that the connection is dead. */
const TIMEOUT_SECONDS = 4;

/** The tab's session ID, which survives a reload where storage allows. Each visit to a contest's match has its own. */
function sessionID(fresh = false) {
  const id = crypto.getRandomValues(new BigUint64Array(2)).join("-").padStart(16, "0");
  if (contestMatch) return id;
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
 * Returns a function that decodes the host's raw messages and passes them to a callback.
 * @param {(message: Received) => void} onMessage
 */
export function messageDecoder(onMessage) {
  /** @type {{type: "asset"} & Asset} */
  let asset = { type: "asset", key: "" };
  return (/** @type {string | ArrayBuffer} */ data) => {
    // An asset is two messages: its description, then its bytes.
    if (data instanceof ArrayBuffer) {
      onMessage({ ...asset, data });
      return;
    }
    const message = JSON.parse(data);
    if (message.type === "asset") asset = message;
    else if (message.type !== "heartbeat") onMessage(message);
  };
}

export class SocketConnection {
  #id = sessionID();
  /** @type {WebSocket | null} */
  #socket = null;
  #secondsSinceMessage = 0;
  #failures = 0;
  #handlers;

  /** @param {Handlers} handlers */
  constructor(handlers) {
    this.#handlers = handlers;
    this.#connect();
    // Count timer calls instead of elapsed time, so that a page that the browser
    // suspended does not time out as soon as it resumes.
    setInterval(() => {
      this.#secondsSinceMessage++;
      if (this.#secondsSinceMessage > TIMEOUT_SECONDS) this.#reconnect(0);
    }, 1000);
    addEventListener("offline", () => {
      this.#secondsSinceMessage = TIMEOUT_SECONDS - 1;
    });
  }

  /** Sends a request, unless the connection is down. @param {Request} request */
  send(request) {
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(JSON.stringify(request));
  }

  #connect() {
    const parts = { id: this.#id, match: contestMatch, room: roomCode, resume: hostingSession() };
    const query = new URLSearchParams(Object.entries(parts).flatMap(([name, value]) => (value ? [[name, value]] : [])));
    const socket = new WebSocket(new URL(`session?${query}`, location.href).href.replace(/^http/, "ws"));
    const decode = messageDecoder((message) => {
      const room = message.type === "state" ? message.room : undefined;
      if (room?.host && room.invitation) rememberHosting(this.#id, room.invitation.link);
      this.#handlers.message(message);
    });
    this.#socket = socket;
    this.#secondsSinceMessage = 0;
    socket.binaryType = "arraybuffer";
    socket.onopen = () => this.#handlers.open();
    socket.onclose = (event) => this.#reconnect(event.code);
    socket.onmessage = ({ data }) => {
      this.#secondsSinceMessage = this.#failures = 0;
      decode(data);
    };
  }

  /** @param {number} code */
  #reconnect(code) {
    const socket = this.#socket;
    if (!socket) return;
    this.#socket = socket.onopen = socket.onclose = socket.onmessage = null;
    socket.close();
    if (code === CLOSE_REPLACED) this.#id = sessionID(true); // a duplicated tab has taken over the old ID
    this.#handlers.close(code === CLOSE_TRY_AGAIN_LATER);
    setTimeout(() => this.#connect(), Math.min(250 * 2 ** this.#failures, 2000));
    this.#failures++;
  }
}
