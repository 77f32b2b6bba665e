// The panel beside a script's game: its faults, its lines, its state and its printing.

import { button, byId, el, fill, label, lasting } from "./dom.js";
import { hostText } from "./hosttext.js";
import { language, onLanguage, t } from "./language.js";
import { Listing } from "./listing.js";
import { isOn, turn } from "./preferences.js";
import { StateTree } from "./statetree.js";

/** @import {Fault, ScriptOutput, State, TickInfo} from "./protocol.js" */
/** @import {Send} from "./types.js" */

const MOST_PRINTED = 300;

/** @type {(file: string, line: number | string) => string} */
const place = (file, line) => t("{file}, line {line}", { file, line: String(line) });

/** The host words a fault, in English. @type {(fault: Fault, className: string) => HTMLElement} */
function card({ file, line, source, cause, remedy, calls, advice }, className) {
  return el("div", { className },
    el("strong", {}, line ? place(file, line) : file),
    source && el("pre", {}, source.trim()),
    el("p", { lang: "en" }, cause),
    el("p", { className: "remedy" }, el("span", { lang: "en" }, remedy), advice && ` ${hostText(advice)}`),
    ...(calls ?? []).map((call) => el("small", { lang: "en" }, call)));
}

export class Studio {
  #send;
  #panel = label(byId("studio"), () => t("Studio"));
  #tabs = label(el("nav", {}), () => t("Files"));
  #faults = el("div", { className: "faults", role: "alert" });
  #status = el("p", { className: "status" });
  #listing = new Listing();
  #tree = new StateTree();
  #now = el("div", { className: "now" });
  #log = el("div", { className: "log" });
  #printing = el("section", { className: "printing", hidden: true });

  /** @type {State | null} */
  #state = null;
  /** @type {Record<string, string>} */
  #files = {};
  #file = "";
  /** @type {TickInfo | null} */
  #tickInfo = null;
  #faultsShown = "";
  /** A phone has room for the game or the panel, so there it starts closed. */
  #open = !isOn("touch") || Math.min(innerWidth, innerHeight) > 600;
  /** A pointer is down in the panel, so what is under it must stay. */
  #grabbed = false;

  /** @param {Send} send */
  constructor(send) {
    this.#send = send;
    const follow = el("select", {},
      el("option", { value: "keep" }, lasting(() => t("keep the state"))),
      el("option", { value: "replay", selected: isOn("replayOnSave") }, lasting(() => t("replay from the start"))));
    follow.onchange = () => {
      turn("replayOnSave", follow.value === "replay");
      follow.blur(); // the arrow keys are the game's
      this.greet();
    };
    fill(this.#printing, el("h3", {}, lasting(() => t("Printed"))),
      label(el("div", { className: "lines", tabIndex: 0 }, this.#now, this.#log), () => t("What was printed")));
    fill(this.#panel,
      el("header", {}, this.#tabs, el("label", {}, lasting(() => t("On save")), " ", label(follow, () => t("When the file is saved")))),
      this.#faults, this.#status, this.#listing.element,
      el("div", { className: "below" }, el("section", {}, el("h3", {}, lasting(() => t("State"))), this.#tree.element), this.#printing));
    this.#panel.onpointerdown = () => (this.#grabbed = true);
    for (const type of ["pointerup", "pointercancel"]) addEventListener(type, () => (this.#grabbed = false));
    onLanguage(() => this.#tickInfo && this.setTickInfo(this.#tickInfo));
  }

  /** Tells the host how to follow a save. */
  greet() {
    this.#send({ type: "setReplayOnSave", replay: isOn("replayOnSave") });
  }

  toggle() {
    this.#open = !this.#open;
    this.#layOut();
    this.#listing.showRun();
  }

  /** @param {State} state */
  setState(state) {
    this.#state = state;
    this.#layOut();
    const { fault, hints } = state.studio ?? {};
    const faults = JSON.stringify([fault, hints, language()]);
    if (faults !== this.#faultsShown) {
      this.#faultsShown = faults;
      fill(this.#faults, ...(fault ? [card(fault, "mistake")] : (hints ?? []).slice(0, 3).map((hint) => card(hint, "hint"))));
      if (fault) this.#choose(fault.file);
    }
    this.#mark();
  }

  /** @param {{main: string, files: Record<string, string>}} source */
  setSource({ main, files }) {
    this.#files = files;
    this.#tickInfo = null;
    const wanted = [this.#state?.studio?.fault?.file, this.#file].find((name) => name && Object.hasOwn(files, name)) ?? main;
    const names = [main, ...Object.keys(files).filter((name) => name !== main)];
    fill(this.#tabs, ...names.map((name) => button(name, () => this.#choose(name))));
    this.#file = "";
    this.#choose(wanted);
  }

  /** @param {TickInfo} moment */
  setTickInfo(moment) {
    this.#tickInfo = moment;
    this.#mark();
    if (this.#state?.paused) this.#listing.showRun();
    if (moment.trace && (!this.#grabbed || this.#state?.paused)) this.#tree.show(moment.trace.state ?? []);
  }

  /** @param {ScriptOutput} printed */
  addPrinted({ lines = [], clear }) {
    if (clear) fill(this.#log);
    // The newest is on top, where it needs no scrolling.
    for (const { tick, text } of lines) this.#log.prepend(el("p", {}, el("i", {}, `${tick} `), text));
    while (this.#log.children.length > MOST_PRINTED) this.#log.lastChild?.remove();
    this.#printing.hidden &&= !lines.length;
  }

  /**
   * Shows the line that drew a shape, and returns it as the start of a tip.
   * @param {string} name The shape's, or empty for none.
   */
  point(name) {
    const [, file, line] = /^(.*):(\d+)$/s.exec(name) ?? [];
    // After a save that was refused, the lines on show are not those that drew.
    if (!this.#state?.studio || !Object.hasOwn(this.#files, file) || !this.#tickInfo?.trace?.lines) {
      this.#listing.single("pointed", 0);
      return [name];
    }
    this.#choose(file);
    this.#listing.single("pointed", Number(line));
    return [place(file, line), this.#files[file].split("\n")[Number(line) - 1]?.trim() ?? ""];
  }

  #layOut() {
    this.#panel.hidden = !this.#state?.studio || (!this.#open && !this.#state.studio.fault);
    document.body.classList.toggle("studio", Boolean(this.#state?.studio));
    document.body.classList.toggle("panelled", !this.#panel.hidden);
  }

  /** @param {string} file */
  #choose(file) {
    if (file === this.#file || !Object.hasOwn(this.#files, file)) return;
    this.#file = file;
    for (const tab of this.#tabs.children) tab.setAttribute("aria-current", String(tab.textContent === file));
    this.#listing.setText(this.#files[file]);
    this.#mark();
  }

  #mark() {
    const { studio, paused } = this.#state ?? {};
    const trace = this.#tickInfo?.trace;
    /** @type {<T extends {file: string}>(list: T[] | null | undefined) => T[]} */
    const own = (list) => (list ?? []).filter(({ file }) => file === this.#file);
    this.#listing.mark(own(trace?.lines), own(trace?.conditions), Boolean(trace?.lines));
    this.#listing.single("faulty", studio?.fault?.file === this.#file ? studio.fault.line : 0);
    const printed = (paused && trace?.printed) || [];
    this.#now.dataset.heading = printed.length ? t("On this tick:") : t("Nothing on this tick.");
    fill(this.#now, ...printed.map((text) => el("p", {}, text)));
    this.#printing.hidden &&= !printed.length;
    this.#printing.classList.toggle("paused", Boolean(paused));
    this.#describe();
  }

  #describe() {
    const { studio, paused, ending } = this.#state ?? {};
    if (!studio) return;
    if (studio.replaying >= 0) return fill(this.#status, el("b", {}, t("Replaying from the start… {percent}%", { percent: studio.replaying })));
    const { tick = 0, failed, pressed, held } = this.#tickInfo ?? {};
    /** @type {(verb: string, keys: string[] | null | undefined) => (string | HTMLElement)[]} */
    const keys = (verb, keys) => (keys?.length ? [` ${verb} `, ...keys.slice(0, 8).map((key) => el("kbd", {}, key))] : []);
    let advice = t("Pause to look at any tick.");
    if (studio.fault) advice = t("Mend it and save, and the game carries on.");
    else if (studio.past) advice = t("Play goes on from here.");
    else if (paused && !ending) advice = t("Paused. Point at a shape, or drag the slider.");
    else if (paused) advice = t("Drag the slider to look back.");
    const moment = tick ? t("Tick {tick}", { tick: String(tick) }) : t("The start");
    fill(this.#status,
      el("span", {}, el("b", {}, failed ? t("{moment} failed", { moment }) : moment), ...keys(t("pressed"), pressed), ...keys(t("held"), held)),
      el("small", {}, advice));
  }
}
