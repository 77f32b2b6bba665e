// A code editor. A textarea with transparent letters takes all input and scrolls, and a listing behind it shows the text.

import { el } from "../../dom.js";
import { deleteIndent, indentLines, newLine, outdentLines, tab, toggleComment } from "./editcommands.js";
import { changeBetween, EditHistory } from "./edithistory.js";
import { dialectOf, SourceLines } from "./highlight.js";
import { followLine, matchLines } from "../diff.js";
import { Listing } from "./listing.js";

/** @import {Command} from "./editcommands.js" */
/** @import {Edit, Selected} from "./edithistory.js" */
/** @import {Span} from "./highlight.js" */

/** The room that is kept between the caret and the editor's sides, in pixels. */
const SIDE_MARGIN = 24;

/** The most characters that an edit enters as if they were typed. */
const MAX_TYPED_EDIT = 80;

/** The commands that go with Ctrl or Command. @type {Record<string, Command>} */
const SHORTCUTS = { "/": toggleComment, "#": toggleComment, "]": indentLines, "[": outdentLines };

/** What the editor remembers of a file, also while it shows another. */
export class TextBuffer {
  history = new EditHistory();
  /** @type {Selected} */
  selected = [0, 0];
  scroll = { top: 0, left: 0 };

  /**
   * @param {string} name
   * @param {string} text
   */
  constructor(name, text) {
    this.name = name;
    this.text = text;
  }
}

/**
 * Returns the key of a shortcut with Ctrl or Command, in lower case, or else empty.
 * @param {KeyboardEvent} event
 */
export function shortcutOf({ key, code, ctrlKey, metaKey, altKey }) {
  if (altKey || !(ctrlKey || metaKey)) return ""; // Windows reports AltGr as Ctrl and Alt
  return (/^[ -~]+$/.test(key) ? key : code.replace("Key", "")).toLowerCase(); // a layout may have no Latin letters
}

/**
 * Dispatches "edit" after the user has changed the text, with the input's type as its detail,
 * and "render" after the text, the caret or the view has changed.
 */
export class Editor extends EventTarget {
  source = new SourceLines();
  listing = new Listing(this.source);
  input = el("textarea", { wrap: "off", spellcheck: false, autocomplete: "off", dir: "ltr" });
  element = el("div", { className: "editor", translate: false }, this.listing.element, this.input);
  buffer = new TextBuffer("", "");
  /** Gives the matches of a search on a line. @type {(index: number) => Span[]} */
  matchesOn = () => [];

  /** The text that an input method is composing. */
  #composed = "";
  /** The focus came by Tab and no other key has been pressed since, so Tab moves it on. */
  #passingThrough = false;
  /** The textarea's events come from one of our own edits. */
  #replacing = false;
  #frame = 0;

  constructor() {
    super();
    const { input } = this;
    for (const name of ["autocapitalize", "autocorrect", "writingsuggestions"]) input.setAttribute(name, name === "writingsuggestions" ? "false" : "off");
    input.addEventListener("keydown", (event) => this.#keyDown(event));
    input.addEventListener("beforeinput", (event) => this.#beforeInput(event));
    input.addEventListener("input", (event) => this.#accept(/** @type {InputEvent} */ (event).inputType ?? ""));
    input.addEventListener("compositionupdate", ({ data }) => this.#compose(data));
    input.addEventListener("compositionend", () => this.#compose(""));
    input.addEventListener("scroll", () => this.render());
    for (const type of ["focus", "blur", "keyup", "pointerup"]) input.addEventListener(type, () => this.renderSoon());
    document.addEventListener("selectionchange", () => this.focused && this.renderSoon());
    for (const type of ["keydown", "pointerdown"]) addEventListener(type, (event) => {
      this.#passingThrough = /^(Tab|Shift)$/.test(/** @type {KeyboardEvent} */ (event).key) && (this.#passingThrough || event.target !== input);
    }, true);
    new ResizeObserver(() => this.render()).observe(input);
  }

  get focused() {
    return document.activeElement === this.input;
  }

  /** @returns {Selected} */
  get selected() {
    return [this.input.selectionStart, this.input.selectionEnd];
  }

  /** The line, from 0, and the column of the selection's moving end. */
  get caret() {
    return this.source.locate(this.selected[this.input.selectionDirection === "backward" ? 0 : 1]);
  }

  /** Shows a file as it was left. @param {TextBuffer} buffer */
  show(buffer) {
    const { input } = this;
    if (buffer === this.buffer) return;
    Object.assign(this.buffer, { selected: this.selected, scroll: { top: input.scrollTop, left: input.scrollLeft } });
    this.buffer = buffer;
    input.value = buffer.text;
    input.setSelectionRange(...buffer.selected);
    this.#setText(buffer.text);
    input.scrollTo(buffer.scroll);
  }

  /** Takes a version of the text from elsewhere, as a step that can be undone. The caret and the view stay with their lines. @param {string} text */
  replaceText(text) {
    const { input, source, buffer } = this;
    if (text === buffer.text) return;
    const [{ top, left, lineHeight }, { lines }] = [this.#view(), source];
    const [places, topLine] = [this.selected.map((offset) => source.locate(offset)), Math.floor(top / lineHeight)];
    buffer.history.record(changeBetween(buffer.text, text), this.selected);
    input.value = text;
    this.#setText(text);
    const origins = matchLines(lines, source.lines);
    const [start, end] = places.map(({ index, column }) => source.offsetOf(followLine(origins, index), column));
    input.setSelectionRange(start, end);
    input.scrollTo(left, top && top + (followLine(origins, topLine) - topLine) * lineHeight);
  }

  /** Makes an edit for the user. Returns whether there was one to make. @param {Edit | undefined} edit */
  edit(edit, type = "") {
    if (!edit || this.input.readOnly) return false;
    const { from, to, text, select = [from + text.length, from + text.length] } = edit;
    this.buffer.selected = this.selected;
    this.#replaceRange(from, to, text);
    this.input.setSelectionRange(...select);
    this.#accept(type);
    this.revealCaret();
    return true;
  }

  /** @param {Command} command */
  run(command) {
    return this.edit(command(this.source, this.selected));
  }

  /** @param {"undo" | "redo"} direction */
  travel(direction) {
    if (!this.input.readOnly) this.edit(this.buffer.history[direction](), "history");
  }

  /** @param {Selected} selected */
  select(selected) {
    this.input.setSelectionRange(...selected);
    this.revealLine(this.caret.index);
    this.revealCaret();
  }

  /** Whether all of a line's height is in view. @param {number} index */
  shows(index) {
    const { top, height, lineHeight } = this.#view();
    return index * lineHeight >= top - 1 && (index + 1) * lineHeight <= top + height + 1;
  }

  /** Scrolls to a line that is out of view, and leaves a share of the height above it. @param {number} index */
  revealLine(index, share = 0.4) {
    const { height, lineHeight } = this.#view();
    if (index >= 0 && !this.shows(index)) this.input.scrollTop = index * lineHeight - share * (height - lineHeight);
    this.renderSoon();
  }

  /** Scrolls no further than is needed to show the caret. */
  revealCaret() {
    const { input, caret: { index, column } } = this;
    const { top, lineHeight } = this.#view();
    this.revealLine(index, index * lineHeight < top ? 0 : 1);
    this.render();
    const box = this.listing.boxOf(index, column);
    if (!box) return;
    const x = box.left - input.getBoundingClientRect().left;
    input.scrollLeft += Math.min(0, x - SIDE_MARGIN) + Math.max(0, x + SIDE_MARGIN - input.clientWidth);
  }

  /** Renders before the next paint. */
  renderSoon() {
    this.#frame ||= requestAnimationFrame(() => this.render());
  }

  render() {
    cancelAnimationFrame(this.#frame);
    this.#frame = 0;
    const { input, caret } = this;
    const view = this.#view();
    this.element.style.setProperty("--scrollbar", `${input.offsetWidth - input.clientWidth}px`);
    const from = this.#composed ? this.source.lines[caret.index].indexOf(this.#composed, caret.column - this.#composed.length) : -1;
    const composing = from < 0 ? [] : [{ from, to: from + this.#composed.length, kind: "composing" }];
    this.listing.render(view, (index) => [...this.matchesOn(index), ...(index === caret.index ? composing : [])]);
    this.dispatchEvent(new Event("render"));
  }

  #view() {
    const { scrollTop, scrollLeft, scrollHeight, clientHeight } = this.input;
    // Under zoom, browsers round a line's height in their own ways, and the error adds up over a long file.
    const lineHeight = scrollHeight > clientHeight ? scrollHeight / this.source.lines.length : parseFloat(getComputedStyle(this.input).lineHeight);
    return { top: scrollTop, left: scrollLeft, height: clientHeight, lineHeight: lineHeight || 1 };
  }

  /** @param {string} text */
  #setText(text) {
    this.buffer.text = text;
    this.source.set(text, dialectOf(this.buffer.name));
    this.element.style.setProperty("--digits", String(Math.max(3, String(this.source.lines.length).length)));
    this.renderSoon();
  }

  /** @type {(from: number, to: number, text: string) => void} */
  #replaceRange(from, to, text) {
    const { input, buffer } = this;
    // Setting the value lays every line out again. execCommand does not, but it needs the focus, and is slow for many lines.
    if (this.focused && !this.#composed && (text || to > from) && Math.max(text.length, to - from) <= MAX_TYPED_EDIT) {
      input.setSelectionRange(from, to);
      this.#replacing = true;
      document.execCommand(text ? "insertText" : "delete", false, text);
      this.#replacing = false;
    }
    const wanted = buffer.text.slice(0, from) + text + buffer.text.slice(to);
    if (input.value !== wanted) input.value = wanted;
  }

  /** Takes in what the textarea now holds. @param {string} type */
  #accept(type) {
    const { buffer, input: { value, selectionEnd } } = this;
    if (this.#replacing || value === buffer.text) return;
    const kind = /^(insertText|insertCompositionText|deleteContent.*)$/.test(type) ? type : "";
    if (type !== "history") buffer.history.record(changeBetween(buffer.text, value, selectionEnd), buffer.selected, kind);
    this.#setText(value);
    this.dispatchEvent(new CustomEvent("edit", { detail: type }));
  }

  /** @param {string} text */
  #compose(text) {
    this.#composed = text;
    this.renderSoon();
  }

  /** On-screen keyboards send no usable key events, so Enter and Backspace are taken here. @param {InputEvent} event */
  #beforeInput(event) {
    if (this.#replacing) return;
    this.buffer.selected = this.selected;
    if (!event.cancelable || event.isComposing) return;
    const { inputType } = event;
    let handled = inputType.startsWith("history");
    if (handled) this.travel(inputType === "historyUndo" ? "undo" : "redo");
    else if (inputType === "insertLineBreak" || inputType === "insertParagraph") handled = this.run(newLine);
    else if (inputType === "deleteContentBackward") handled = this.run(deleteIndent);
    if (handled) event.preventDefault();
  }

  /** @param {KeyboardEvent} event */
  #keyDown(event) {
    if (event.isComposing || event.defaultPrevented || this.input.readOnly) return;
    const shortcut = shortcutOf(event);
    if (event.key === "Tab" && !shortcut && !this.#passingThrough) this.run(event.shiftKey ? outdentLines : tab);
    else if (shortcut === "z" || shortcut === "y") this.travel(shortcut === "y" || event.shiftKey ? "redo" : "undo");
    else if (Object.hasOwn(SHORTCUTS, shortcut)) this.run(SHORTCUTS[shortcut]);
    else return;
    event.preventDefault();
  }
}
