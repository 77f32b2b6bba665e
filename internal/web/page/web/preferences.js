// The player's choices and best scores, checked as they come out of storage.

import { clock } from "./dom.js";
import { number } from "./language.js";
import { recall, remember } from "./storage.js";

/** @import {Ending, Game, Setting} from "./protocol.js" */
/** @import {Values} from "./types.js" */

/** Each switch, and what it is until the player chooses. */
const switches = {
  sound: () => true,
  music: () => true,
  replayOnSave: () => false,
  colorBlind: () => false,
  reducedMotion: () => matchMedia("(prefers-reduced-motion: reduce)").matches,
  touch: () => navigator.maxTouchPoints > 0 || matchMedia("(any-pointer: coarse)").matches,
};

/** @typedef {keyof typeof switches} Switch */

/** Fires "change" when a switch is set. */
export const changes = new EventTarget();

/** @param {Switch} name */
export function isOn(name) {
  const value = recall(name);
  return typeof value === "boolean" ? value : switches[name]();
}

/**
 * @param {Switch} name
 * @param {boolean} on
 */
export function turn(name, on) {
  remember(name, on);
  changes.dispatchEvent(new Event("change"));
}

/** @param {Game} game */
export function modeOf(game) {
  return game.settings.find((setting) => setting.name === "mode" && setting.type === "choice");
}

/**
 * @param {Setting} setting
 * @param {unknown} value
 * @returns {value is string}
 */
function allows(setting, value) {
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

/** A game's mode and preferences: this page's choice, else the command line's, else the stored one. */
export class Choices {
  /**
   * @param {Game} game
   * @param {Values} presets
   */
  constructor(game, presets) {
    this.game = game;
    this.current = { ...presets };
  }

  /** @param {Setting} setting */
  get(setting) {
    const value = this.current[setting.name] ?? recall(`setting/${this.game.name}/${setting.name}`);
    return allows(setting, value) ? value : setting.default;
  }

  /**
   * @param {Setting} setting
   * @param {string} value
   */
  set(setting, value) {
    if (!allows(setting, value)) return;
    this.current[setting.name] = value;
    remember(`setting/${this.game.name}/${setting.name}`, value);
  }

  /** @returns {Values} */
  values() {
    const kept = this.game.settings.filter((setting) => setting.preference || setting === modeOf(this.game));
    return Object.fromEntries(kept.map((setting) => [setting.name, this.get(setting)]));
  }
}

/** The best of one game and mode: points, or for a race the ticks. */
export class Best {
  /**
   * @param {Game} game
   * @param {string} mode
   */
  constructor(game, mode) {
    this.key = `best/${game.name}/${mode}`;
    this.rate = game.tick_rate;
    this.race = modeOf(game)?.choices?.find((choice) => choice.value === mode)?.race ?? false;
  }

  get value() {
    const value = recall(this.key);
    return Number.isSafeInteger(value) && Number(value) > 0 ? Number(value) : 0;
  }

  get text() {
    if (!this.value) return "";
    return this.race ? clock(this.value, this.rate) : number(this.value);
  }

  /** Keeps a result if it is the best yet, and says whether it was. @param {Ending} ending */
  submit({ won, ticks, score }) {
    const better = this.race ? won && (!this.value || ticks < this.value) : score > this.value;
    if (better) remember(this.key, this.race ? ticks : score);
    return better;
  }
}
