// Gamepad bindings, by the codes of gamepad.js, and the labels to show for buttons.

import { Bindings, withCustomKeys } from "./bindings.js";
import { t } from "./language.js";
import { gameValueName } from "./storage.js";

/** @import {Binding} from "./bindings.js" */
/** @import {Pad} from "./gamepad.js" */
/** @import {Action, Game} from "./protocol.js" */

/** The codes at each place of the standard mapping. Both shoulder buttons also act as north. @type {Record<string, string[] | undefined>} */
const STANDARD = {
  south: ["button 0"], east: ["button 1"], west: ["button 2"], north: ["button 3", "button 4", "button 5"], select: ["button 8"], start: ["button 9"],
  up: ["button 12", "axis 1 -"], down: ["button 13", "axis 1 +"], left: ["button 14", "axis 0 -"], right: ["button 15", "axis 0 +"],
};

/** On a pad with another mapping, any later button could be anything, and must not restart the game. @type {typeof STANDARD} */
const UNKNOWN = {
  south: ["button 0"], east: ["button 1"], west: ["button 2"], north: ["button 3"],
  up: ["hat up", "axis 1 -"], down: ["hat down", "axis 1 +"], left: ["hat left", "axis 0 -"], right: ["hat right", "axis 0 +"],
};

/** @param {Pad} pad */
const placesOn = (pad) => (pad.standard ? STANDARD : UNKNOWN);

/** @type {(pad: Pad, code: string) => string | undefined} */
const placeOf = (pad, code) => Object.keys(placesOn(pad)).find((place) => placesOn(pad)[place]?.includes(code));

/** Pads with the standard mapping share their bindings, and any other model has its own. @param {Pad} pad */
export const layoutOf = (pad) => (pad.standard ? "standard" : `model ${pad.id}`);

/**
 * @param {Game | undefined} game
 * @param {string} mode
 * @param {Pad} pad
 */
export function padmap(game, mode, pad) {
  const places = placesOn(pad);
  const triggers = pad.standard ? ["button 7", "button 6"] : [];
  /** @type {Binding[]} */
  const defaults = (game?.actions ?? []).map(({ name, label, button, tap, spare, modes }, action) => {
    const keys = places[button] ?? triggers.splice(0, spare ? 0 : 1);
    // A stick is easily pushed up by accident, so that does not trigger a tap action such as a hard drop.
    return { name, label, spare, modes, action, keys: keys.filter((code) => !tap || code !== "axis 1 -") };
  });
  defaults.push({ name: ":pause", label: t("Pause"), keys: places.start ?? [] }, { name: ":restart", label: t("Restart, or undo"), keys: places.select ?? [] });
  return new Bindings(gameValueName(`buttons/${game?.name ?? ""}/${layoutOf(pad)}`), mode, (custom) => withCustomKeys(defaults, custom));
}

/**
 * Returns what a button does in a game. An unbound face button that the game has no use for acts as the south button.
 * @type {(bindings: Bindings, actions: Action[], pad: Pad, code: string) => Binding | undefined}
 */
export function padBinding(bindings, actions, pad, code) {
  const place = placeOf(pad, code) ?? "";
  const isIdle = /east|west|north/.test(place) && !actions.some(({ button }) => button === place);
  return bindings.find(code) ?? bindings.list.find(({ action = -1 }) => isIdle && actions[action]?.button === "south");
}

/**
 * Returns the place that a button has in the menus, or "start", or "". Bindings do not move the known places,
 * so the menus always work. They only give a place to a button that has none.
 * @type {(binding: Binding | undefined, actions: Action[], pad: Pad, code: string) => string}
 */
export function menuButton(binding, actions, pad, code) {
  if (binding?.name === ":pause") return placeOf(pad, code)?.match(/^(south|east|up|down|left|right)$/)?.[0] ?? "start";
  return placeOf(pad, code) ?? (pad.standard ? "" : actions[binding?.action ?? -1]?.button ?? "");
}

/** @type {Record<string, string>} */
const ARROWS = { up: "↑", down: "↓", left: "←", right: "→" };

/** @type {(pad: Pad, code: string) => string} */
export function buttonLabel(pad, code) {
  const [kind, which, sign] = code.split(" ");
  const number = Number(which);
  /** @param {string} direction */
  const dpad = (direction) => t("D-pad {arrow}", { arrow: ARROWS[direction] });
  if (kind === "hat") return dpad(which);
  if (kind === "axis") {
    const arrow = ARROWS[(number % 2 ? ["up", "down"] : ["left", "right"])[Number(sign === "+")]];
    if (number < 2) return t("Stick {arrow}", { arrow });
    return pad.standard && number < 4 ? t("Right stick {arrow}", { arrow }) : t("Axis {number}", { number: `${number + 1}${sign}` });
  }
  const names = ["A / ✕", "B / ○", "X / □", "Y / △", "LB / L1", "RB / R1", "LT / L2", "RT / R2", "Select", "Start", "L3", "R3", ...Object.keys(ARROWS).map(dpad)];
  return (pad.standard && names[number]) || t("Button {number}", { number: number + 1 });
}
