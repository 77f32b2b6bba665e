// The player's choices, validated when they are read from storage.

import { gameValueName, loadValue, saveValue } from "./storage.js";

/** @import {Game, Setting} from "./protocol.js" */
/** @import {Values} from "./types.js" */

/** The default of each on/off preference. */
const defaults = {
  sound: () => true,
  music: () => true,
  countIn: () => true,
  replayOnSave: () => false,
  colorBlind: () => false,
  reducedMotion: () => matchMedia("(prefers-reduced-motion: reduce)").matches,
  touch: () => navigator.maxTouchPoints > 0 || matchMedia("(any-pointer: coarse)").matches,
};

/** @typedef {keyof typeof defaults} Preference */

/** Fires "change" when an on/off preference is set. */
export const preferenceEvents = new EventTarget();

/** @param {Preference} name */
export function isOn(name) {
  const value = loadValue(name);
  return typeof value === "boolean" ? value : defaults[name]();
}

/**
 * @param {Preference} name
 * @param {boolean} on
 */
export function setPreference(name, on) {
  saveValue(name, on);
  preferenceEvents.dispatchEvent(new Event("change"));
}

/** @param {Game} game */
export function modeOf(game) {
  return game.settings.find((setting) => setting.name === "mode" && setting.type === "choice");
}

/**
 * Whether a mode uses an action or a setting.
 * @param {{modes?: string[]}} item
 * @param {string} mode
 */
export const usedIn = ({ modes }, mode) => !modes?.length || modes.includes(mode);

/** Whether one of a game's difficulties has a value for a setting. @type {(game: Game, setting: Setting) => boolean} */
export const isSetByDifficulty = ({ difficulties = [] }, { name }) => difficulties.some(({ settings }) => settings?.[name] !== undefined);

/** Returns the preferences of which each person has their own value. Those that make a difficulty are the bots'. @param {Game} game */
export const personalSettings = (game) => game.settings.filter((setting) => setting.preference && setting.per_player && !isSetByDifficulty(game, setting));

/**
 * @param {Setting} setting
 * @param {unknown} value
 * @returns {value is string}
 */
function isValid(setting, value) {
  if (typeof value !== "string") return false;
  switch (setting.type) {
    case "int":
      return /^-?\d+$/.test(value) && Number(value) >= (setting.min ?? 0) && Number(value) <= (setting.max ?? 0);
    case "bool":
      return value === "true" || value === "false";
    case "choice":
      return (setting.choices ?? []).some((choice) => choice.value === value);
    default:
      return true;
  }
}

/**
 * A game's settings. A value chosen on this page overrides the command line's, which overrides the stored one.
 * Each person at the page has their own value of a setting that is per player. The first person's is also that of someone who plays alone.
 */
export class GameSettings {
  /** The values that were chosen on this page for a setting that is per player, by their storage keys. @type {Map<string, string>} */
  #personal = new Map();

  /**
   * @param {Game} game
   * @param {Values} presets
   */
  constructor(game, presets) {
    this.game = game;
    this.current = { ...presets };
    // The mode is read once, so that Play starts the one on the screen, not another tab's.
    const mode = modeOf(game);
    if (mode) this.current[mode.name] = this.get(mode);
  }

  /**
   * @param {Setting} setting
   * @param {number} [person]
   */
  get(setting, person = 0) {
    const key = this.#storageKey(setting, person);
    const current = this.current[setting.name];
    const listed = setting.per_player ? current?.split(",").slice(0, person + 1).pop() : current;
    const value = this.#personal.get(key) ?? listed ?? loadValue(key);
    return isValid(setting, value) ? value : setting.default;
  }

  /**
   * @param {Setting} setting
   * @param {string} value
   * @param {number} [person]
   */
  set(setting, value, person = 0) {
    if (!isValid(setting, value)) return;
    const key = this.#storageKey(setting, person);
    if (setting.per_player) this.#personal.set(key, value);
    else this.current[setting.name] = value;
    saveValue(key, value);
  }

  /**
   * @param {Setting} setting
   * @param {number} person
   */
  #storageKey(setting, person) {
    return gameValueName(`${person > 0 && setting.per_player ? `person${person + 1}` : "setting"}/${this.game.name}/${setting.name}`);
  }

  /**
   * Returns the preferences, and the mode if asked.
   * @param {{withMode: boolean}} options
   * @returns {Values}
   */
  values({ withMode }) {
    const kept = this.game.settings.filter((setting) => (setting === modeOf(this.game) ? withMode : setting.preference));
    /** The command line's list of each player's value stays whole until the player changes the setting. @param {Setting} setting */
    const isListed = (setting) => setting.per_player && this.current[setting.name]?.includes(",") && !this.#personal.has(this.#storageKey(setting, 0));
    return Object.fromEntries(kept.map((setting) => [setting.name, isListed(setting) ? this.current[setting.name] : this.get(setting)]));
  }
}
