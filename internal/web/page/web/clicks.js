// Clicks and taps on the page as a whole: on a start screen's picture, on a paused one, and double clicks.

import { byId } from "./dom.js";
import { currentPanelName, submit } from "./overlay.js";
import { isOn } from "./preferences.js";

/** @import {App} from "./app.js" */

/** A pointer that moves less than this many pixels has stayed in its place. */
const SLOP = 12;
const DOUBLE_TAP_MS = 350;

/** @type {(a: MouseEvent, b: MouseEvent) => boolean} */
const samePlace = (a, b) => Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY) < SLOP;

/** @param {App} app */
export function addClickListeners(app) {
  /** @type {PointerEvent | undefined} */
  let down;
  /** @type {{event: MouseEvent, control: Element} | undefined} */
  let previous;
  addEventListener("pointerdown", (event) => {
    down = event;
  }, true);

  // When the first click of a double click changes the screen, the second was not meant
  // for whatever is there now. Safari on phones does not count taps in `detail`.
  addEventListener("click", (event) => {
    if (!event.detail || !(event.target instanceof Element)) return; // from a key, or from code
    const isDoubleTap = down?.pointerType === "touch" && previous && event.timeStamp - previous.event.timeStamp < DOUBLE_TAP_MS && samePlace(event, previous.event);
    if ((event.detail > 1 || isDoubleTap) && previous?.control.getClientRects().length === 0) {
      event.preventDefault();
      event.stopPropagation();
      return;
    }
    previous = { event, control: event.target.closest("button, a, label") ?? event.target };
  }, true);

  byId("stage").addEventListener("click", () => {
    if (currentPanelName() === "start") submit();
  });

  // A tap on the picture resumes. With the view's toolbar open it inspects an object instead,
  // and a mouse's click may only be meant to focus the window.
  addEventListener("click", (event) => {
    const onPicture = event.target instanceof Element && event.target.matches("#overlay, #stage, #stage canvas");
    const isTap = down && samePlace(event, down) && (down.pointerType !== "mouse" || isOn("touch"));
    if (onPicture && isTap && currentPanelName() === "pause" && byId("view-toolbar").hidden) app.pause(false);
  });
}
