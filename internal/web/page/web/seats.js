// Who takes each seat of the open game.

/** @import {SeatChoice} from "./protocol.js" */

export class Seats {
  /**
   * Returns the seats of a new match in the chosen mode, or undefined for the host's usual ones.
   * @returns {SeatChoice[] | undefined}
   */
  choices() {
    return undefined;
  }
}
