// Merges keys, fingers and gamepads into one player's input.

/** @import {Point, Send} from "./types.js" */

export class Controls {
  #send;
  #active = false;
  /** Which action each key, finger or pad button is holding. @type {Map<string, number>} */
  #holders = new Map();
  /** @type {Point & {down: boolean} | undefined} */
  #pointer;

  /** @param {Send} send */
  constructor(send) {
    this.#send = send;
  }

  /** Whether a game is taking input. What is down when it starts to counts as held, not pressed. */
  get active() {
    return this.#active;
  }

  set active(on) {
    this.#active = on;
    if (this.#pointer) this.#pointer.down &&= on;
    this.#report([]);
  }

  /**
   * @param {string} holder Such as "key KeyA" or "touch 3 0".
   * @param {number} action
   */
  press(holder, action) {
    if (this.#holders.has(holder)) return;
    this.#holders.set(holder, action);
    this.#report([action]);
  }

  /** @param {string} holder */
  release(holder) {
    if (this.#holders.delete(holder)) this.#report([]);
  }

  /** Releases every holder whose name starts so. @param {string} prefix */
  releaseAll(prefix) {
    for (const holder of [...this.#holders.keys()]) if (holder.startsWith(prefix)) this.release(holder);
  }

  /**
   * @param {Point} point
   * @param {boolean} down
   */
  point({ x, y }, down) {
    if (!this.#active) return;
    this.#pointer = { x: Math.floor(x), y: Math.floor(y), down };
    this.#report([]);
  }

  /** @param {number[]} presses */
  #report(presses) {
    if (this.#active) this.#send({ type: "input", held: [...this.#holders.values()], presses, pointer: this.#pointer });
  }
}
