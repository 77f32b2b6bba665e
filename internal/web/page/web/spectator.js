// Watching a bot: what it prints, and the keys that it is told are held.

import { byId, el, fill, label, lasting } from "./dom.js";
import { t } from "./language.js";

/** @import {Send} from "./types.js" */

const MOST_LINES = 300;

/** pygame's codes for the arrows. Letters and digits have those of ASCII. @type {Record<string, number>} */
const ARROWS = { ArrowRight: 1073741903, ArrowLeft: 1073741904, ArrowDown: 1073741905, ArrowUp: 1073741906 };

export class Spectator {
  #send;
  #aside = byId("bot-output");
  #lines = label(el("div", { role: "log", tabIndex: 0 }), () => t("What the bot has printed"));
  /** By KeyboardEvent.code. @type {Map<string, number>} */
  #held = new Map();

  /** @param {Send} send */
  constructor(send) {
    this.#send = send;
    fill(this.#aside, el("h3", {}, lasting(() => t("The bot says"))), this.#lines);
  }

  /** @param {string[]} lines */
  print(lines) {
    const log = this.#lines;
    const following = this.#aside.hidden || log.scrollTop + log.clientHeight > log.scrollHeight - 30;
    this.#aside.hidden = false;
    log.append(...lines.map((line) => el("pre", {}, line || " ")));
    while (log.children.length > MOST_LINES) log.firstChild?.remove();
    if (following) log.scrollTop = log.scrollHeight;
  }

  clear() {
    fill(this.#lines);
    this.#aside.hidden = true;
  }

  /** Notes a key that has gone down, and says whether it is an arrow. @param {string} code */
  press(code) {
    const number = ARROWS[code] ?? /^(?:Key|Digit)(.)$/.exec(code)?.[1].toLowerCase().charCodeAt(0);
    if (number && !this.#held.has(code)) {
      this.#held.set(code, number);
      this.#report();
    }
    return code in ARROWS;
  }

  /** Lets go of a key, or of all. @param {string} [code] */
  release(code) {
    const before = this.#held.size;
    if (code) this.#held.delete(code);
    else this.#held.clear();
    if (this.#held.size < before) this.#report();
  }

  #report() {
    this.#send({ type: "keys", keys: [...this.#held.values()] });
  }
}
