// Which person has which gamepad.

/** @import {Pad} from "./gamepad.js" */

export class PadOwners {
  /** Each person's pad. @type {(Pad | undefined)[]} */
  pads;
  /** The pad that each person has lost, and is waiting for. @type {(Pad | undefined)[]} */
  #lost = [];
  /** @type {Pad[]} */
  #connected = [];

  /**
   * @param {number} people
   * @param {Pad[]} connected
   */
  constructor(people, connected) {
    this.pads = Array(people).fill(undefined);
    this.connect(connected);
  }

  /**
   * Follows a change in the connected pads. A pad that stays connected keeps its owner. A new one goes to
   * whoever lost it or another, or else to the last people who have none: the first has the touch buttons and the pointer.
   * @param {Pad[]} connected
   */
  connect(connected) {
    let fresh = connected.filter((pad) => !this.#connected.includes(pad));
    this.#connected = connected;
    this.pads.forEach((pad, person) => {
      if (!pad || connected.includes(pad)) return;
      this.#lost[person] = pad;
      this.pads[person] = undefined;
    });
    /** From the best match to the worst. @type {((lost: Pad, pad: Pad) => boolean)[]} */
    const matches = [(lost, pad) => lost.id === pad.id && lost.index === pad.index, (lost, pad) => lost.id === pad.id, () => true];
    for (const match of matches) {
      this.#lost.forEach((lost, person) => {
        const found = lost && fresh.find((pad) => match(lost, pad));
        if (found) this.give(person, found);
        fresh = fresh.filter((pad) => pad !== found);
      });
    }
    const without = this.withoutPad;
    without.slice(Math.max(without.length - fresh.length, 0)).forEach((person, i) => this.give(person, fresh[i]));
  }

  /** The people who have no pad. */
  get withoutPad() {
    return this.pads.flatMap((pad, person) => (pad ? [] : [person]));
  }

  /**
   * Gives a person a pad, or none. Whoever had that pad gets the person's old one.
   * @param {number} person
   * @param {Pad | undefined} pad
   */
  give(person, pad) {
    if (pad && this.pads.includes(pad)) this.pads[this.pads.indexOf(pad)] = this.pads[person];
    this.pads[person] = pad;
    this.#lost[person] = undefined;
  }
}
