// The panel beside a script's game: its errors, source, state and printed output.

import { button, byId, el, setChildren, bindLabel, translatedText } from "../dom.js";
import { hostText } from "../hosttext.js";
import { language, onLanguageChange, t } from "../language.js";
import { Listing } from "./listing.js";
import { isOn, setPreference } from "../preferences.js";
import { StateTree } from "./statetree.js";

/** @import {Fault, ScriptOutput, State, TickInfo} from "../protocol.js" */
/** @import {Send} from "../types.js" */

const MAX_OUTPUT_LINES = 300;

/** @type {(file: string, line: number | string) => string} */
const formatLocation = (file, line) => t("{file}, line {line}", { file, line: String(line) });

/** Renders an error or a hint. The host's explanation is always in English. @type {(fault: Fault, className: string) => HTMLElement} */
function faultCard({ file, line, source, cause, remedy, calls, advice }, className) {
  return el("div", { className },
    el("strong", {}, line ? formatLocation(file, line) : file),
    source && el("pre", {}, source.trim()),
    el("p", { lang: "en" }, cause),
    el("p", { className: "remedy" }, el("span", { lang: "en" }, remedy), advice && ` ${hostText(advice)}`),
    ...(calls ?? []).map((call) => el("small", { lang: "en" }, call)));
}

export class Studio {
  /** The studio's tools put their buttons here. */
  toolbar = el("div", { className: "toolbar", role: "toolbar" });

  #send;
  #panel = bindLabel(byId("studio"), () => t("Studio"));
  #tabs = bindLabel(el("nav", {}), () => t("Files"));
  #faults = el("div", { className: "faults", role: "alert" });
  #status = el("p", { className: "status" });
  #listing = new Listing();
  #tree = new StateTree();
  #tickOutput = el("div", { className: "tick-output" });
  #log = el("div", { className: "log" });
  #outputSection = el("section", { className: "output", hidden: true });

  /** @type {State | null} */
  #state = null;
  /** @type {Record<string, string>} */
  #files = {};
  #file = "";
  /** @type {TickInfo | null} */
  #tickInfo = null;
  #renderedFaults = "";
  /** A phone has room for the game or the panel, so there it starts closed. */
  #open = !isOn("touch") || Math.min(innerWidth, innerHeight) > 600;
  /** A pointer is down in the panel, so the state tree must not be rebuilt under it. */
  #pointerDown = false;

  /** @param {Send} send */
  constructor(send) {
    this.#send = send;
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
    setChildren(this.#panel, this.toolbar,
      el("header", {}, this.#tabs, el("label", {}, translatedText(() => t("On save")), " ", bindLabel(onSaveSelect, () => t("When the file is saved")))),
      this.#faults, this.#status, this.#listing.element,
      el("div", { className: "below" }, el("section", {}, el("h3", {}, translatedText(() => t("State"))), this.#tree.element), this.#outputSection));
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
    this.#send({ type: "setReplayOnSave", replay: isOn("replayOnSave") });
  }

  toggle() {
    this.setCodeVisible(!this.#open);
  }

  /** @param {boolean} visible */
  setCodeVisible(visible) {
    this.#open = visible;
    this.#updateVisibility();
    this.#listing.scrollToExecuted();
  }

  /**
   * Shows one of the project's text files, at a line if one is given.
   * @param {string} name
   * @param {number} [line]
   */
  showFile(name, line = 0) {
    this.setCodeVisible(true);
    this.#selectFile(name);
    this.#listing.markOnlyLine("highlighted", line);
  }

  /** @param {State} state */
  setState(state) {
    this.#state = state;
    this.#updateVisibility();
    const { fault, hints } = state.studio ?? {};
    const faults = JSON.stringify([fault, hints, language()]);
    if (faults !== this.#renderedFaults) {
      this.#renderedFaults = faults;
      setChildren(this.#faults, ...(fault ? [faultCard(fault, "script-error")] : (hints ?? []).slice(0, 3).map((hint) => faultCard(hint, "hint"))));
      if (fault) this.#selectFile(fault.file);
    }
    this.#renderTrace();
  }

  /** @param {{main: string, files: Record<string, string>}} source */
  setSource({ main, files }) {
    this.#files = files;
    this.#tickInfo = null;
    const wanted = [this.#state?.studio?.fault?.file, this.#file].find((name) => name && Object.hasOwn(files, name)) ?? main;
    const names = [main, ...Object.keys(files).filter((name) => name !== main)];
    setChildren(this.#tabs, ...names.map((name) => button(name, () => this.#selectFile(name))));
    this.#file = "";
    this.#selectFile(wanted);
  }

  /** @param {TickInfo} info */
  setTickInfo(info) {
    this.#tickInfo = info;
    this.#renderTrace();
    if (this.#state?.paused) this.#listing.scrollToExecuted();
    if (info.trace && (!this.#pointerDown || this.#state?.paused)) this.#tree.show(info.trace.state ?? [], /\.py$/i.test(this.#file));
  }

  /** @param {ScriptOutput} printed */
  addPrinted({ lines = [], clear }) {
    if (clear) setChildren(this.#log);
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
    // After a save with errors, the source shown is not the version that drew the shape.
    if (!this.#state?.studio || !Object.hasOwn(this.#files, file) || !this.#tickInfo?.trace?.lines) {
      this.#listing.markOnlyLine("highlighted", 0);
      return [name];
    }
    this.#selectFile(file);
    this.#listing.markOnlyLine("highlighted", Number(line));
    return [formatLocation(file, line), this.#files[file].split("\n")[Number(line) - 1]?.trim() ?? ""];
  }

  #updateVisibility() {
    this.#panel.hidden = !this.#state?.studio || (!this.#open && !this.#state.studio.fault);
    document.body.classList.toggle("studio", Boolean(this.#state?.studio));
    document.body.classList.toggle("studio-open", !this.#panel.hidden);
  }

  /** @param {string} file */
  #selectFile(file) {
    if (file === this.#file || !Object.hasOwn(this.#files, file)) return;
    this.#file = file;
    for (const tab of this.#tabs.children) tab.setAttribute("aria-current", String(tab.textContent === file));
    this.#listing.setText(this.#files[file]);
    this.#renderTrace();
  }

  #renderTrace() {
    const { studio, paused } = this.#state ?? {};
    const trace = this.#tickInfo?.trace;
    /** @type {<T extends {file: string}>(list: T[] | null | undefined) => T[]} */
    const inCurrentFile = (list) => (list ?? []).filter(({ file }) => file === this.#file);
    this.#listing.mark(inCurrentFile(trace?.lines), inCurrentFile(trace?.conditions), Boolean(trace?.lines));
    this.#listing.markOnlyLine("error-line", studio?.fault?.file === this.#file ? studio.fault.line : 0);
    const printed = (paused && trace?.printed) || [];
    this.#tickOutput.dataset.heading = printed.length ? t("On this tick:") : t("Nothing on this tick.");
    setChildren(this.#tickOutput, ...printed.map((text) => el("p", {}, text)));
    this.#outputSection.hidden &&= !printed.length;
    this.#outputSection.classList.toggle("paused", Boolean(paused));
    this.#renderStatus();
  }

  #renderStatus() {
    const { studio, paused, ending } = this.#state ?? {};
    if (!studio) return;
    if (studio.replaying >= 0) {
      setChildren(this.#status, el("b", {}, t("Replaying from the start… {percent}%", { percent: studio.replaying })));
      return;
    }
    const { tick = 0, failed, pressed, held } = this.#tickInfo ?? {};
    /** @type {(verb: string, keys: string[] | null | undefined) => (string | HTMLElement)[]} */
    const keys = (verb, keys) => (keys?.length ? [` ${verb} `, ...keys.slice(0, 8).map((key) => el("kbd", {}, key))] : []);
    let advice = t("Pause to look at any tick.");
    if (studio.fault && !paused) advice = t("The last good version stays in use.");
    else if (studio.fault) advice = t("Mend it and save, and the game carries on.");
    else if (studio.past) advice = t("Play goes on from here.");
    else if (paused && !ending) advice = t("Paused. Point at a shape, or drag the slider.");
    else if (paused) advice = t("Drag the slider to look back.");
    const moment = tick ? t("Tick {tick}", { tick: String(tick) }) : t("The start");
    setChildren(this.#status,
      el("span", {}, el("b", {}, failed ? t("{moment} failed", { moment }) : moment), ...keys(t("pressed"), pressed), ...keys(t("held"), held)),
      el("small", {}, advice));
  }
}
