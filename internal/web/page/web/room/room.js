// The page's side of a room that several devices share.

import { loadValue, saveValue } from "../storage.js";
import { lobbyPanel } from "./lobby.js";
import { holdPanel } from "./matchpanels.js";

/** @import {App} from "../app.js" */
/** @import {RoomState, State} from "../protocol.js" */

export class Room {
  #app;
  /** What keeps the open panel's elements current. @type {Map<HTMLElement, (room: RoomState) => void>} */
  #updaters = new Map();

  /** @param {App} app */
  constructor(app) {
    this.#app = app;
  }

  /** The player's nickname. */
  get name() {
    const name = loadValue("nickname");
    return typeof name === "string" ? name : "";
  }

  set name(name) {
    saveValue("nickname", name);
    this.#app.send({ type: "setName", name });
  }

  /** The room's seats that are this page's. */
  get ownSeats() {
    return this.#app.state.room?.seats?.filter(({ own }) => own) ?? [];
  }

  get isReady() {
    return this.ownSeats.some(({ ready }) => ready);
  }

  /** Asks for the next match with each person's present handling, or takes that back. @param {boolean} ready */
  setReady(ready) {
    const settings = this.ownSeats.map((_, person) => this.#app.seats.handling(person));
    if (settings.length) this.#app.send({ type: "setReady", ready, settings });
  }

  /** Goes up a level: from a result to the lobby, and from there to the host's start screen or a guest's own arcade. */
  leave() {
    const { ending, game, room } = this.#app.state;
    if (ending) {
      this.#app.send({ type: "showLobby" });
    } else if (room?.host) {
      this.#app.send({ type: "open", game });
    } else {
      this.#app.send({ type: "leaveRoom" });
      location.href = "./";
    }
  }

  /** Returns the room's own panel for the present state, or null. */
  panel() {
    const { screen, room, ending } = this.#app.state;
    if (screen === "lobby" && room) return lobbyPanel(this.#app, room);
    return room?.holds && !ending ? holdPanel(this.#app, room) : null;
  }

  /**
   * Returns an element that follows the room's state for as long as it is on the page.
   * @template {HTMLElement} T
   * @param {T} element
   * @param {(element: T, room: RoomState) => void} update
   */
  live(element, update) {
    const { room } = this.#app.state;
    if (room) update(element, room);
    this.#updaters.set(element, (room) => update(element, room));
    return element;
  }

  /**
   * Takes a new state, and returns whether the open panel has shown all that changed. Other
   * people's doings must not rebuild a panel under the player's hands.
   * @param {State} before
   * @param {State} state
   */
  updateInPlace(before, state) {
    for (const [element, update] of this.#updaters) {
      if (element.isConnected && state.room) update(state.room);
      else this.#updaters.delete(element);
    }
    if (state.room && !before.room) this.#app.send({ type: "setName", name: this.name });
    return Boolean(state.room) && shapeOf(before) === shapeOf(state);
  }
}

/** Serialises what decides which panel is shown, and with which buttons. @param {State} state */
function shapeOf({ room, ...rest }) {
  const own = room?.seats?.map((seat) => Boolean(seat.own));
  return JSON.stringify([rest, room?.notice, own, room?.holds?.map(({ seat }) => seat)]);
}
