// Best scores.

import { formatTime } from "../dom.js";
import { formatNumber, t } from "../language.js";
import { modeOf } from "../preferences.js";
import { gameValueName, loadValue, saveValue } from "../storage.js";

/** @import {Ending, Game} from "../protocol.js" */

/** The best result for one game and mode: the highest score or, in a race, the fewest ticks. */
export class BestScore {
  /**
   * @param {Game} game
   * @param {string} mode
   */
  constructor(game, mode) {
    this.key = gameValueName(`best/${game.name}/${mode}`);
    this.rate = game.tick_rate;
    this.race = modeOf(game)?.choices?.find((choice) => choice.value === mode)?.race ?? false;
  }

  get value() {
    const value = loadValue(this.key);
    return Number.isSafeInteger(value) && Number(value) > 0 ? Number(value) : 0;
  }

  get text() {
    if (!this.value) return "";
    return this.race ? formatTime(this.value, this.rate) : formatNumber(this.value);
  }

  /** Stores a result if it is the best yet, and returns whether it was. @param {Pick<Ending, "won" | "ticks" | "score">} ending */
  submit({ won, ticks, score }) {
    const better = this.race ? won && (!this.value || ticks < this.value) : score > this.value;
    if (better) saveValue(this.key, this.race ? ticks : score);
    return better;
  }
}

/** @param {BestScore} best */
export function bestText({ text, race }) {
  if (text) return race ? t("Best time {time}", { time: text }) : t("Best {score}", { score: text });
  return race ? t("No finished time yet") : t("No best yet");
}
