// The parts that the dialogs for files, stock art and drawing share.

import { button, el, icon } from "../../../dom.js";
import { t } from "../../../language.js";
import { showDialog } from "../../dialog.js";

/** @import {App} from "../../../app.js" */
/** @import {Child} from "../../../dom.js" */

/**
 * Shows a dialog about the open project, which closes when another is opened.
 * @param {App} app
 * @param {string} title
 * @param {string} className
 * @param {(names: string[]) => void} onChange Called after each change to the project.
 * @param {Child[]} content
 */
export function showProjectDialog({ workspace }, title, className, onChange, ...content) {
  const dialog = showDialog(title, className, ...content);
  const closed = new AbortController();
  dialog.addEventListener("close", () => closed.abort());
  workspace.addEventListener("open", () => dialog.close(), { signal: closed.signal });
  workspace.addEventListener("change", (event) => onChange(/** @type {CustomEvent<string[]>} */ (event).detail), { signal: closed.signal });
  return dialog;
}

/** A dialog's line for messages, since the page's notices lie behind it. */
export class StatusLine {
  element = el("p", { className: "status-line", role: "status" });

  /** @param {string} text */
  say(text, isProblem = false) {
    this.element.textContent = text;
    this.element.classList.toggle("problem", isProblem);
  }

  /** Returns a handler that does something, and shows its error if it fails. @param {() => unknown} action */
  guard(action) {
    return async () => {
      this.say("");
      try {
        await action();
      } catch (error) {
        this.say(/** @type {Error} */ (error).message, true);
      }
    };
  }
}

/** @type {(name: string, label: string, onclick: () => void) => HTMLButtonElement} */
export const toolButton = (name, label, onclick) => el("button", { type: "button", className: "tool", title: label, "aria-label": label, onclick }, icon(name));

/** Shows some code, with a button that copies it. @type {(code: string, status: StatusLine) => HTMLElement} */
export function codeLine(code, status) {
  const text = el("code", { translate: false }, code);
  const copy = async () => {
    getSelection()?.selectAllChildren(text);
    try {
      await navigator.clipboard.writeText(code);
      status.say(t("Copied. Paste it into your code."));
    } catch {
      status.say(t("The code is selected. Copy it with Ctrl+C."));
    }
  };
  return el("div", { className: "code-line" }, text, toolButton("copy", t("Copy the code"), copy));
}

/**
 * Asks for a file's name.
 * @param {string} title
 * @param {string} initial
 * @param {(name: string) => unknown} accept If it fails, its message is shown and the user can try again.
 *   If it returns a function, that is called once the dialog has closed.
 */
export function askName(title, initial, accept) {
  const input = el("input", { type: "text", value: initial, required: true, spellcheck: false, autocapitalize: "none", autocomplete: "off" });
  const status = new StatusLine();
  const submit = status.guard(async () => {
    const next = await accept(input.value.trim().normalize("NFC"));
    dialog.close();
    if (typeof next === "function") await next();
  });
  const form = el("form", {}, el("label", {}, t("Name of the file"), input), status.element,
    el("div", { className: "actions" }, el("button", { className: "primary" }, t("OK")), button(t("Cancel"), () => dialog.close())));
  form.onsubmit = (event) => {
    event.preventDefault();
    void submit();
  };
  const dialog = showDialog(title, "file-name", form);
  input.focus();
  input.setSelectionRange(initial.lastIndexOf("/") + 1, initial.includes(".") ? initial.lastIndexOf(".") : initial.length);
}

/** Plays one sound at a time. */
export class SoundPreview {
  /** @type {AudioContext | undefined} */
  #context;
  /** The sound that is loading or playing. @type {{name: string, source: AudioBufferSourceNode} | undefined} */
  #current;

  /**
   * Plays a sound, or stops it if it is playing. Fails with a message for the user.
   * @param {string} name
   * @param {() => Uint8Array<ArrayBuffer> | Promise<Uint8Array<ArrayBuffer>>} load
   */
  async toggle(name, load) {
    const wasPlaying = this.#current?.name === name;
    this.#current?.source.disconnect();
    this.#current = undefined;
    if (wasPlaying) return;
    this.#context ??= new AudioContext();
    const context = this.#context;
    const source = context.createBufferSource();
    const current = { name, source };
    this.#current = current;
    try {
      source.buffer = await context.decodeAudioData((await load()).slice().buffer).catch(() => {
        throw new Error(t("This browser cannot play {names}. Use MP3 or 16-bit PCM WAV sounds instead.", { names: name }));
      });
    } finally {
      if (!source.buffer && this.#current === current) this.#current = undefined;
    }
    if (this.#current !== current) return;
    source.onended = () => {
      if (this.#current === current) this.#current = undefined;
    };
    source.connect(context.destination);
    source.start();
  }

  close() {
    void this.#context?.close();
    this.#context = undefined;
    this.#current = undefined;
  }
}
