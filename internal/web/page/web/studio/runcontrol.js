// How editing and the game take turns: the Run button and its keys, the pause at an edit, and who has the keyboard.

import { byId, el, icon, translatedText } from "../dom.js";
import { t } from "../language.js";
import { focusPanel } from "../overlay.js";
import { shortcutOf } from "./editor/editor.js";

/** @import {App} from "../app.js" */
/** @import {CodePane} from "./editor/codepane.js" */
/** @import {Content} from "./project.js" */

/** Dispatches "change" when `unapplied` or `typing` may have changed. */
export class RunControl extends EventTarget {
  button = el("button", { type: "button", className: "run primary", "aria-keyshortcuts": "Control+Enter Meta+Enter" }, icon("play"), translatedText(() => t("Run")));
  /** Whether the project has changes that the host has not been asked to run. */
  unapplied = false;

  #app;
  #pane;
  /** The files as they were last applied, or as the host last reported them. @type {Map<string, Content>} */
  #applied = new Map();
  #appliedSetup = "";
  /** The scripts as the host has them. @type {Map<string, string>} */
  #ran = new Map();

  /**
   * @param {App} app
   * @param {CodePane} pane
   */
  constructor(app, pane) {
    super();
    this.#app = app;
    this.#pane = pane;
    for (const type of /** @type {const} */ (["open", "apply"])) app.workspace.on(type, () => this.#noteApplied());
    app.workspace.on("change", () => this.#update());
    this.button.onclick = () => {
      this.run();
      this.#giveKeysToGame();
    };
    pane.editor.addEventListener("edit", () => {
      if (app.state.screen === "play" && !app.state.paused) app.pause(true);
    });
    pane.element.addEventListener("focusin", () => {
      app.releaseKeys();
      this.#update();
    });
    pane.element.addEventListener("focusout", () => queueMicrotask(() => this.#update()));
    pane.element.addEventListener("keydown", (event) => {
      if (event.key === "Escape" && !event.isComposing && !event.defaultPrevented) this.#giveKeysToGame();
    });
    // A tab that is clicked must not take the keys from the game, or the caret from the editor.
    pane.element.addEventListener("mousedown", (event) => {
      if (event.target instanceof Element && event.target.closest("header button")) event.preventDefault();
    });
    for (const id of ["stage", "overlay", "touch-controls"]) byId(id).addEventListener("pointerdown", () => this.typing && this.#giveKeysToGame(), true);
    for (const type of ["focus", "blur"]) addEventListener(type, () => app.send({ type: "setFocus", focused: type === "focus" }));
    addEventListener("keydown", (event) => this.#keyDown(event), true);
  }

  /** Whether the keys go to the editor or its tools. */
  get typing() {
    return this.#pane.element.contains(document.activeElement);
  }

  /** Applies the project, and makes the game play. The host waits for the save, so that it never plays on under the old code. */
  run() {
    const { workspace, state } = this.#app;
    const edited = [...this.#ran].some(([name, text]) => {
      const content = workspace.project?.read(name);
      return typeof content === "string" && content !== text;
    });
    // The page's own projects are sent even if they have not changed.
    this.#app.send({ type: "run", saving: edited || workspace.project?.place !== "folder" });
    workspace.apply();
    if (state.screen === "menu") this.#app.start({ settings: {} });
  }

  /** @param {Map<string, string>} ran The scripts as the host has them. */
  setRan(ran) {
    this.#ran = ran;
    for (const [name, text] of ran) if (typeof this.#applied.get(name) === "string") this.#applied.set(name, text);
    this.#update();
  }

  #giveKeysToGame() {
    if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
    focusPanel();
  }

  /** @param {KeyboardEvent} event */
  #keyDown(event) {
    const { workspace: { project }, controls } = this.#app;
    if (!project || project.readOnly || event.isComposing || !["enter", "s"].includes(shortcutOf(event)) || document.querySelector("dialog[open]")) return;
    event.preventDefault();
    if (controls.active && !this.typing && !this.unapplied) return; // the game may use Ctrl and these keys
    event.stopPropagation();
    if (!event.repeat) this.run();
  }

  #setup() {
    const { main, bot } = this.#app.workspace.project?.details ?? {};
    return JSON.stringify([main, bot]);
  }

  #noteApplied() {
    this.#applied = new Map(Object.entries(this.#app.workspace.project?.data.files ?? {}));
    this.#appliedSetup = this.#setup();
    this.#update();
  }

  #update() {
    const { project } = this.#app.workspace;
    const files = Object.entries(project?.data.files ?? {});
    const differs = files.length !== this.#applied.size || files.some(([name, content]) => content !== this.#applied.get(name)) || this.#setup() !== this.#appliedSetup;
    this.button.hidden = !project || project.readOnly;
    const unsaved = project?.details.unsaved; // a folder's project knows better, since its save may fail or wait
    this.unapplied = (unsaved ? Object.keys(unsaved).length > 0 : differs) && !this.button.hidden;
    this.button.classList.toggle("needed", this.unapplied);
    this.dispatchEvent(new Event("change"));
  }
}
