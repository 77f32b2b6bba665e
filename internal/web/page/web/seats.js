// Who takes each seat of the open game.

import { Devices } from "./devices.js";
import { t } from "./language.js";
import { isSetByDifficulty, modeOf, personalSettings, usedIn } from "./preferences.js";
import { seatChooser, seatName } from "./seatchooser.js";
import { gameValueName, loadValue, saveValue } from "./storage.js";

/** @import {App} from "./app.js" */
/** @import {GameSettings} from "./preferences.js" */
/** @import {SeatChoice, Setting} from "./protocol.js" */

/**
 * Someone who can take a seat.
 * @typedef {object} Occupant
 * @property {string} id What is stored.
 * @property {"person" | "guest" | "bot"} kind
 * @property {string} label
 * @property {string} [help]
 * @property {SeatChoice} [choice] Absent for one of the command line's bots, which cannot be changed.
 */

/** The most seats that the start screen offers. */
const MAX_SEATS = 4;

export class Seats {
  #app;
  /** Each mode's occupants are read once, so that Play starts those on the screen, not another tab's. @type {Map<string, unknown[]>} */
  #chosenIds = new Map();

  /** @param {App} app */
  constructor(app) {
    this.#app = app;
    this.devices = new Devices(app);
  }

  /** The mode of the match or the lobby, or else the chosen one. */
  get mode() {
    const { state, gameSettings } = this.#app;
    if (state.screen === "play" || state.screen === "lobby") return state.mode;
    return (gameSettings && chosenMode(gameSettings)?.value) ?? "";
  }

  /** The seats of the people at this page: on the start screen the chosen ones, and elsewhere those that the host names. */
  get own() {
    const { screen, own = [], room } = this.#app.state;
    if (screen === "lobby") return room?.seats?.flatMap((seat, index) => (seat.own ? [index] : [])) ?? [];
    return screen === "menu" ? this.#chosenOwn : own;
  }

  get #chosenOwn() {
    return this.occupants.flatMap(({ kind }, seat) => (kind === "person" ? [seat] : []));
  }

  /** Returns what to call one of the people at this page. @param {number} person */
  nameOf(person) {
    return seatName(this.own[person] ?? person);
  }

  /** Everyone in the chosen mode, by seat. @returns {Occupant[]} */
  get occupants() {
    const { gameSettings, arcade } = this.#app;
    if (!gameSettings) return [];
    const count = seatCount(gameSettings);
    const fixed = (arcade.bots ?? []).slice(0, count).map((name) => /** @type {Occupant} */ ({ id: name, kind: "bot", label: name }));
    const { candidates } = this;
    const ids = this.#ids(gameSettings);
    /** Guests who are in the room already get a seat each. @param {number} seat */
    const waiting = (seat) => candidates.find(({ kind }) => kind === "guest" && seat <= (this.#app.state.guests ?? 0));
    const free = Array.from({ length: count - fixed.length }, (_, seat) =>
      candidates.find(({ id }) => id === ids[seat]) ?? (seat === 0 ? candidates[0] : waiting(seat) ?? usualOpponent(gameSettings, candidates)));
    return [...free, ...fixed];
  }

  /** Those whom the player can put in a seat, starting with a person at this page. @returns {Occupant[]} */
  get candidates() {
    const { gameSettings, arcade } = this.#app;
    /** @type {Occupant[]} */
    const people = [{ id: "person", kind: "person", label: t("Person here"), choice: {} }];
    if (arcade.rooms) people.push({ id: "guest", kind: "guest", label: t("Someone joining"), choice: { guest: true } });
    return [...people, ...(gameSettings ? botCandidates(gameSettings) : [])];
  }

  /** Whether the seats allow a best score: they hold one person, at this page, against the game's levels or its first bot. */
  get canSetBest() {
    const { occupants } = this;
    const people = occupants.filter(({ kind }) => kind !== "bot");
    const usual = this.#app.gameSettings?.game.bots[0].name;
    return people.length === 1 && people[0].kind === "person" && occupants.every(({ choice }) => choice && (choice.bot ?? usual) === usual);
  }

  /** Whether the chosen mode has seats to choose. */
  get hasChoice() {
    const { length } = this.occupants;
    return length > 1 && length <= MAX_SEATS;
  }

  /**
   * Returns the control that chooses the seats, or null if the chosen mode has no choice.
   * @param {() => void} onChange
   */
  chooser(onChange) {
    return this.hasChoice ? seatChooser(this.#app, onChange) : null;
  }

  /**
   * @param {number} seat
   * @param {string} id Of one of the candidates.
   */
  choose(seat, id) {
    const { gameSettings } = this.#app;
    if (!gameSettings) return;
    const ids = this.#ids(gameSettings);
    ids[seat] = id;
    saveValue(storageKey(gameSettings), ids);
  }

  /**
   * Returns the seats of a new match in the chosen mode, or undefined for the host's usual ones.
   * @returns {SeatChoice[] | undefined}
   */
  choices() {
    let person = 0;
    const choices = this.occupants.flatMap(({ kind, choice }) => (kind === "person" ? { settings: this.handling(person++) } : choice ?? []));
    return this.hasChoice && choices.length ? choices : undefined;
  }

  /**
   * Returns the seats for a restart, with what has changed in Settings. It returns undefined, which
   * leaves them as they are, unless the match is the start screen's and everyone in it is here.
   * @returns {SeatChoice[] | undefined}
   */
  again() {
    const { state, gameSettings } = this.#app;
    if (!gameSettings || state.studio || state.mode !== (chosenMode(gameSettings)?.value ?? "")) return undefined;
    const hasGuests = (state.people ?? 0) > this.own.length || this.occupants.some(({ kind }) => kind === "guest");
    return !hasGuests && String(this.own) === String(this.#chosenOwn) ? this.choices() : undefined;
  }

  /** Returns a person's own values of the preferences that are per player. @param {number} person */
  handling(person) {
    const { gameSettings } = this.#app;
    if (!gameSettings) return {};
    return Object.fromEntries(personalSettings(gameSettings.game).map((setting) => [setting.name, gameSettings.get(setting, person)]));
  }

  /** Lets a setting that the player has just changed take effect, where a bot's level would override it. @param {Setting} setting */
  preferSetting(setting) {
    const { gameSettings } = this.#app;
    if (!gameSettings || !customSettings(gameSettings).includes(setting)) return;
    this.occupants.forEach(({ choice }, seat) => choice?.difficulty && this.choose(seat, "custom"));
  }

  /** @param {GameSettings} gameSettings */
  #ids(gameSettings) {
    const key = storageKey(gameSettings);
    const stored = this.#chosenIds.get(key) ?? loadValue(key);
    const ids = Array.isArray(stored) ? stored : [];
    this.#chosenIds.set(key, ids);
    return ids;
  }
}

/** @param {GameSettings} gameSettings */
function chosenMode(gameSettings) {
  const mode = modeOf(gameSettings.game);
  return mode?.choices?.find(({ value }) => value === gameSettings.get(mode));
}

/** @param {GameSettings} gameSettings */
const seatCount = (gameSettings) => chosenMode(gameSettings)?.players || gameSettings.game.players;

/** @param {GameSettings} gameSettings */
const storageKey = (gameSettings) => gameValueName(`seats/${gameSettings.game.name}/${chosenMode(gameSettings)?.value ?? ""}`);

/**
 * Returns the settings that a difficulty would override, and for which the player or the command line has a value.
 * @param {GameSettings} gameSettings
 * @returns {Setting[]}
 */
function customSettings(gameSettings) {
  const { game } = gameSettings;
  const mode = chosenMode(gameSettings)?.value ?? "";
  return game.settings.filter((setting) => usedIn(setting, mode) && isSetByDifficulty(game, setting) && gameSettings.get(setting) !== setting.default);
}

/**
 * Returns a game's difficulties, or else its bots. The player's own values of what a difficulty sets are one more level.
 * @param {GameSettings} gameSettings
 * @returns {Occupant[]}
 */
function botCandidates(gameSettings) {
  const { bots, difficulties = [] } = gameSettings.game;
  if (!difficulties.length) return bots.map(({ name, help }) => ({ id: `bot ${name}`, kind: "bot", label: name, help, choice: { bot: name } }));
  /** @type {Occupant[]} */
  const levels = difficulties.map(({ name, label, help }) => ({ id: `difficulty ${name}`, kind: "bot", label, help, choice: { difficulty: name } }));
  const custom = customSettings(gameSettings).map((setting) => {
    const value = gameSettings.get(setting);
    return `${setting.label}: ${setting.choices?.find((choice) => choice.value === value)?.label ?? value}`;
  });
  if (custom.length) levels.push({ id: "custom", kind: "bot", label: t("Custom"), help: custom.join(", "), choice: { bot: bots[0].name } });
  return levels;
}

/** @type {(gameSettings: GameSettings, candidates: Occupant[]) => Occupant} */
function usualOpponent({ game }, candidates) {
  const bots = candidates.filter(({ kind }) => kind === "bot");
  const usual = game.difficulties?.find((difficulty) => difficulty.default);
  return bots.find(({ id }) => id === "custom") ?? bots.find(({ choice }) => usual && choice?.difficulty === usual.name) ?? bots[0];
}
