// The default keys of two to four people at one keyboard.

import { freeKeys } from "./bindings.js";

/** @import {Binding, Custom} from "./bindings.js" */
/** @import {Action} from "./protocol.js" */

/** The places on a gamepad, in the order of an area's `places`. */
const PLACES = ["up", "left", "down", "right", "south", "east", "west", "north"];

/**
 * Each person's part of the keyboard: a key for each place, and keys for actions that have no place.
 * None is a modifier, which would set off a shortcut with another person's key, or Enter or Space, which work the menus.
 */
const AREAS = [
  { places: "KeyW KeyA KeyS KeyD KeyV KeyB KeyC KeyG", extras: "KeyQ KeyE KeyF KeyZ KeyX Digit1 Digit2 Digit3" },
  { places: "ArrowUp ArrowLeft ArrowDown ArrowRight Period Slash Comma Semicolon", extras: "Quote BracketLeft BracketRight Backslash PageUp PageDown Home End" },
  { places: "KeyI KeyJ KeyK KeyL KeyU KeyO KeyN KeyH", extras: "KeyY KeyT Digit4 Digit5" },
  { places: "Numpad8 Numpad4 Numpad5 Numpad6 Numpad0 NumpadDecimal Numpad7 Numpad9", extras: "Numpad1 Numpad2 Numpad3 NumpadAdd NumpadSubtract NumpadMultiply NumpadDivide" },
].map(({ places, extras }) => ({ places: places.split(" "), extras: extras.split(" ") }));

/** Where the view's commands go when a third person has their keys. @type {Record<string, string | undefined>} */
const MOVED_COMMANDS = { ":left": "Digit6", ":down": "Digit7", ":up": "Digit8", ":right": "Digit9", ":out": "Minus", ":in": "Equal", ":layers": "Backquote" };

/** The place that an action without a button takes from its usual key. @type {Record<string, string | undefined>} */
const PLACE_OF_KEY = { ArrowUp: "up", ArrowLeft: "left", ArrowDown: "down", ArrowRight: "right", KeyW: "up", KeyA: "left", KeyS: "down", KeyD: "right", Space: "south" };

/**
 * Returns each person's bindings, and then the commands. Keys go first to the player's own choices, then
 * to actions by their button, then by their usual keys, and what is left to the other actions.
 * @param {Action[]} actions
 * @param {Binding[]} commands With the keys that each may have, the best first.
 * @param {number} people
 * @param {Custom} custom
 * @returns {Binding[]}
 */
export function sharedBindings(actions, commands, people, custom) {
  /** @type {Binding[]} */
  const bindings = [
    ...Array.from({ length: people }, (_, person) =>
      actions.map(({ name, label, spare, modes }, action) => ({ name: `${person + 1}/${name}`, label, spare, modes, action, person, keys: [] }))).flat(),
    ...commands.map((command) => ({ ...command, keys: [] })),
  ];
  for (const binding of bindings) binding.keys = freeKeys(custom.get(binding.name) ?? [], binding, bindings);

  /** Gives each binding that still needs a key the first free one of its candidates. @param {(binding: Binding) => (string | undefined)[]} candidates */
  function deal(candidates) {
    for (const binding of bindings) {
      if (binding.keys.length || custom.has(binding.name)) continue;
      binding.keys = freeKeys(candidates(binding).flatMap((key) => key ?? []), binding, bindings).slice(0, 1);
    }
  }
  /** @param {(action: Action, area: typeof AREAS[number]) => (string | undefined)[]} candidates */
  const dealToActions = (candidates) => deal(({ action, person = 0 }) => (action === undefined || !AREAS[person] ? [] : candidates(actions[action], AREAS[person])));

  dealToActions(({ button }, { places }) => [places[PLACES.indexOf(button)]]);
  // A script that hears any key has spare actions for both sets of directions. The arrows' come first.
  for (const usual of [/^Arrow|^Space/, /^Key/]) {
    dealToActions(({ keys }, { places }) => keys.filter((key) => usual.test(key)).map((key) => places[PLACES.indexOf(PLACE_OF_KEY[key] ?? "")]));
  }
  dealToActions(({ spare }, { places, extras }) => (spare ? [] : [...places.slice(PLACES.indexOf("south")), ...extras]));

  // A command keeps out of people's places, used or not, where a stray finger would find it.
  const reserved = AREAS.slice(0, people).flatMap(({ places }) => places);
  deal(({ name }) => {
    const command = commands.find((command) => command.name === name);
    return command ? [...command.keys.filter((key) => !reserved.includes(key)), MOVED_COMMANDS[name]] : [];
  });
  return bindings;
}
