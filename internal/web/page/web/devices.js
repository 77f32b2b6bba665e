// Which keys and which gamepad each person at the page plays with.

import { ownKeymap, sharedKeymap } from "./keymap.js";
import { language } from "./language.js";
import { layoutOf, padmap } from "./padmap.js";
import { PadOwners } from "./padowners.js";

/** @import {App} from "./app.js" */
/** @import {Bindings} from "./bindings.js" */
/** @import {Pad} from "./gamepad.js" */

/**
 * @typedef {object} Arrangement
 * @property {number} people At least 1, since the commands work with nobody seated.
 * @property {Bindings} keymap
 * @property {number | undefined} keyboardOwner Who has the keyboard to themselves. Otherwise each binding names its person.
 * @property {(Pad | undefined)[]} pads Each person's, if there are several people. One person has them all.
 */

/**
 * Dispatches "change" when pads have come or gone, with everyone's earlier pads as its detail,
 * and "press" when one is used in a menu, with its owner.
 */
export class Devices extends EventTarget {
  /** @type {Pad[]} */
  connected = [];
  #app;
  #owners = new PadOwners(1, []);
  /** Whether the player has chosen who has which pad. */
  #chosen = false;
  /** Who was alone at the keyboard when the match began. @type {number | undefined} */
  #alone;
  /** What the cached bindings were made for. @type {unknown[]} */
  #context = [];
  /** @type {Map<string, Bindings>} */
  #cache = new Map();

  /** @param {App} app */
  constructor(app) {
    super();
    this.#app = app;
    app.addEventListener("render", () => this.#follow());
  }

  /** @returns {Arrangement} */
  get current() {
    this.#follow();
    const { gameSettings, seats, state } = this.#app;
    const { pads, withoutPad } = this.#owners;
    const game = gameSettings?.game;
    const own = this.#cached("own", () => ownKeymap(game, seats.mode));
    if (!game || pads.length === 1 || state.screen === "viewer") return { people: 1, keymap: own, keyboardOwner: 0, pads: [] };
    // In a match, the keys change only when someone loses their pad and needs a share of the keyboard.
    const keyboardOwner = withoutPad.every((person) => person === this.#alone) ? this.#alone : undefined;
    const keymap = keyboardOwner === undefined ? this.#cached("shared", () => sharedKeymap(game, seats.mode, pads.length)) : own;
    return { people: pads.length, keymap, keyboardOwner, pads: [...pads] };
  }

  /** Returns a person's bindings of actions to keys. @param {number} person */
  keysOf(person) {
    const { keymap, keyboardOwner } = this.current;
    return keymap.list.filter((binding) => binding.action !== undefined && (binding.person ?? keyboardOwner) === person);
  }

  /** @param {Pad} pad */
  padmap(pad) {
    this.#follow();
    return this.#cached(layoutOf(pad), () => padmap(this.#app.gameSettings?.game, this.#app.seats.mode, pad));
  }

  /** Returns the person who has a pad, or -1. @param {Pad} pad */
  ownerOf(pad) {
    const { people, pads } = this.current;
    return people === 1 ? 0 : pads.indexOf(pad);
  }

  /**
   * @param {number} person
   * @param {Pad | undefined} pad
   */
  give(person, pad) {
    this.#owners.give(person, pad);
    this.#chosen = true;
  }

  /** @param {Pad[]} connected */
  setPads(connected) {
    const { pads } = this.current;
    this.connected = connected;
    this.#owners.connect(connected);
    this.dispatchEvent(new CustomEvent("change", { detail: pads }));
  }

  /** Catches up with the game, its mode and its people. Pads are dealt afresh only before a match, or when the number of people changes. */
  #follow() {
    const { gameSettings, seats, state, controls } = this.#app;
    const people = Math.max(seats.own.length, 1);
    const context = [gameSettings?.game, seats.mode, people, language()];
    if (context.some((value, i) => value !== this.#context[i])) this.#cache.clear();
    this.#context = context;
    const regrouped = people !== this.#owners.pads.length;
    if (state.screen === "viewer" || (state.screen === "play" && !regrouped)) return;
    this.#chosen &&= !regrouped;
    if (!this.#chosen) this.#owners = new PadOwners(people, this.connected);
    const { withoutPad } = this.#owners;
    this.#alone = withoutPad.length === 1 ? withoutPad[0] : undefined;
    controls.setPeople(people);
  }

  /** @type {(name: string, make: () => Bindings) => Bindings} */
  #cached(name, make) {
    const bindings = this.#cache.get(name) ?? make();
    this.#cache.set(name, bindings);
    return bindings;
  }

  /**
   * Listens for an event for as long as an element is on the page.
   * @param {Element} element
   * @param {"change" | "press"} type
   * @param {(detail: unknown) => void} listener
   */
  whileShown(element, type, listener) {
    const abort = new AbortController();
    const stopIfGone = () => element.isConnected || abort.abort();
    this.#app.addEventListener("render", stopIfGone, { signal: abort.signal });
    this.addEventListener(type, (event) => element.isConnected && listener(/** @type {CustomEvent} */ (event).detail), { signal: abort.signal });
  }
}
