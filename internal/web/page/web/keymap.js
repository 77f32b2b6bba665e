// Key bindings, by physical key (KeyboardEvent.code), and the labels to show for keys.

import { t } from "./language.js";
import { gameValueName, loadValue, saveValue } from "./storage.js";

/** @import {Game} from "./protocol.js" */

/** @typedef {{name: string, label: string, keys: string[], spare?: boolean}} Binding */

/** The page's own commands. The colon keeps their names distinct from a game's action names. @returns {Binding[]} */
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
   * Assigns a key to one of a binding's slots, and removes it from any other
   * binding. An empty code clears the slot.
   * @param {Binding} binding
   * @param {number} slot
   * @param {string} code
   */
  bind(binding, slot, code) {
    const keys = [...binding.keys];
    keys[slot] = code;
    for (const other of this.bindings) other.keys = other.keys.filter((key) => key !== code);
    binding.keys = [...new Set(keys)].filter(Boolean);
    saveValue(this.#storageKey, Object.fromEntries(this.bindings.map(({ name, keys }) => [name, keys])));
  }

  reset() {
    saveValue(this.#storageKey, undefined);
    this.#load();
  }

  get #storageKey() {
    return gameValueName(`keys/${this.#game?.name ?? ""}`);
  }

  #load() {
    const stored = Object(loadValue(this.#storageKey));
    const taken = new Set();
    /** @type {Binding[]} */
    const defaults = [...(this.#game?.actions ?? []), ...commands()];
    this.bindings = defaults.map(({ name, label, keys, spare }) => {
      const custom = stored[name];
      const valid = Array.isArray(custom) && custom.every((key) => typeof key === "string");
      // The first binding of a key wins, so a game's actions take priority over commands.
      const free = (valid ? custom : keys).filter((key) => !taken.has(key));
      for (const key of free) taken.add(key);
      return { name, label, keys: free, spare };
    });
  }
}

/** What the keyboard's layout prints on each key, as far as is known. @type {Map<string, string>} */
const layoutLabels = new Map();

/** @type {Record<string, string>} */
const arrows = { ArrowLeft: "←", ArrowRight: "→", ArrowUp: "↑", ArrowDown: "↓" };

/** Asks the browser for the layout. Only some browsers support this. */
export async function readLayout() {
  const { keyboard } = /** @type {{keyboard?: {getLayoutMap(): Promise<Map<string, string>>}}} */ (navigator);
  for (const [code, key] of (await keyboard?.getLayoutMap().catch(() => null)) ?? []) layoutLabels.set(code, key);
}

/** Learns a key's label from a key event, for browsers that do not report the layout. @param {KeyboardEvent} event */
export function learnLabel({ code, key, shiftKey, altKey, isComposing }) {
  if (key?.length === 1 && key !== " " && !shiftKey && !altKey && !isComposing && !code.startsWith("Numpad")) layoutLabels.set(code, key);
}

/** The labels of keys that type no visible character. @returns {Record<string, string | undefined>} */
const specialKeyLabels = () => ({
  Space: t("Space"), Enter: t("Enter"), Backspace: t("Backspace"), Tab: t("Tab"), Insert: t("Insert"),
  Shift: t("Shift"), Control: t("Control"), CapsLock: t("Caps Lock"),
  Home: t("Home"), End: t("End"), PageUp: t("Page Up"), PageDown: t("Page Down"),
});

/** @param {string} code */
export function keyLabel(code) {
  const [, pad, name = code, side] = /^(?:Key|Digit|(Numpad))?(.+?)(Left|Right)?$/.exec(code) ?? [];
  let key = specialKeyLabels()[name] ?? name;
  if (pad) key = t("Numpad {key}", { key });
  if (side) key = side === "Left" ? t("Left {key}", { key }) : t("Right {key}", { key });
  return arrows[code] ?? layoutLabels.get(code)?.toUpperCase() ?? key;
}
