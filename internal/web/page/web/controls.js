// Merges keyboard, touch and gamepad input for each person at the page, and sends it to the host.

/** @import {Event as InputEvent} from "./protocol.js" */
/** @import {Point, Send} from "./types.js" */

export class Controls {
  #send;
  #active = false;
  #people = 1;
  /** @type {(action: number) => number} */
  #mapAction = (action) => action;
  /** What each input source holds: a key, a touch or a gamepad button. @type {Map<string, {action: number, person: number}>} */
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
    this.#sendHeld();
  }

  /** Sets how many people play at this page. The pointer, and the events of a game that takes them, are the first one's. @param {number} count */
  setPeople(count) {
    if (count === this.#people) return;
    this.#people = count;
    this.#heldBySource.clear();
    this.#keys.clear();
    this.#sendHeld();
  }

  /** Sets how actions are changed as they are sent. What is held changes at once. @param {(action: number) => number} map Returns -1 for none. */
  mapActions(map) {
    const changes = [...this.#heldBySource.values()].some(({ action }) => action >= 0 && map(action) !== this.#mapAction(action));
    this.#mapAction = map;
    if (changes) this.#sendHeld();
  }

  /**
   * @param {string} source Such as "key KeyA" or "touch 3 0".
   * @param {number} action Or -1 for a key that is no action.
   * @param {number} [person]
   * @param {InputEvent} [event] The key itself, for a game that takes events.
   */
  press(source, action, person = 0, event = undefined) {
    if (this.#heldBySource.has(source)) return;
    this.#heldBySource.set(source, { action, person });
    if (event && this.#active) this.#keys.add(event.key);
    this.#sendInput(person, [action], event && [event]);
  }

  /** @param {string} source */
  release(source) {
    const held = this.#heldBySource.get(source);
    if (!held) return;
    this.#heldBySource.delete(source);
    const key = source.slice("key ".length);
    this.#sendInput(held.person, [], this.#keys.delete(key) ? [{ key, down: false }] : undefined);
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
    this.#sendInput(0, [], events);
  }

  #sendHeld() {
    for (let person = 0; person < this.#people; person++) this.#sendInput(person, []);
  }

  /**
   * @param {number} person
   * @param {number[]} presses
   * @param {InputEvent[]} [events]
   */
  #sendInput(person, presses, events) {
    if (!this.#active) return;
    /** @param {number[]} actions */
    const mapped = (actions) => actions.map((action) => (action < 0 ? action : this.#mapAction(action))).filter((action) => action >= 0);
    const held = [...this.#heldBySource.values()].filter((source) => source.person === person).map(({ action }) => action);
    const owner = person > 0 ? { person } : { pointer: this.#pointer, keys: this.#keys.size ? [...this.#keys] : undefined };
    this.#send({ type: "input", held: mapped(held), presses: mapped(presses), ...owner, events: events?.length ? events : undefined });
  }
}
