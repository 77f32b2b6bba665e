// The panel beside a script's game: its toolbar, code, errors, state and printed output.

import { button, byId, el, icon, setChildren, bindLabel, translatedText } from "../dom.js";
import { hostText } from "../hosttext.js";
import { language, onLanguageChange, t } from "../language.js";
import { isOn, setPreference } from "../preferences.js";
import { loadValue, saveValue } from "../storage.js";
import { asTyped, CodePane } from "./editor/codepane.js";
import { faultText } from "./faults/faulttext.js";
import { RunControl } from "./runcontrol.js";
import { avoidScreenKeyboard } from "./screenkeyboard.js";
import { seatKeys } from "./seatkeys.js";
import { StateTree } from "./statetree.js";

/** @import {App} from "../app.js" */
/** @import {Fault, ScriptOutput, State, TickInfo} from "../protocol.js" */

const MAX_OUTPUT_LINES = 300;

/** @type {(file: string, line: number | string) => string} */
const formatLocation = (file, line) => t("{file}, line {line}", { file, line: String(line) });

/** Renders an error or a hint. @type {(fault: Fault, className: string, goToLine: () => void) => HTMLElement} */
function faultCard(fault, className, goToLine) {
  const { file, line, source, calls, advice } = fault;
  const { cause, remedy, lang } = faultText(fault);
  return el("div", { className },
    button(line ? formatLocation(file, line) : file, goToLine, "place"),
    source && el("pre", {}, source.trim()),
    el("p", { lang }, cause),
    el("p", { className: "remedy" }, el("span", { lang }, remedy), advice && ` ${hostText(advice)}`),
    ...(calls ?? []).map((call) => el("small", { lang: "en" }, call)));
}

/** A phone has room for the game or the panel, so there the panel starts closed. */
const hasRoom = () => !isOn("touch") || Math.min(innerWidth, innerHeight) > 600;

/** Makes the button that folds the state and the printed output away. @param {HTMLElement} below */
function foldButton(below) {
  const fold = el("button", { type: "button", className: "icon fold", "aria-expanded": String(!below.hidden) }, icon("down"));
  fold.onmousedown = (event) => event.preventDefault();
  fold.onclick = () => {
    below.hidden = !below.hidden;
    fold.setAttribute("aria-expanded", String(!below.hidden));
    saveValue("statePanel", !below.hidden);
  };
  return bindLabel(fold, () => t("State and printed output"));
}

export class Studio {
  /** The studio's tools put their buttons here. */
  toolbar = el("div", { className: "toolbar", role: "toolbar" });

  #app;
  #code;
  #runControl;
  #panel = bindLabel(byId("studio"), () => t("Studio"));
  #faults = el("div", { className: "faults", role: "alert" });
  #status = el("p", { className: "status" });
  #restart = el("button", { type: "button", className: "restart", hidden: true, onclick: () => this.#app.restart() }, translatedText(() => t("Start afresh")));
  #tree = new StateTree();
  #tickOutput = el("div", { className: "tick-output" });
  #log = el("div", { className: "log" });
  #outputSection = el("section", { className: "output", hidden: true });

  /** @type {State | null} */
  #state = null;
  /** The scripts as the host has them. @type {Map<string, string>} */
  #ran = new Map();
  #main = "";
  /** @type {string | undefined} */
  #projectId;
  /** @type {TickInfo | null} */
  #tickInfo = null;
  #renderedFaults = "";
  #open = hasRoom();
  /** A pointer is down in the panel, so the state tree must not be rebuilt under it. */
  #pointerDown = false;

  /** @param {App} app Its workspace must exist. */
  constructor(app) {
    this.#app = app;
    this.#code = new CodePane(app.workspace);
    this.#runControl = new RunControl(app, this.#code);
    this.#runControl.addEventListener("change", () => this.#renderStatus());
    avoidScreenKeyboard(this.#code.editor, this.#code.element);
    app.workspace.on("open", () => this.#projectOpened());
    this.#restart.onmousedown = (event) => event.preventDefault(); // the keys stay with the game or the code
    const onSaveSelect = el("select", {},
      el("option", { value: "keep" }, translatedText(() => t("keep the state"))),
      el("option", { value: "replay", selected: isOn("replayOnSave") }, translatedText(() => t("replay from the start"))));
    onSaveSelect.onchange = () => {
      setPreference("replayOnSave", onSaveSelect.value === "replay");
      onSaveSelect.blur(); // give the arrow keys back to the game
      this.sendReplayOnSave();
    };
    setChildren(this.#outputSection, el("h3", {}, translatedText(() => t("Printed"))),
      bindLabel(el("div", { className: "lines", tabIndex: 0 }, this.#tickOutput, this.#log), () => t("What was printed")));
    const below = el("div", { className: "below", hidden: !(loadValue("statePanel") ?? hasRoom()) },
      el("section", {},
        el("header", {}, el("h3", {}, translatedText(() => t("State"))),
          el("label", {}, el("span", {}, translatedText(() => t("On a change")), " "), bindLabel(onSaveSelect, () => t("When the code changes")))),
        this.#tree.element),
      this.#outputSection);
    setChildren(this.#panel, el("div", { className: "top" }, this.toolbar, this.#runControl.button),
      this.#code.element, this.#faults, seatKeys(app), el("div", { className: "tick" }, this.#status, this.#restart, foldButton(below)), below);
    this.#panel.onpointerdown = () => {
      this.#pointerDown = true;
    };
    for (const type of ["pointerup", "pointercancel"]) addEventListener(type, () => {
      this.#pointerDown = false;
    });
    onLanguageChange(() => {
      if (this.#tickInfo) this.setTickInfo(this.#tickInfo);
    });
  }

  /** Tells the host whether saving the script keeps the state or replays from the start. */
  sendReplayOnSave() {
    this.#app.send({ type: "setReplayOnSave", replay: isOn("replayOnSave") });
  }

  toggle() {
    this.setCodeVisible(!this.#open);
  }

  /** @param {boolean} visible */
  setCodeVisible(visible) {
    this.#open = visible;
    this.#updateVisibility();
    this.#code.revealExecuted();
  }

  /**
   * Shows one of the project's text files, and puts the caret in it, on a line if one is given.
   * @param {string} name
   * @param {number} [line]
   */
  showFile(name, line = 0) {
    const { editor } = this.#code;
    this.setCodeVisible(true);
    this.#code.select(name);
    const offset = editor.source.offsetOf(line - 1);
    if (line && this.#code.file === name) editor.select([offset, offset]);
    editor.input.focus({ preventScroll: true });
  }

  /** @param {State} state */
  setState(state) {
    this.#state = state;
    this.#updateVisibility();
    const { fault, hints, kept } = state.studio ?? {};
    this.#restart.hidden = !kept;
    const faults = JSON.stringify([fault, state.fault, hints, language()]);
    if (faults !== this.#renderedFaults) {
      this.#renderedFaults = faults;
      const shown = fault ? [fault] : (hints ?? []).slice(0, 3);
      setChildren(this.#faults, ...shown.map((each) => faultCard(each, fault ? "script-error" : "hint", () => this.#goTo(each))));
      this.#revealFault();
    }
    this.#renderTrace();
  }

  /** @param {{main: string, files: Record<string, string>}} source */
  setSource({ main, files }) {
    this.#main = main;
    this.#ran = new Map(Object.entries(files).map(([name, text]) => [name, asTyped(text)]));
    this.#tickInfo = null;
    this.#code.setRan(this.#ran);
    this.#runControl.setRan(this.#ran);
    this.#renderTrace();
    this.#revealFault();
  }

  /** @param {TickInfo} info */
  setTickInfo(info) {
    this.#tickInfo = info;
    this.#renderTrace();
    if (this.#state?.paused && !this.#runControl.typing) this.#code.revealExecuted();
    if (info.trace && (!this.#pointerDown || this.#state?.paused)) this.#tree.show(info.trace.state ?? [], /\.py$/i.test(this.#main));
  }

  /** @param {ScriptOutput} printed */
  addPrinted({ lines = [], clear, clearFrom }) {
    if (clear) setChildren(this.#log);
    while (clearFrom && Number(this.#log.querySelector("i")?.textContent) >= clearFrom) this.#log.firstChild?.remove();
    // The newest is on top, where it needs no scrolling.
    for (const { tick, text } of lines) this.#log.prepend(el("p", {}, el("i", {}, `${tick} `), text));
    while (this.#log.children.length > MAX_OUTPUT_LINES) this.#log.lastChild?.remove();
    this.#outputSection.hidden &&= !lines.length;
  }

  /**
   * Highlights the source line that drew a shape, and returns the first lines of its tooltip.
   * @param {string} name The shape's name, which is "file:line" in a script. Empty clears the highlight.
   */
  highlightShapeSource(name) {
    const [, file, line] = /^(.*):(\d+)$/s.exec(name) ?? [];
    const text = this.#ran.get(file);
    // After a save with errors, the host's source is not the version that drew the shape.
    if (!this.#state?.studio || text === undefined || !this.#tickInfo?.trace?.lines) {
      this.#code.mark({ pointed: undefined });
      return [name];
    }
    this.#code.mark({ pointed: { file, line: Number(line) } });
    if (!this.#runControl.typing) this.#code.reveal(file, Number(line));
    return [formatLocation(file, line), text.split("\n")[Number(line) - 1]?.trim() ?? ""];
  }

  #projectOpened() {
    const { place, id } = this.#app.workspace.project ?? {};
    this.#open = place !== "link" && hasRoom();
    // A folder's scripts come before its project, and the host does not repeat those of a project that is opened again.
    if (place === "folder" || place === "host" || id === this.#projectId) this.#runControl.setRan(this.#ran);
    else this.setSource({ main: "", files: {} });
    this.#projectId = id;
    this.#updateVisibility();
  }

  #updateVisibility() {
    const { studio, screen, room } = this.#state ?? {};
    const applies = Boolean(studio ?? (this.#app.workspace.project && screen !== "viewer" && !room));
    this.#panel.hidden = !applies || (!this.#open && !studio?.fault);
    document.body.classList.toggle("studio", applies);
    document.body.classList.toggle("studio-open", !this.#panel.hidden);
  }

  /** Scrolls to the error, unless the user is in the middle of a change. */
  #revealFault() {
    const fault = this.#state?.studio?.fault ?? this.#state?.fault;
    if (fault && !(this.#runControl.typing && this.#runControl.unapplied)) this.#code.reveal(fault.file, fault.line);
  }

  /** Puts the caret at the end of a fault's line. @param {Fault} fault */
  #goTo({ file, line }) {
    const { editor } = this.#code;
    const index = this.#code.reveal(file, line);
    if (index < 0) return;
    const offset = editor.source.offsetOf(index, Infinity);
    editor.input.focus({ preventScroll: true });
    editor.select([offset, offset]);
  }

  #renderTrace() {
    const { studio, paused } = this.#state ?? {};
    const trace = this.#tickInfo?.trace;
    this.#code.mark({ trace: studio && trace, fault: studio?.fault ?? this.#state?.fault, hints: studio?.hints });
    const printed = (paused && trace?.printed) || [];
    this.#tickOutput.dataset.heading = printed.length ? t("On this tick:") : t("Nothing on this tick.");
    setChildren(this.#tickOutput, ...printed.map((text) => el("p", {}, text)));
    this.#outputSection.hidden &&= !printed.length;
    this.#outputSection.classList.toggle("paused", Boolean(paused));
    this.#renderStatus();
  }

  #renderStatus() {
    const { studio, paused, ending } = this.#state ?? {};
    const { typing, unapplied } = this.#runControl;
    if (studio && studio.replaying >= 0) {
      setChildren(this.#status, el("b", {}, t("Replaying from the start… {percent}%", { percent: studio.replaying })));
      return;
    }
    const { tick = 0, failed, pressed, held } = this.#tickInfo ?? {};
    /** @type {(verb: string, keys: string[] | null | undefined) => (string | HTMLElement)[]} */
    const keys = (verb, keys) => (keys?.length ? [` ${verb} `, ...keys.slice(0, 8).map((key) => el("kbd", {}, key))] : []);
    let advice = t("Pause to look at any tick.");
    if (typing) advice = isOn("touch") ? t("Tap the picture to give the keys to the game.") : t("Esc, or a click on the picture, gives the keys to the game.");
    else if (unapplied) advice = t("Press Run to try your changes.");
    else if (!studio) advice = "";
    else if (studio.fault && !paused) advice = t("The last good version stays in use.");
    else if (studio.fault) advice = t("Mend it and run it, and the game carries on.");
    else if (studio.past) advice = t("Play goes on from here.");
    else if (paused && !ending) advice = t("Paused. Point at a shape, or drag the slider.");
    else if (paused) advice = t("Drag the slider to look back.");
    const moment = tick ? t("Tick {tick}", { tick: String(tick) }) : t("The start");
    setChildren(this.#status,
      studio && el("span", {}, el("b", {}, failed ? t("{moment} failed", { moment }) : moment), ...keys(t("pressed"), pressed), ...keys(t("held"), held)),
      el("small", { className: typing ? "typing" : "", title: advice }, advice));
  }
}
