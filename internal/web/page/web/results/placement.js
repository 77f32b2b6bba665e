// Makes the picture give way to a result, so that the game's own ending stays in view.

import { byId } from "../dom.js";

/** The least room, in pixels, in which a result and a picture fit side by side, or one above the other. */
const MIN_WIDTH = 500;
const MIN_HEIGHT = 440;

/** @type {HTMLElement[]} */
const areas = [];

/** @param {HTMLElement} area */
function placeOf({ offsetWidth: width, offsetHeight: height, id }) {
  if (width >= MIN_WIDTH && width > height) return "beside";
  return height >= MIN_HEIGHT || id !== "overlay" ? "below" : "over"; // with no buttons, a result can always scroll
}

/** Tells results.css where the result goes, and takes that room from the picture. */
function update() {
  const area = areas.find((area) => area.matches(".end, #replay-result") && !area.hidden);
  const panel = /** @type {HTMLElement | null | undefined} */ (area?.firstElementChild);
  const stage = byId("stage").style;
  if (!area || !panel) {
    stage.transition = stage.marginRight = stage.marginBottom = "";
    return;
  }
  const place = area.dataset.place = placeOf(area);
  const waits = area.classList.contains("cooldown");
  stage.transition = "margin 0.2s ease-out";
  stage.marginRight = place === "beside" && !waits ? `${area.offsetWidth - panel.offsetLeft}px` : "";
  stage.marginBottom = place === "below" && !waits ? `${area.offsetHeight - panel.offsetTop}px` : "";
}

/** @param {HTMLElement} area Covers the picture's cell of the page, and has the result, if any, as its child. */
export function keepBesidePicture(area) {
  areas.push(area);
  // In the next frame, since a change of size from within an observer is reported as an error.
  const sizes = new ResizeObserver(() => requestAnimationFrame(update));
  new MutationObserver(() => {
    sizes.disconnect();
    if (area.firstElementChild) for (const element of [area, area.firstElementChild]) sizes.observe(element);
    update();
  }).observe(area, { childList: true, attributeFilter: ["class", "hidden"] });
}
