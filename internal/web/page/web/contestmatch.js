// The page as the viewer of one of a contest's matches, alone or framed by the knockout's bracket.

/** @import {State} from "./protocol.js" */
/** @import {Send} from "./types.js" */

const query = new URLSearchParams(location.search);

/** The match's name in the report. It is empty on any other page, an exported site's included. */
export const contestMatch = location.pathname.endsWith("/_playfield/") ? (query.get("match") ?? "") : "";

/** Goes back to the place in the report that led here, or else to its first page. */
export function returnToReport() {
  if (frameElement) frameElement.dispatchEvent(new Event("leave"));
  else if (document.referrer.startsWith(`${location.origin}/`) && history.length > 1) history.back();
  else location.href = contestMatch.startsWith("public/") ? "../public/index.html" : "../";
}

/** The speed that the bracket asks for, until it has been sent. */
let speed = Number(query.get("speed"));

/**
 * Passes the viewer's state to the bracket, if that frames this page.
 * @param {State} state
 * @param {Send} send
 */
export function tellBracket(state, send) {
  if (!contestMatch || state.screen !== "viewer" || state.waiting) return;
  if (speed && speed !== state.speed) send({ type: "setSpeed", speed });
  else frameElement?.dispatchEvent(new CustomEvent("playback", { detail: state }));
  speed = 0;
}
