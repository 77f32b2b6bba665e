// Merges keyboard, touch and gamepad input for one player, and sends it to the host.

/** @import {Event as InputEvent} from "./protocol.js" */
/** @import {Point, Send} from "./types.js" */

export class Controls {
  #send;
  #active = false;
  /** The action held by each input source: a key, a touch or a gamepad button. @type {Map<string, number>} */
  #heldBySource = new Map();
  /** @type {Point & {down: boolean} | undefined} */
  #pointer;
  /** The physical keys and mouse buttons that are down, for a game that takes events. @type {Set<string>} */
  #keys = new Set();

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
    if (!on) this.#keys.clear();
    this.#sendInput([]);
  }

  /**
   * @param {string} source Such as "key KeyA" or "touch 3 0".
   * @param {number} action Or -1 for a key that is no action.
   * @param {InputEvent} [event] The key itself, for a game that takes events.
   */
  press(source, action, event) {
    if (this.#heldBySource.has(source)) return;
    this.#heldBySource.set(source, action);
    if (event && this.#active) this.#keys.add(event.key);
    this.#sendInput(action < 0 ? [] : [action], event && [event]);
  }

  /** @param {string} source */
  release(source) {
    if (!this.#heldBySource.delete(source)) return;
    const key = source.slice("key ".length);
    this.#sendInput([], this.#keys.delete(key) ? [{ key, down: false }] : undefined);
  }

  /** Releases every input source whose name starts with a prefix. @param {string} prefix */
  releaseAll(prefix) {
    for (const source of [...this.#heldBySource.keys()]) if (source.startsWith(prefix)) this.release(source);
  }

  /**
   * @param {Point} point
   * @param {boolean} down
   * @param {Record<string, boolean>} [buttons] Whether each is down, for a game that takes events.
   */
  setPointer(point, down, buttons = {}) {
    if (!this.#active) return;
    const [x, y] = [Math.floor(point.x), Math.floor(point.y)];
    this.#pointer = { x, y, down };
    const events = Object.entries(buttons).filter(([key, down]) => down !== this.#keys.has(key)).map(([key, down]) => ({ key, down, x, y }));
    for (const { key, down } of events) this.#keys[down ? "add" : "delete"](key);
    this.#sendInput([], events);
  }

  /**
   * @param {number[]} presses
   * @param {InputEvent[]} [events]
   */
  #sendInput(presses, events) {
    if (!this.#active) return;
    this.#send({
      type: "input", held: [...this.#heldBySource.values()].filter((action) => action >= 0), presses, pointer: this.#pointer,
      keys: this.#keys.size ? [...this.#keys] : undefined, events: events?.length ? events : undefined,
    });
  }
}
