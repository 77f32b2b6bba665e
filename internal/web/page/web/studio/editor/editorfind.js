// The editor's bar for finding and replacing text in the open file.

import { bindLabel, el, iconButton, setChildren, translatedText } from "../../dom.js";
import { t } from "../../language.js";
import { changeBetween } from "./edithistory.js";
import { shortcutOf } from "./editor.js";

/** @import {Editor} from "./editor.js" */

/** The most matches that are marked on one line. */
const MAX_MARKS = 200;

/** @param {() => string} getLabel */
function textField(getLabel) {
  const field = el("input", { type: "text", spellcheck: false, autocapitalize: "off", autocomplete: "off", size: 1 });
  return bindLabel(field, () => (field.placeholder = getLabel()));
}

export class FindBar {
  element = el("div", { className: "find", role: "search", hidden: true });
  button = iconButton("view", () => t("Find"), () => (this.element.hidden ? this.#open() : this.#close()));

  #editor;
  #query = textField(() => t("Find"));
  #replacement = textField(() => t("Replace with"));
  #count = el("output", {});
  #matchCase = bindLabel(el("button", { type: "button", className: "icon case", "aria-pressed": "false" }, "Aa"), () => t("Match case"));
  #replaceRow = el("div", {}, this.#replacement,
    el("button", { type: "button", onclick: () => this.#replaceOne() }, translatedText(() => t("Replace"))),
    el("button", { type: "button", onclick: () => this.#replaceAll() }, translatedText(() => t("Replace all"))));

  /**
   * @param {Editor} editor
   * @param {HTMLElement} pane Where the bar's shortcuts work.
   */
  constructor(editor, pane) {
    this.#editor = editor;
    setChildren(this.element,
      el("div", {}, this.#query, this.#count, this.#matchCase,
        iconButton("up", () => t("Previous match"), () => this.#step(-1)),
        iconButton("down", () => t("Next match"), () => this.#step(1)),
        iconButton("close", () => t("Close"), () => this.#close())),
      this.#replaceRow);
    this.#query.oninput = () => this.#step(0);
    this.#matchCase.onclick = () => {
      this.#matchCase.setAttribute("aria-pressed", String(!this.#matchesCase));
      this.#step(0);
    };
    editor.matchesOn = (index) => this.#marksOn(index);
    editor.addEventListener("render", () => this.#render());
    pane.addEventListener("keydown", (event) => this.#keyDown(event));
  }

  get #matchesCase() {
    return this.#matchCase.getAttribute("aria-pressed") === "true";
  }

  get #pattern() {
    return new RegExp(this.#query.value.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&") || "(?!)", this.#matchesCase ? "gu" : "giu");
  }

  /** @param {string} text */
  #matchesIn(text) {
    return [...text.matchAll(this.#pattern)].map((found) => ({ from: found.index, to: found.index + found[0].length }));
  }

  /** Returns the file's matches, and the index of the one that is selected, or -1. */
  #search() {
    const [start, end] = this.#editor.selected;
    const matches = this.#matchesIn(this.#editor.buffer.text);
    return { matches, current: matches.findIndex(({ from, to }) => from === start && to === end) };
  }

  /** @param {number} index */
  #marksOn(index) {
    if (this.element.hidden) return [];
    const { source, caret } = this.#editor;
    return this.#matchesIn(source.lines[index]).slice(0, MAX_MARKS)
      .map((match) => ({ ...match, kind: index === caret.index && match.to === caret.column ? "match current" : "match" }));
  }

  #open() {
    const selected = this.#editor.buffer.text.slice(...this.#editor.selected);
    if (selected && !selected.includes("\n")) this.#query.value = selected;
    this.element.hidden = false;
    this.#query.focus();
    this.#query.select();
    this.#editor.renderSoon();
  }

  #close() {
    this.element.hidden = true;
    this.#editor.input.focus({ preventScroll: true });
    this.#editor.renderSoon();
  }

  /** Selects the next match, the previous one, or with 0 the first from the selection's start. @param {number} direction */
  #step(direction) {
    const [start, end] = this.#editor.selected;
    const { matches } = this.#search();
    const match = direction < 0
      ? (matches.filter(({ from }) => from < start).at(-1) ?? matches.at(-1))
      : (matches.find(({ from }) => from >= (direction ? end : start)) ?? matches[0]);
    if (match) this.#editor.select([match.from, match.to]);
    this.#editor.renderSoon();
  }

  #replaceOne() {
    const { matches, current } = this.#search();
    if (current >= 0) this.#editor.edit({ ...matches[current], text: this.#replacement.value });
    this.#step(1);
  }

  #replaceAll() {
    const { text } = this.#editor.buffer;
    const { from, removed, inserted } = changeBetween(text, text.replace(this.#pattern, () => this.#replacement.value));
    if (removed || inserted) this.#editor.edit({ from, to: from + removed.length, text: inserted });
  }

  #render() {
    if (this.element.hidden) return;
    const { matches, current } = this.#search();
    const count = this.#query.value && `${current + 1}/${matches.length}`;
    if (count !== this.#count.value) this.#count.value = count;
    this.#replaceRow.hidden = this.#editor.input.readOnly;
  }

  /** @param {KeyboardEvent} event */
  #keyDown(event) {
    const { key, target } = event;
    if (event.isComposing || event.defaultPrevented) return;
    const shortcut = shortcutOf(event);
    const isNext = key === "F3" || shortcut === "g" || (key === "Enter" && target === this.#query);
    if (shortcut === "f") this.#open();
    else if (this.element.hidden) return;
    else if (key === "Escape") this.#close();
    else if (isNext) this.#step(event.shiftKey ? -1 : 1);
    else if (key === "Enter" && target === this.#replacement) this.#replaceOne();
    else return;
    event.preventDefault();
  }
}
