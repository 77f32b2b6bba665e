// Shows what a bot prints, and sends it the keys that the user is holding.

import { byId, el, setChildren, bindLabel, translatedText } from "./dom.js";
import { t } from "./language.js";

/** @import {Send} from "./types.js" */

const MAX_LINES = 300;

/** pygame's codes for the arrows. Letters and digits use their ASCII codes. @type {Record<string, number>} */
const ARROWS = { ArrowRight: 1073741903, ArrowLeft: 1073741904, ArrowDown: 1073741905, ArrowUp: 1073741906 };

export class BotConsole {
  #send;
  #aside = byId("bot-output");
  #lines = bindLabel(el("div", { role: "log", tabIndex: 0 }), () => t("What the bot has printed"));
  /** By KeyboardEvent.code. @type {Map<string, number>} */
  #held = new Map();

  /** @param {Send} send */
  constructor(send) {
    this.#send = send;
    setChildren(this.#aside, el("h3", {}, translatedText(() => t("The bot says"))), this.#lines);
    new ResizeObserver(() => this.#lines.scrollTo(0, this.#lines.scrollHeight)).observe(this.#lines); // keeps the newest line in view
  }

  /** @param {string[]} lines */
  print(lines) {
    const log = this.#lines;
    const scrolledToEnd = this.#aside.hidden || log.scrollTop + log.clientHeight > log.scrollHeight - 30;
    this.#aside.hidden = false;
    log.append(...lines.map((line) => el("pre", {}, line || " ")));
    while (log.children.length > MAX_LINES) log.firstChild?.remove();
    if (scrolledToEnd) log.scrollTop = log.scrollHeight;
  }

  clear() {
    setChildren(this.#lines);
    this.#aside.hidden = true;
  }

  /** Records a key press, and returns whether it is an arrow key. @param {string} code */
  press(code) {
    const number = ARROWS[code] ?? /^(?:Key|Digit)(.)$/.exec(code)?.[1].toLowerCase().charCodeAt(0);
    if (number && !this.#held.has(code)) {
      this.#held.set(code, number);
      this.#sendKeys();
    }
    return code in ARROWS;
  }

  /** Releases one key, or all keys if none is given. @param {string} [code] */
  release(code) {
    const before = this.#held.size;
    if (code) this.#held.delete(code);
    else this.#held.clear();
    if (this.#held.size < before) this.#sendKeys();
  }

  #sendKeys() {
    this.#send({ type: "keys", keys: [...this.#held.values()] });
  }
}
