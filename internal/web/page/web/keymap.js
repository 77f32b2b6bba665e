// Key bindings, by physical key (KeyboardEvent.code), and the labels to show for keys.

import { Bindings, withCustomKeys } from "./bindings.js";
import { t } from "./language.js";
import { sharedBindings } from "./sharedkeys.js";
import { gameValueName } from "./storage.js";

/** @import {Binding} from "./bindings.js" */
/** @import {Game} from "./protocol.js" */

/** The page's own commands. @returns {Binding[]} */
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

/**
 * Returns the keys of someone who has the keyboard to themselves.
 * @param {Game | undefined} game
 * @param {string} mode
 */
export function ownKeymap(game, mode) {
  const actions = (game?.actions ?? []).map((action, index) => ({ ...action, action: index }));
  return new Bindings(gameValueName(`keys/${game?.name ?? ""}`), mode, (custom) => withCustomKeys([...actions, ...commands()], custom));
}

/**
 * Returns the keys of several people at one keyboard. A command keeps the key that it has for one person, if it can.
 * @param {Game} game
 * @param {string} mode
 * @param {number} people
 */
export function sharedKeymap(game, mode, people) {
  const own = ownKeymap(game, mode).list;
  const wanted = commands().map((command) => ({ ...command, keys: [...own.find(({ name }) => name === command.name)?.keys ?? [], ...command.keys] }));
  return new Bindings(gameValueName(`sharedkeys/${game.name}`), mode, (custom) => sharedBindings(game.actions, wanted, people, custom));
}

/** What the keyboard's layout prints on each key, as far as is known. @type {Map<string, string>} */
const layoutLabels = new Map();

/** @type {Record<string, string>} */
const arrows = { ArrowLeft: "←", ArrowRight: "→", ArrowUp: "↑", ArrowDown: "↓" };

/** What a US keyboard prints on the keys whose codes are words. @type {Record<string, string | undefined>} */
const symbols = {
  Comma: ",", Period: ".", Slash: "/", Semicolon: ";", Quote: "'", Backquote: "`", Backslash: "\\", BracketLeft: "[", BracketRight: "]", Minus: "-", Equal: "=",
  Decimal: ".", Add: "+", Subtract: "-", Multiply: "*", Divide: "/",
};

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
  let key = specialKeyLabels()[name] ?? symbols[name] ?? name;
  if (pad) key = t("Numpad {key}", { key });
  if (side) key = side === "Left" ? t("Left {key}", { key }) : t("Right {key}", { key });
  return arrows[code] ?? layoutLabels.get(code)?.toUpperCase() ?? symbols[code] ?? key;
}
