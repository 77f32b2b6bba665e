// What lets a room know a browser again, as a guest or as its host.

import { loadValue, saveValue } from "../storage.js";

/** The room that this page is a guest of, or null. */
export const roomCode = new URLSearchParams(location.search).get("room");

/** Returns the secret by which a room knows this browser again, in any tab. */
export function deviceID() {
  const stored = loadValue("device");
  if (typeof stored === "string") return stored;
  const id = crypto.getRandomValues(new BigUint64Array(2)).join("-");
  saveValue("device", id);
  return id;
}

/**
 * Notes the session that hosts a room, so that another tab can take its place.
 * @param {string} session
 * @param {string} link The room's.
 */
export function rememberHosting(session, link) {
  saveValue("hosting", { session, room: new URL(link).searchParams.get("room") });
}

/** Returns the session that last hosted a room in this browser, unless this page is for another room. */
export function hostingSession() {
  const { session, room } = Object(loadValue("hosting"));
  return typeof session === "string" && (roomCode === null || roomCode === room) ? session : "";
}
