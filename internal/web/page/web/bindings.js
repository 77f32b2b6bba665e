// A stored table of which keys, or which gamepad buttons, work each action and command.

import { usedIn } from "./preferences.js";
import { loadValue, saveValue } from "./storage.js";

/**
 * @typedef {object} Binding
 * @property {string} name Unique in its table. A command's starts with a colon, which no action's does.
 * @property {string} label
 * @property {string[]} keys The codes of its keys or buttons.
 * @property {number} [action] An index into the game's actions. A command has none.
 * @property {number} [person] Whose it is, at a shared keyboard.
 * @property {boolean} [spare]
 * @property {string[]} [modes]
 */

/** The keys that the player has chosen, by the binding's name. @typedef {Map<string, string[]>} Custom */

export class Bindings {
  /** @type {Binding[]} */
  #all = [];
  #storageKey;
  #mode;
  #resolve;

  /**
   * @param {string} storageKey
   * @param {string} mode
   * @param {(custom: Custom) => Binding[]} resolve Returns the bindings of every mode, with no key in two that can meet.
   */
  constructor(storageKey, mode, resolve) {
    this.#storageKey = storageKey;
    this.#mode = mode;
    this.#resolve = resolve;
    this.#all = resolve(this.#load());
  }

  /** The bindings that the mode uses: actions in order, then commands. */
  get list() {
    return this.#all.filter((binding) => usedIn(binding, this.#mode));
  }

  /** @param {string} code */
  find(code) {
    return this.list.find(({ keys }) => keys.includes(code));
  }

  /**
   * Assigns a key to one of a binding's slots, and removes it from any other binding.
   * An empty code clears the slot.
   * @param {Binding} binding
   * @param {number} slot
   * @param {string} code
   */
  bind(binding, slot, code) {
    const custom = this.#load();
    for (const other of this.#all) {
      if (other.keys.includes(code) && canMeet(binding, other)) custom.set(other.name, other.keys.filter((key) => key !== code));
    }
    const keys = [...binding.keys];
    keys[slot] = code;
    custom.set(binding.name, [...new Set(keys)].filter(Boolean));
    saveValue(this.#storageKey, Object.fromEntries(custom));
    this.#all = this.#resolve(custom);
  }

  reset() {
    saveValue(this.#storageKey, undefined);
    this.#all = this.#resolve(new Map());
  }

  /** @returns {Custom} */
  #load() {
    const stored = Object.entries(Object(loadValue(this.#storageKey)));
    return new Map(stored.filter(([, keys]) => Array.isArray(keys) && keys.every((key) => typeof key === "string")));
  }
}

/** Whether some mode uses both bindings. @type {(a: Binding, b: Binding) => boolean} */
const canMeet = (a, b) => !a.modes?.length || a.modes.some((mode) => usedIn(b, mode));

/**
 * Returns those of some keys that a binding can have without a clash.
 * @type {(keys: string[], binding: Binding, others: Binding[]) => string[]}
 */
export const freeKeys = (keys, binding, others) => keys.filter((key) => !others.some((other) => other.keys.includes(key) && canMeet(binding, other)));

/**
 * Puts the player's keys in place of the defaults. The first binding of a key wins, so actions take priority over commands.
 * @type {(defaults: Binding[], custom: Custom) => Binding[]}
 */
export function withCustomKeys(defaults, custom) {
  /** @type {Binding[]} */
  const bindings = [];
  for (const binding of defaults) bindings.push({ ...binding, keys: freeKeys(custom.get(binding.name) ?? binding.keys, binding, bindings) });
  return bindings;
}
