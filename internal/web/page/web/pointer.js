// The mouse or a finger on the picture, for a game that uses the pointer.

/** @import {App} from "./app.js" */

/** A mouse's wheel scrolls at least this many pixels for a notch. A touchpad's smaller steps are added up. */
const NOTCH = 40;

/** @param {App} app */
export function addPointerListeners(app) {
  const { controls, gameCanvas } = app;
  const { canvas } = gameCanvas;
  const takesButtons = () => Boolean(controls.active && app.gameSettings?.game.pointer && app.gameSettings.game.events);
  /** @type {(event: MouseEvent, others?: Record<string, boolean>) => void} */
  const report = (event, others) => {
    const [MouseLeft, MouseRight, MouseMiddle] = [1, 2, 4].map((bit) => (event.buttons & bit) > 0);
    controls.setPointer(gameCanvas.toStagePoint(event), MouseLeft, takesButtons() ? { MouseLeft, MouseMiddle, MouseRight, ...others } : {});
  };

  // While one button is down, the others' changes arrive as moves.
  for (const type of /** @type {const} */ (["pointerdown", "pointermove", "pointerup", "pointercancel"])) {
    canvas.addEventListener(type, (event) => {
      if (!app.gameSettings?.game.pointer || !event.isPrimary) return;
      if (type === "pointerdown") canvas.setPointerCapture(event.pointerId);
      report(event);
    });
  }
  // The other buttons must not open a menu, scroll or paste.
  for (const type of /** @type {const} */ (["contextmenu", "mousedown", "auxclick"])) {
    canvas.addEventListener(type, (event) => {
      if (takesButtons() && (type === "contextmenu" || event.button > 0)) event.preventDefault();
    });
  }
  let scrolled = 0;
  canvas.addEventListener("wheel", (event) => {
    if (!takesButtons() || event.ctrlKey) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    scrolled += event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : NOTCH);
    if (Math.abs(scrolled) < NOTCH) return;
    const key = scrolled < 0 ? "WheelUp" : "WheelDown";
    scrolled = 0;
    report(event, { [key]: true });
    report(event, { [key]: false });
  }, { capture: true, passive: false });
}
