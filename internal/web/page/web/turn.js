// Directions on a turned stage, whose world is drawn a quarter turn anticlockwise.

/** @import {Game} from "./protocol.js" */

/** The game's direction for each direction on the screen. @type {Record<string, string | undefined>} */
const GAME_DIRECTIONS = { up: "right", right: "down", down: "left", left: "up" };

/**
 * Returns the action that moves the way that `action` would on a stage that is not turned.
 * Only the actions on the direction pad change. One with no counterpart there gives -1.
 * @param {Game["actions"]} actions
 * @param {number} action
 */
export function turnedAction(actions, action) {
  const direction = GAME_DIRECTIONS[actions[action]?.button];
  return direction ? actions.findIndex(({ button }) => button === direction) : action;
}
