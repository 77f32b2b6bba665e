// Checks the details of a project that came from outside, in a link or a zip.

import { kindOf } from "../../project.js";

/** @import {Details} from "../../project.js" */

const MAX_NAME_LENGTH = 200;

/** @type {(value: unknown) => value is Record<string, unknown>} */
const isObject = (value) => typeof value === "object" && value !== null && !Array.isArray(value);

/** Makes a project's name one line of a length that fits. @param {string} name */
export const tidyName = (name) => [...name.slice(0, 2 * MAX_NAME_LENGTH).replace(/[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu, " ").trim()].slice(0, MAX_NAME_LENGTH).join("");

/**
 * Returns a copy with only the known fields, or null if any of those is wrong.
 * @param {unknown} value
 * @returns {Details | null}
 */
export function checkDetails(value) {
  if (!isObject(value)) return null;
  const { name, main, bot, lesson } = value;
  if (typeof name !== "string" || typeof main !== "string" || kindOf(main) !== "script" || main.includes("/")) return null;
  /** @type {Details} */
  const details = { name: tidyName(name) || main, main };
  if (lesson !== undefined) {
    if (typeof lesson !== "string" || !/^\w[\w.-]{0,99}$/.test(lesson)) return null;
    details.lesson = lesson;
  }
  if (bot === undefined) return details;
  if (!isObject(bot) || typeof bot.game !== "string") return null;
  details.bot = { game: bot.game };
  if (bot.settings === undefined) return details;
  if (!isObject(bot.settings) || Object.values(bot.settings).some((setting) => typeof setting !== "string")) return null;
  details.bot.settings = /** @type {Record<string, string>} */ ({ ...bot.settings });
  return details;
}
