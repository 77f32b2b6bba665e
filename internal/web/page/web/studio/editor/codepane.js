// The open project's text files in the editor, with their tabs, and the host's trace and faults marked on their lines.

import { bindLabel, button, el, iconButton, setChildren } from "../../dom.js";
import { onLanguageChange, t } from "../../language.js";
import { indentLines, outdentLines } from "./editcommands.js";
import { Editor, TextBuffer } from "./editor.js";
import { Assist } from "./editorassist.js";
import { FindBar } from "./editorfind.js";
import { followLine, matchLines } from "../diff.js";
import { kindOf } from "../project.js";

/** @import {ConditionCount, Fault, LineCount, Trace} from "../../protocol.js" */
/** @import {LineMarks} from "./listing.js" */
/** @import {Workspace} from "../workspace.js" */

/**
 * What the host says about the version that it has. Lines count from 1, in that version.
 * @typedef {object} Marks
 * @property {Trace} [trace]
 * @property {Fault} [fault]
 * @property {Fault[]} [hints]
 * @property {{file: string, line: number}} [pointed] The line that drew the shape under the pointer.
 */

/** Returns a text as a textarea would hold it. @param {string} text */
export const asTyped = (text) => text.replace(/^\uFEFF/, "").replace(/\r\n?/g, "\n");

/** @type {<T extends {line: number}>(items: T[] | null | undefined) => Map<number, T[]>} */
function byLine(items) {
  const groups = new Map();
  for (const item of items ?? []) groups.set(item.line, [...groups.get(item.line) ?? [], item]);
  return groups;
}

/** With this many of the lines that ran in view, the editor does not scroll to show more. */
const ENOUGH_LINES = 5;

export class CodePane {
  editor = new Editor();
  element = el("div", { className: "code", "data-typing": "" });

  #workspace;
  #tabs = bindLabel(el("nav", {}), () => t("Files"));
  #reason = el("p", { className: "reason", hidden: true });
  #undo = iconButton("undo", () => t("Undo typing"), () => this.editor.travel("undo"));
  #redo = iconButton("redo", () => t("Redo typing"), () => this.editor.travel("redo"));
  #editButtons = el("div", { className: "edit-buttons" },
    el("span", { className: "for-touch" },
      iconButton("outdent", () => t("Indent less"), () => this.editor.run(outdentLines)),
      iconButton("indent", () => t("Indent more"), () => this.editor.run(indentLines))),
    this.#undo, this.#redo);

  /** @type {Map<string, TextBuffer>} */
  #buffers = new Map();
  /** The scripts as the host has them. @type {Map<string, string>} */
  #ran = new Map();
  /** @type {Marks} */
  #marks = {};
  /** @type {Map<number, LineCount[]>} */
  #counts = new Map();
  /** @type {Map<number, ConditionCount[]>} */
  #conditions = new Map();
  /** For each line in the editor, its index in the host's version, and the texts that this was worked out for. */
  #matched = { text: "", ran: "", origins: new Int32Array(1).fill(-1) };

  /** @param {Workspace} workspace */
  constructor(workspace) {
    const { editor } = this;
    this.#workspace = workspace;
    const find = new FindBar(editor, this.element);
    const assist = new Assist(editor, () => workspace.project?.names ?? []);
    editor.element.append(assist.list);
    setChildren(this.element, el("header", {}, this.#tabs, this.#editButtons, find.button), find.element, this.#reason, editor.element, assist.help);
    editor.listing.marksOf = (index) => this.#marksOf(index);
    editor.addEventListener("edit", () => workspace.project?.write(this.file, editor.buffer.text));
    editor.addEventListener("render", () => {
      this.#undo.disabled = !editor.buffer.history.canUndo;
      this.#redo.disabled = !editor.buffer.history.canRedo;
    });
    workspace.on("open", () => {
      this.#buffers.clear();
      this.select("");
    });
    workspace.on("change", (names) => {
      const isOwnEdit = names.length === 1 && names[0] === this.file && workspace.project?.read(this.file) === editor.buffer.text;
      if (!isOwnEdit) this.select(this.file);
    });
    onLanguageChange(() => this.select(this.file));
  }

  /** The name of the file that is shown. */
  get file() {
    return this.editor.buffer.name;
  }

  /** The names of the files that can be shown. */
  get names() {
    const { project } = this.#workspace;
    return project?.names.filter((name) => typeof project.read(name) === "string" || kindOf(name) === "script") ?? [];
  }

  /** Shows a file as the project now has it, or else the first one. @param {string} wanted */
  select(wanted) {
    const { editor, names } = this;
    const { project } = this.#workspace;
    const name = names.includes(wanted) ? wanted : (names[0] ?? "");
    const content = project?.read(name) ?? "";
    const isText = typeof content === "string";
    const text = asTyped(isText ? content : (this.#ran.get(name) ?? new TextDecoder().decode(content)));
    const buffer = this.#buffers.get(name) ?? new TextBuffer(name, text);
    const isAnother = buffer !== editor.buffer;
    this.#buffers.set(name, buffer);
    editor.show(buffer);
    editor.replaceText(text);
    editor.input.readOnly = this.#editButtons.hidden = !name || !isText || Boolean(project?.readOnly);
    editor.input.ariaLabel = t("The code of {file}", { file: name });
    this.#reason.hidden = isText;
    this.#reason.textContent = t("{file} is not in UTF-8, so it cannot be edited here. Save it as UTF-8 in another editor.", { file: name });
    this.#renderTabs(names);
    editor.renderSoon();
    if (isAnother) this.#tabs.children[names.indexOf(name)]?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }

  /** @param {Map<string, string>} ran The scripts as the host has them. */
  setRan(ran) {
    this.#ran = ran;
    this.select(this.file);
  }

  /** @param {Marks} marks Those to change. */
  mark(marks) {
    if ("trace" in marks && marks.trace !== this.#marks.trace) {
      this.#counts = byLine(marks.trace?.lines);
      this.#conditions = byLine(marks.trace?.conditions);
    }
    Object.assign(this.#marks, marks);
    this.editor.renderSoon();
  }

  /** Shows a line of the host's version, wherever edits have moved it. Returns its index now, or -1. @type {(file: string, line: number) => number} */
  reveal(file, line) {
    if (!this.names.includes(file)) return -1;
    if (file !== this.file) this.select(file);
    const index = line && this.#ran.has(file) ? followLine(this.#origins(), line - 1) : line - 1;
    this.editor.revealLine(index);
    return index;
  }

  /** Scrolls to the error if there is one, else to a hook for input that ran, else to any line that ran. */
  revealExecuted() {
    const { editor } = this;
    const { trace, fault } = this.#marks;
    const origins = this.#origins();
    /** @type {(places: {file: string, line: number}[]) => number[]} */
    const indexes = (places) => places.filter(({ file, line }) => line && file === this.file).map(({ line }) => origins.indexOf(line - 1)).filter((index) => index >= 0);
    const ran = indexes(trace?.lines ?? []).sort((a, b) => a - b);
    const wanted = [indexes(fault ? [fault] : []), ran.filter((index) => /^def on_/.test(editor.source.lines[index])), ran].find((list) => list.length);
    if (wanted && wanted.filter((index) => editor.shows(index)).length < Math.min(wanted === ran ? ENOUGH_LINES : 1, wanted.length)) editor.revealLine(wanted[0], 0.1);
  }

  /** @param {string[]} names */
  #renderTabs(names) {
    const tabs = this.#tabs.children;
    if (names.length !== tabs.length || names.some((name, i) => tabs[i].textContent !== name)) {
      setChildren(this.#tabs, ...names.map((name) => button(name, () => this.select(name))));
    }
    for (const tab of tabs) tab.setAttribute("aria-current", String(tab.textContent === this.file));
  }

  #origins() {
    const { buffer: { text }, source } = this.editor;
    const ran = this.#ran.get(this.file) ?? "";
    if (text !== this.#matched.text || ran !== this.#matched.ran) this.#matched = { text, ran, origins: matchLines(ran ? ran.split("\n") : [], source.lines) };
    return this.#matched.origins;
  }

  /** A line that was edited since the host's version gets no mark. @param {number} index @returns {LineMarks} */
  #marksOf(index) {
    const { trace, fault, hints, pointed } = this.#marks;
    const line = this.#origins()[index] + 1;
    if (!line) return { classes: [], count: 0, conditions: [] };
    /** @type {(place?: {file: string, line: number}) => boolean} */
    const isHere = (place) => place?.line === line && place.file === this.file;
    const conditions = this.#conditions.get(line)?.filter(isHere) ?? [];
    const count = this.#counts.get(line)?.find(isHere)?.count ?? Math.min(conditions.length, 1);
    const classes = { ran: count, idle: !count && trace?.lines, "error-line": isHere(fault), "hint-line": !fault && hints?.some(isHere), highlighted: isHere(pointed) };
    return { classes: Object.entries(classes).filter(([, on]) => on).map(([name]) => name), count, conditions };
  }
}
