// Best scores.

import { formatTime } from "../dom.js";
import { formatNumber, t } from "../language.js";
import { modeOf } from "../preferences.js";
import { gameValueName, loadValue, saveValue } from "../storage.js";

/** @import {Ending, Game} from "../protocol.js" */

/**
 * How a result compares with the best before it.
 * @typedef {object} Standing
 * @property {number | undefined} value Its score or ticks, if it counts.
 * @property {boolean} isNewBest
 * @property {number} margin Its value minus that best's, or 0 if there was none.
 * @property {number[]} bestSplits That best's, in ticks.
 */

/** @type {Standing} */
export const UNRANKED = { value: undefined, isNewBest: false, margin: 0, bestSplits: [] };

const MAX_SPLITS = 200;

/** The best result for one game and mode: the highest score or, in a race, the fewest ticks. */
export class BestScore {
  #splitsKey;

  /**
   * @param {Game} game
   * @param {string} mode
   */
  constructor(game, mode) {
    this.key = gameValueName(`best/${game.name}/${mode}`);
    this.#splitsKey = gameValueName(`splits/${game.name}/${mode}`);
    this.rate = game.tick_rate;
    this.race = modeOf(game)?.choices?.find((choice) => choice.value === mode)?.race ?? false;
  }

  get value() {
    const value = loadValue(this.key);
    return Number.isSafeInteger(value) && Number(value) > 0 ? Number(value) : 0;
  }

  get text() {
    return this.value ? this.format(this.value) : "";
  }

  /** @param {number} value */
  format(value) {
    return this.race ? formatTime(value, this.rate) : formatNumber(value);
  }

  /** The best game's splits. They are stored with its value, since a page of an older release may have set another best since. @returns {number[]} */
  get #splits() {
    const { value, ticks } = Object(loadValue(this.#splitsKey));
    return value === this.value && Array.isArray(ticks) && ticks.every(Number.isSafeInteger) ? ticks : [];
  }

  /**
   * Stores a result if it is the best yet.
   * @param {Pick<Ending, "won" | "ticks" | "score" | "splits">} ending
   * @returns {Standing}
   */
  submit({ won, ticks, score, splits = [] }) {
    const before = this.value;
    const bestSplits = this.#splits;
    if (this.race && !won) return { ...UNRANKED, bestSplits };
    const value = this.race ? ticks : score;
    const isNewBest = this.race ? !before || value < before : value > before;
    if (isNewBest) {
      saveValue(this.key, value);
      saveValue(this.#splitsKey, splits.length ? { value, ticks: splits.slice(0, MAX_SPLITS).map((split) => split.ticks) } : undefined);
    }
    return { value, isNewBest, margin: before && value - before, bestSplits };
  }
}

/** @param {BestScore} best */
export function bestText({ text, race }) {
  if (text) return race ? t("Best time {time}", { time: text }) : t("Best {score}", { score: text });
  return race ? t("No finished time yet") : t("No best yet");
}
