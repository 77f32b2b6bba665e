// What identifies a page that has followed a room's link.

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
