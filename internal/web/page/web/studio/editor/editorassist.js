// The editor's list of completions, and its line of help for the word at the caret.

import { bindLabel, el, setChildren } from "../../dom.js";
import { language, onLanguageChange, t } from "../../language.js";
import { complete, helpAt, helpFor, parametersOf } from "./completion.js";
import { fetchContent } from "../content.js";

/** @import {HelpEntry, Reference} from "./completion.js" */
/** @import {Editor} from "./editor.js" */

const MAX_WORDS = 60;

/** The list opens at a pause in the typing, so that it costs a fast typist nothing. */
const OPEN_DELAY_MS = 150;

/** How many parameters are always shown. */
const LEADING_PARAMETERS = 3;

/** Renders a signature with one parameter in bold, leaving out enough before it to keep it in view. @type {(signature: string, current: number) => HTMLElement} */
function renderSignature(signature, current) {
  const parameters = parametersOf(signature);
  if (!parameters[current]) return el("code", { title: signature }, signature);
  const shown = parameters.map((parameter, i) => (i === current ? el("b", {}, parameter) : parameter));
  if (current > LEADING_PARAMETERS + 1) shown.splice(LEADING_PARAMETERS, current - LEADING_PARAMETERS, "…");
  return el("code", { title: signature }, signature.slice(0, signature.indexOf("(") + 1), ...shown.flatMap((parameter, i) => [i > 0 && ", ", parameter]), ")");
}

export class Assist {
  list = bindLabel(el("ul", { id: "completions", role: "listbox", hidden: true }), () => t("Completions"));
  help = el("div", { id: "code-help", "aria-live": "polite" });

  #editor;
  #fileNames;
  /** @type {Reference | undefined} */
  #reference;
  #requestedLanguage = "";
  #loadError = "";
  /** The completions on show, with the offset of the caret that they are for. @type {ReturnType<typeof complete> & {at: number} | undefined} */
  #offer;
  #chosen = 0;
  /** Whether the user has moved in the list, or asked for it. Only then does Enter accept, since it is usually meant as a new line. */
  #browsed = false;
  /** The user has typed since the last render, so the list is to be worked out again. */
  #typed = false;
  /** Runs until the typing pauses. */
  #delay = 0;
  #renderedHelp = "";

  /**
   * @param {Editor} editor
   * @param {() => string[]} fileNames Gives the names of the project's files.
   */
  constructor(editor, fileNames) {
    const { input } = editor;
    this.#editor = editor;
    this.#fileNames = fileNames;
    for (const [name, value] of [["autocomplete", "list"], ["controls", this.list.id], ["describedby", this.help.id]]) input.setAttribute(`aria-${name}`, value);
    input.addEventListener("focus", () => this.#load());
    onLanguageChange(() => {
      if (this.#requestedLanguage) void this.#load();
      editor.renderSoon();
    });
    editor.addEventListener("edit", (event) => {
      const type = /** @type {CustomEvent<string>} */ (event).detail;
      this.#typed = /^insert(Composition)?Text$/.test(type) || (type === "deleteContentBackward" && Boolean(this.#offer));
      clearTimeout(this.#delay);
      this.#delay = this.#offer ? 0 : setTimeout(() => {
        this.#delay = 0;
        editor.renderSoon();
      }, OPEN_DELAY_MS);
    });
    editor.addEventListener("render", () => this.#update());
    editor.element.addEventListener("keydown", (event) => this.#keyDown(event), true);
    this.list.onmousedown = (event) => event.preventDefault(); // the caret stays in the editor
  }

  async #load() {
    if (this.#requestedLanguage === language()) return;
    this.#requestedLanguage = language();
    try {
      const [names, help] = await Promise.all(["names.json", `help-${language()}.json`].map(async (name) => (await fetchContent(name)).json()));
      this.#reference = { names, help };
      this.#loadError = "";
    } catch (error) {
      this.#requestedLanguage = ""; // the next focus tries again
      this.#loadError = /** @type {Error} */ (error).message;
    }
    this.#editor.renderSoon();
  }

  #update() {
    const { focused, selected: [start, end] } = this.#editor;
    if (this.#typed && !this.#delay && this.#reference) this.#open(false);
    if (!focused || start !== this.#offer?.at || end !== start) this.#close();
    this.#place();
    this.#renderHelp();
  }

  /** @param {boolean} asked */
  #open(asked) {
    const { source, caret, selected, input } = this.#editor;
    this.#typed = false;
    const offer = this.#reference && !input.readOnly && complete(source, caret, this.#reference, this.#fileNames(), asked);
    if (!offer || !offer.words.length) {
      this.#close();
      return;
    }
    this.#offer = { ...offer, words: offer.words.slice(0, MAX_WORDS), at: selected[0] };
    this.#browsed = asked;
    setChildren(this.list, ...this.#offer.words.map((word, i) => el("li", { id: `completion-${i}`, role: "option", onclick: () => this.#accept(word) }, word)));
    this.list.hidden = false;
    this.#choose(0);
  }

  #close() {
    if (!this.#offer) return;
    this.#offer = undefined;
    this.list.hidden = true;
    this.#editor.input.removeAttribute("aria-activedescendant");
  }

  /** @param {number} index */
  #choose(index) {
    const options = this.list.children;
    options[this.#chosen]?.removeAttribute("aria-selected");
    this.#chosen = (index + options.length) % options.length;
    const option = /** @type {HTMLElement} */ (options[this.#chosen]);
    option.setAttribute("aria-selected", "true");
    // scrollIntoView would also scroll the editor's frame, and part its two layers.
    this.list.scrollTop = index && option.offsetTop - (this.list.clientHeight - option.offsetHeight) / 2;
    this.#editor.input.setAttribute("aria-activedescendant", option.id);
  }

  /** Puts the list under the word, or over it where there is more room. */
  #place() {
    if (!this.#offer) return;
    const editor = this.#editor;
    const { index, column } = editor.caret;
    const word = editor.listing.boxOf(index, column - this.#offer.prefix.length);
    const frame = editor.element.getBoundingClientRect();
    if (!word || word.bottom < frame.top || word.top > frame.bottom) {
      this.#close();
      return;
    }
    const { style } = this.list;
    const [above, below] = [word.top - frame.top, frame.bottom - word.bottom];
    const goesUp = below < 160 && above > below;
    style.setProperty("--room", `${goesUp ? above : below}px`);
    style.top = goesUp ? "" : `${word.bottom - frame.top}px`;
    style.bottom = goesUp ? `${frame.bottom - word.top}px` : "";
    style.left = `${Math.max(0, Math.min(word.left - frame.left - 9, frame.width - this.list.offsetWidth))}px`;
  }

  /** @param {string} word */
  #accept(word) {
    if (!this.#offer) return;
    const { at, prefix } = this.#offer;
    this.#close();
    this.#editor.edit({ from: at - prefix.length, to: at, text: word });
  }

  /** @param {KeyboardEvent} event */
  #keyDown(event) {
    const { key, ctrlKey, metaKey, altKey, shiftKey } = event;
    if (event.isComposing) return;
    if (this.#typed && (key === "Tab" || (this.#offer && /^(Enter|Escape|Arrow)/.test(key)))) this.#open(false); // a fast typist is ahead of the list
    if (/^(Arrow|Page|Home|End)/.test(key)) this.#typed = false;
    if (this.#offer?.at !== this.#editor.selected[0] && !this.#typed) this.#close();
    if (ctrlKey && key === " ") this.#open(true);
    else if (!this.#offer || ctrlKey || metaKey || altKey || shiftKey) return;
    else if (key === "Escape") this.#close();
    else if (key === "Tab" || (key === "Enter" && this.#browsed)) this.#accept(this.#offer.words[this.#chosen]);
    else if (key === "ArrowDown" || key === "ArrowUp") {
      this.#choose(this.#chosen + (key === "ArrowDown" ? 1 : -1));
      this.#browsed = true;
    } else return;
    event.preventDefault();
    this.#editor.renderSoon();
  }

  /** @returns {HelpEntry & {parameter?: number} | undefined} */
  #currentHelp() {
    const { source, caret, focused } = this.#editor;
    if (!this.#reference || !focused) return undefined;
    const offered = this.#offer && this.#offer.owner !== '"' && helpFor(source, this.#offer.owner + this.#offer.words[this.#chosen], this.#reference);
    return offered || helpAt(source, caret, this.#reference);
  }

  #renderHelp() {
    const entry = this.#currentHelp();
    const { focused, input: { readOnly } } = this.#editor;
    let tip = this.#offer ? t("Tab completes the word.") : t("Ctrl+Enter runs your changes. Esc and then Tab leaves the editor.");
    if (readOnly) tip = t("This code can be read here, but not changed.");
    else if (matchMedia("(pointer: coarse)").matches) tip = focused ? "" : t("Tap the code to change it.");
    const key = JSON.stringify(entry ?? (this.#loadError || tip));
    if (key === this.#renderedHelp) return;
    this.#renderedHelp = key;
    if (entry) setChildren(this.help, renderSignature(entry.signature, entry.parameter ?? -1), el("span", { title: entry.text }, entry.text));
    else setChildren(this.help, el("small", {}, this.#loadError || tip));
  }
}
