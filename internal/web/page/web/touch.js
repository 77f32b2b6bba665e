// The touch controls: a direction pad under one thumb, buttons under the other.

import { byId, el, fill, icon } from "./dom.js";

/** @import {Controls} from "./controls.js" */
/** @import {Game} from "./protocol.js" */

const DIRECTIONS = ["left", "right", "up", "down"];

/** One for each of the open game's actions. @type {HTMLButtonElement[]} */
let buttons = [];

/** Names the buttons without replacing them, which would lose the fingers that are down. @param {Game} game */
export function labelPads(game) {
  game.actions.forEach((action, i) => {
    buttons[i].setAttribute("aria-label", action.label);
    fill(buttons[i], icon(action.icon) ?? action.label);
  });
}

/**
 * Builds a game's touch controls.
 * @param {Game} game
 * @param {Controls} controls
 */
export function buildPads(game, controls) {
  buttons = game.actions.map((action) => el("button", { type: "button", tabIndex: -1, className: action.button, "data-action": action.name }));
  labelPads(game);
  /** @param {(place: string) => boolean} belongs */
  const members = (belongs) => game.actions.flatMap((action, i) => (!action.spare && belongs(action.button) ? [i] : []));

  /**
   * @param {string} className
   * @param {number[]} actions
   * @param {boolean} slides Whether a finger can move on from the button that it lands on.
   */
  function group(className, actions, slides) {
    const isStick = slides && actions.every((i) => !game.actions[i].tap);
    const element = el("div", { className: `${className} of${actions.length}` }, ...actions.map((i) => buttons[i]));
    /** The actions under each finger. @type {Map<number, number[]>} */
    const fingers = new Map();

    /** @type {(finger: number, now: number[]) => void} */
    const hold = (finger, now) => {
      fingers.set(finger, now);
      for (const i of actions) {
        if (now.includes(i)) controls.press(`touch ${finger} ${i}`, i);
        else controls.release(`touch ${finger} ${i}`);
        buttons[i].classList.toggle("held", [...fingers.values()].some((under) => under.includes(i)));
      }
    };
    /** @param {PointerEvent} event */
    const under = (event) => (isStick ? pointedAt(element, event, game, actions) : nearest(event, actions));

    element.onpointerdown = (event) => {
      if (event.isTrusted) element.setPointerCapture(event.pointerId);
      const direct = actions.filter((i) => buttons[i].contains(/** @type {Node} */ (event.target)));
      hold(event.pointerId, direct.length ? direct : under(event));
    };
    element.onpointermove = (event) => {
      const before = fingers.get(event.pointerId);
      if (!slides || !before) return;
      // Only a finger that lands on it taps "up", which may be a hard drop.
      const now = under(event).filter((i) => isStick || before.includes(i) || game.actions[i].button !== "up");
      if (isStick || now.length) hold(event.pointerId, now);
    };
    element.onpointerup = element.onpointercancel = (event) => {
      hold(event.pointerId, []);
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

  fill(byId("pads"),
    group("pad directions", members((place) => DIRECTIONS.includes(place)), true),
    group("extras", members((place) => !place), false),
    group("pad buttons", members((place) => place !== "" && !DIRECTIONS.includes(place)), false));
}

/**
 * Returns the one or two directions from the pad's centre to the finger.
 * @type {(pad: HTMLElement, event: PointerEvent, game: Game, actions: number[]) => number[]}
 */
function pointedAt(pad, { clientX, clientY }, game, actions) {
  const box = pad.getBoundingClientRect();
  const dx = clientX - box.left - box.width / 2;
  const dy = clientY - box.top - box.height / 2;
  const least = Math.max(Math.hypot(dx, dy) * 0.45, box.width / 14);
  /** @type {Record<string, number>} */
  const reach = { left: -dx, right: dx, up: -dy, down: dy };
  return actions.filter((i) => reach[game.actions[i].button] > least);
}

/**
 * Returns the button that a finger only just missed, if there is one.
 * @type {(event: PointerEvent, actions: number[]) => number[]}
 */
function nearest({ clientX, clientY }, actions) {
  const misses = actions.map((i) => {
    const box = buttons[i].getBoundingClientRect();
    return Math.hypot(clientX - box.left - box.width / 2, clientY - box.top - box.height / 2) / box.width;
  });
  const least = Math.min(...misses);
  return least < 0.8 ? [actions[misses.indexOf(least)]] : [];
}

// Safari zooms, selects and magnifies on quick or long touches whatever the CSS says.
byId("pads").addEventListener("touchstart", (event) => event.cancelable && event.preventDefault(), { passive: false });
byId("cabinet").addEventListener("contextmenu", (event) => byId("pads").hidden || event.preventDefault());
