// Merges keyboard, touch and gamepad input for one player, and sends it to the host.

/** @import {Point, Send} from "./types.js" */

export class Controls {
  #send;
  #active = false;
  /** The action held by each input source: a key, a touch or a gamepad button. @type {Map<string, number>} */
  #heldBySource = new Map();
  /** @type {Point & {down: boolean} | undefined} */
  #pointer;

  /** @param {Send} send */
  constructor(send) {
    this.#send = send;
  }

  /** Whether a game is accepting input. Anything already down when this becomes true counts as held, not as a new press. */
  get active() {
    return this.#active;
  }

  set active(on) {
    this.#active = on;
    if (this.#pointer) this.#pointer.down &&= on;
    this.#sendInput([]);
  }

  /**
   * @param {string} source Such as "key KeyA" or "touch 3 0".
   * @param {number} action
   */
  press(source, action) {
    if (this.#heldBySource.has(source)) return;
    this.#heldBySource.set(source, action);
    this.#sendInput([action]);
  }

  /** @param {string} source */
  release(source) {
    if (this.#heldBySource.delete(source)) this.#sendInput([]);
  }

  /** Releases every input source whose name starts with a prefix. @param {string} prefix */
  releaseAll(prefix) {
    for (const source of [...this.#heldBySource.keys()]) if (source.startsWith(prefix)) this.release(source);
  }

  /**
   * @param {Point} point
   * @param {boolean} down
   */
  setPointer({ x, y }, down) {
    if (!this.#active) return;
    this.#pointer = { x: Math.floor(x), y: Math.floor(y), down };
    this.#sendInput([]);
  }

  /** @param {number[]} presses */
  #sendInput(presses) {
    if (this.#active) this.#send({ type: "input", held: [...this.#heldBySource.values()], presses, pointer: this.#pointer });
  }
}
