// The touch controls: a direction pad under one thumb, buttons under the other.

import { byId, el, setChildren, icon } from "./dom.js";
import { usedIn } from "./preferences.js";

/** @import {Controls} from "./controls.js" */
/** @import {Game} from "./protocol.js" */

const DIRECTIONS = ["left", "right", "up", "down"];

/** One for each of the open game's actions. @type {HTMLButtonElement[]} */
let buttons = [];

/** @type {{game: Game, controls: Controls, shown: string} | undefined} */
let built;

/** Updates the buttons' labels in place, since replacing them would lose active touches. @param {Game} game */
export function labelTouchControls(game) {
  game.actions.forEach((action, i) => {
    buttons[i].setAttribute("aria-label", action.label);
    buttons[i].style.setProperty("--letters", String(action.label.length));
    setChildren(buttons[i], icon(action.icon) ?? (action.keys[0] === "Space" ? icon("space") : el("span", {}, action.label)));
  });
}

/**
 * Builds a game's touch controls, which are the first person's. `showTouchControls` puts them on the page.
 * @param {Game} game
 * @param {Controls} controls
 */
export function buildTouchControls(game, controls) {
  buttons = game.actions.map((action) => el("button", { type: "button", tabIndex: -1, className: action.button, "data-action": action.name }));
  labelTouchControls(game);
  built = { game, controls, shown: "" };
}

/** Shows the controls that a mode uses. It leaves them alone if they are the same, to keep active touches. @param {string} mode */
export function showTouchControls(mode) {
  if (!built) return;
  const { game, controls } = built;
  const used = game.actions.flatMap((action, i) => (!action.spare && usedIn(action, mode) ? [i] : []));
  if (JSON.stringify(used) === built.shown) return;
  built.shown = JSON.stringify(used);
  controls.releaseAll("touch ");
  for (const button of buttons) button.classList.remove("held");
  /** @param {(position: string) => boolean} matches */
  const actionsAt = (matches) => used.filter((i) => matches(game.actions[i].button));

  /**
   * @param {string} className
   * @param {number[]} actions
   * @param {boolean} slides Whether a finger can slide from one button to another.
   */
  function group(className, actions, slides) {
    const isStick = slides && actions.every((i) => !game.actions[i].tap);
    const element = el("div", { className: `${className} of${actions.length}` }, ...actions.map((i) => buttons[i]));
    /** The actions under each finger. @type {Map<number, number[]>} */
    const fingers = new Map();

    /** @type {(finger: number, now: number[]) => void} */
    const setHeld = (finger, now) => {
      fingers.set(finger, now);
      for (const i of actions) {
        if (now.includes(i)) controls.press(`touch ${finger} ${i}`, i);
        else controls.release(`touch ${finger} ${i}`);
        buttons[i].classList.toggle("held", [...fingers.values()].some((under) => under.includes(i)));
      }
    };
    /** @param {PointerEvent} event */
    const under = (event) => (isStick ? stickDirections(element, event, game, actions) : nearestButton(event, actions));

    element.onpointerdown = (event) => {
      if (event.isTrusted) element.setPointerCapture(event.pointerId);
      const direct = actions.filter((i) => buttons[i].contains(/** @type {Node} */ (event.target)));
      setHeld(event.pointerId, direct.length ? direct : under(event));
    };
    element.onpointermove = (event) => {
      const before = fingers.get(event.pointerId);
      if (!slides || !before) return;
      // Sliding onto "up" does not press it, because it may be a hard drop.
      const now = under(event).filter((i) => isStick || before.includes(i) || game.actions[i].button !== "up");
      if (isStick || now.length) setHeld(event.pointerId, now);
    };
    element.onpointerup = element.onpointercancel = (event) => {
      setHeld(event.pointerId, []);
      fingers.delete(event.pointerId);
    };
    // Assistive technology clicks without a pointer.
    for (const i of actions) {
      buttons[i].onclick = (event) => {
        if (event.detail > 0) return;
        controls.press("click", i);
        controls.release("click");
      };
    }
    return actions.length > 0 && element;
  }

  setChildren(byId("touch-controls"),
    group("pad directions", actionsAt((position) => DIRECTIONS.includes(position)), true),
    group("extras", actionsAt((position) => !position), false),
    group("pad buttons", actionsAt((position) => position !== "" && !DIRECTIONS.includes(position)), false));
}

/**
 * Returns the one or two directions from the pad's centre to the finger.
 * @type {(pad: HTMLElement, event: PointerEvent, game: Game, actions: number[]) => number[]}
 */
function stickDirections(pad, { clientX, clientY }, game, actions) {
  const box = pad.getBoundingClientRect();
  const dx = clientX - box.left - box.width / 2;
  const dy = clientY - box.top - box.height / 2;
  const minimum = Math.max(Math.hypot(dx, dy) * 0.45, box.width / 14);
  /** @type {Record<string, number>} */
  const offsets = { left: -dx, right: dx, up: -dy, down: dy };
  return actions.filter((i) => offsets[game.actions[i].button] > minimum);
}

/**
 * Returns the button that a finger only just missed, if there is one.
 * @type {(event: PointerEvent, actions: number[]) => number[]}
 */
function nearestButton({ clientX, clientY }, actions) {
  const distances = actions.map((i) => {
    const box = buttons[i].getBoundingClientRect();
    return Math.hypot(clientX - box.left - box.width / 2, clientY - box.top - box.height / 2) / box.width;
  });
  const minimum = Math.min(...distances);
  return minimum < 0.8 ? [actions[distances.indexOf(minimum)]] : [];
}

// Safari zooms, selects and magnifies on quick or long touches whatever the CSS says.
byId("touch-controls").addEventListener("touchstart", (event) => {
  if (event.cancelable) event.preventDefault();
}, { passive: false });
byId("game").addEventListener("contextmenu", (event) => {
  if (!byId("touch-controls").hidden) event.preventDefault();
});
