// Which physical key does what, and what is printed on it.

import { t } from "./language.js";
import { recall, remember } from "./storage.js";

/** @import {Game} from "./protocol.js" */

/** @typedef {{name: string, label: string, keys: string[], spare?: boolean}} Binding */

/** The page's own keys. A colon keeps their names apart from any action's. @returns {Binding[]} */
const commands = () => [
  { name: ":pause", label: t("Pause"), keys: ["KeyP"] },
  { name: ":restart", label: t("Restart"), keys: ["KeyR"] },
  { name: ":undo", label: t("Undo (practice)"), keys: ["Backspace"] },
  { name: ":mute", label: t("Mute"), keys: ["KeyM"] },
  { name: ":up", label: t("Look up"), keys: ["KeyI"] },
  { name: ":left", label: t("Look left"), keys: ["KeyJ"] },
  { name: ":down", label: t("Look down"), keys: ["KeyK"] },
  { name: ":right", label: t("Look right"), keys: ["KeyL"] },
  { name: ":out", label: t("Zoom out"), keys: ["KeyU"] },
  { name: ":in", label: t("Zoom in"), keys: ["KeyO"] },
  { name: ":layers", label: t("Debug layers"), keys: ["KeyH"] },
  { name: ":reset", label: t("Reset view"), keys: ["Digit0"] },
];

export class Keymap {
  /** The game's actions in order, then the commands. @type {Binding[]} */
  bindings = [];
  #game;

  /** @param {Game} [game] */
  constructor(game) {
    this.#game = game;
    this.#load();
  }

  /** Returns the index of a key's binding, or -1. @param {string} code */
  find(code) {
    return this.bindings.findIndex(({ keys }) => keys.includes(code));
  }

  /**
   * Puts a key in one of a binding's places, and takes it from any other
   * binding. An empty code clears the place.
   * @param {Binding} binding
   * @param {number} place
   * @param {string} code
   */
  bind(binding, place, code) {
    const keys = [...binding.keys];
    keys[place] = code;
    for (const other of this.bindings) other.keys = other.keys.filter((key) => key !== code);
    binding.keys = [...new Set(keys)].filter(Boolean);
    remember(this.#key, Object.fromEntries(this.bindings.map(({ name, keys }) => [name, keys])));
  }

  reset() {
    remember(this.#key, undefined);
    this.#load();
  }

  get #key() {
    return `keys/${this.#game?.name ?? ""}`;
  }

  #load() {
    const stored = Object(recall(this.#key));
    const taken = new Set();
    /** @type {Binding[]} */
    const defaults = [...(this.#game?.actions ?? []), ...commands()];
    this.bindings = defaults.map(({ name, label, keys, spare }) => {
      const own = stored[name];
      const valid = Array.isArray(own) && own.every((key) => typeof key === "string");
      // A key that the game uses is not a command.
      const free = (valid ? own : keys).filter((key) => !taken.has(key));
      for (const key of free) taken.add(key);
      return { name, label, keys: free, spare };
    });
  }
}

/** What the keyboard's layout prints on each key, as far as is known. @type {Map<string, string>} */
const printed = new Map();

/** @type {Record<string, string>} */
const arrows = { ArrowLeft: "←", ArrowRight: "→", ArrowUp: "↑", ArrowDown: "↓" };

/** Asks the browser for the layout. Only some browsers say. */
export async function readLayout() {
  const { keyboard } = /** @type {{keyboard?: {getLayoutMap(): Promise<Map<string, string>>}}} */ (navigator);
  for (const [code, key] of (await keyboard?.getLayoutMap().catch(() => null)) ?? []) printed.set(code, key);
}

/** Learns a key's label from its use, for the other browsers. @param {KeyboardEvent} event */
export function learnLabel({ code, key, shiftKey, altKey, isComposing }) {
  if (key?.length === 1 && key !== " " && !shiftKey && !altKey && !isComposing && !code.startsWith("Numpad")) printed.set(code, key);
}

/** The keys that have a name and no letter. @returns {Record<string, string | undefined>} */
const names = () => ({
  Space: t("Space"), Enter: t("Enter"), Backspace: t("Backspace"), Tab: t("Tab"), Insert: t("Insert"),
  Shift: t("Shift"), Control: t("Control"), CapsLock: t("Caps Lock"),
  Home: t("Home"), End: t("End"), PageUp: t("Page Up"), PageDown: t("Page Down"),
});

/** @param {string} code */
export function keyLabel(code) {
  const [, pad, name = code, side] = /^(?:Key|Digit|(Numpad))?(.+?)(Left|Right)?$/.exec(code) ?? [];
  let key = names()[name] ?? name;
  if (pad) key = t("Numpad {key}", { key });
  if (side) key = side === "Left" ? t("Left {key}", { key }) : t("Right {key}", { key });
  return arrows[code] ?? printed.get(code)?.toUpperCase() ?? key;
}
