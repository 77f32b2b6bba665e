// The knockout's page: a bracket that fills in as each match is played in a framed viewer.
// The address's hash counts the matches that have been shown, so a reload keeps the place.

import { button, byId, el, setChildren } from "./dom.js";
import { describeResult, drawBracket, stepsOf } from "./knockoutbracket.js";
import { onLanguageChange, t } from "./language.js";

/** @import {Bracket, Step} from "./knockoutbracket.js" */
/** @import {State} from "./protocol.js" */

/** How long a match's last frame stays on the screen. */
const HOLD_MS = 2500;

/** The folder of the report that led here, from the top of the results. */
const folder = new URLSearchParams(location.search).get("folder") === "public/" ? "public/" : "";

class Knockout {
  #bracket;
  #steps;
  /** How many matches have their results shown. */
  #count = 0;
  /** The viewer, while the next match is playing. @type {HTMLIFrameElement | null} */
  #viewer = null;
  #speed = 1;
  #holdTimer = 0;

  /** @param {Bracket} bracket */
  constructor(bracket) {
    this.#bracket = bracket;
    this.#steps = stepsOf(bracket);
    const goToHash = () => this.#goTo(Math.trunc(Number(location.hash.slice(1))) || 0);
    addEventListener("hashchange", goToHash);
    addEventListener("keydown", (event) => this.#keyDown(event));
    byId("bracket").onclick = byId("news").onclick = () => this.#advance();
    onLanguageChange(() => this.#render());
    goToHash();
  }

  /** Shows the bracket after a number of matches. @param {number} count */
  #goTo(count) {
    clearTimeout(this.#holdTimer);
    this.#count = Math.max(Math.min(count, this.#steps.length), 0);
    this.#viewer?.remove();
    this.#viewer = null;
    history.replaceState(null, "", `#${this.#count}`);
    window.focus();
    this.#render();
  }

  #skip() {
    this.#goTo(this.#count + 1);
  }

  #back() {
    this.#goTo(this.#viewer ? this.#count : this.#count - 1);
  }

  /** Starts the next match, or skips the one that is playing. */
  #advance() {
    const step = this.#steps[this.#count];
    if (this.#viewer || !step) {
      this.#skip();
      return;
    }
    const query = new URLSearchParams({ match: folder + step.match.recording, speed: String(this.#speed) });
    const viewer = el("iframe", { src: `./?${query}`, title: playersOf(step) });
    viewer.onload = () => {
      viewer.contentWindow?.addEventListener("keydown", (event) => this.#keyDown(event), true);
      viewer.contentWindow?.focus();
    };
    viewer.addEventListener("leave", () => this.#back());
    viewer.addEventListener("playback", (event) => {
      const { atEnd, speed } = /** @type {CustomEvent<State>} */ (event).detail;
      this.#speed = speed;
      clearTimeout(this.#holdTimer);
      if (atEnd) this.#holdTimer = setTimeout(() => this.#skip(), HOLD_MS);
    });
    this.#viewer = viewer;
    setChildren(byId("match"), viewer);
    this.#render();
  }

  /** Takes the bracket's keys, and leaves the rest to the viewer. A presenter's remote sends the page keys. @param {KeyboardEvent} event */
  #keyDown(event) {
    const { code, target } = event;
    const onControl = /^(Space|Enter)$/.test(code) && /** @type {Element} */ (target).matches?.("button:focus-visible, select");
    if (event.ctrlKey || event.altKey || event.metaKey || onControl) return;
    /** @type {[RegExp, () => void][]} */
    const keys = [
      [/^(Space|Enter|NumpadEnter|PageDown)$/, () => this.#advance()],
      [/^ArrowRight$/, () => this.#skip()],
      [/^(ArrowLeft|PageUp)$/, () => this.#back()],
      [/^KeyF$/, toggleFullScreen],
    ];
    const action = keys.find(([pattern]) => pattern.test(code))?.[1];
    if (!action) return;
    event.preventDefault();
    event.stopPropagation();
    if (!event.repeat) action();
  }

  #render() {
    const [latest, next] = [this.#steps[this.#count - 1], this.#steps[this.#count]];
    const playing = Boolean(this.#viewer);
    document.title = `${t("Knockout")} · ${this.#bracket.title}`;
    byId("bracket").hidden = playing;
    byId("match").hidden = !playing;
    setChildren(byId("heading"), ...(playing ? seatsOf(next) : [el("h1", {}, document.title)]));
    setChildren(byId("news"),
      latest && el("p", {}, describeResult(this.#bracket, latest)),
      next ? el("p", { className: "next" }, t("Next: {match}", { match: `${playersOf(next)} · ${numberOf(next)}` })) : champion(this.#bracket));
    setChildren(byId("buttons"),
      control(t("Back to the report"), "", true, () => location.assign(`../${folder}index.html`)),
      control(t("Back"), "←", playing || Boolean(latest), () => this.#back()),
      control(t("Play the match"), "↵", !playing && Boolean(next), () => this.#advance(), "primary"),
      control(t("Skip to the result"), "→", Boolean(next), () => this.#skip()),
      control(t("Full screen"), "F", "requestFullscreen" in document.body, toggleFullScreen));
    drawBracket(byId("bracket"), this.#bracket, this.#steps, this.#count);
  }
}

/** @param {Step} step */
function playersOf({ tie, match }) {
  const [first, second] = match.sides.map(({ bot }) => tie.bots[bot].name);
  return second ? t("{first} against {second}", { first, second }) : first;
}

/** It leaves out how many there will be, which would give a draw away. @param {Step} step */
const numberOf = ({ tie, match }) => t("Match {number}", { number: tie.legs.flat().indexOf(match) + 1 });

/** Says in large letters which seats are whose. @param {Step} step */
function seatsOf({ tie, match }) {
  let seat = 0;
  return match.sides.map(({ bot, seats }) => el("div", { className: "side" },
    match.sides.length > 1 && el("b", {}, Array.from({ length: seats }, () => `${++seat}P`).join(" ")), el("bdi", {}, tie.bots[bot].name)));
}

/** @param {Bracket} bracket */
function champion({ rounds }) {
  const [final] = rounds[rounds.length - 1];
  const { name } = final.bots[final.winner];
  const element = el("p", { className: "champion" }, el("small", {}, t("Champion")), el("bdi", {}, name));
  element.style.setProperty("--letters", String(name.length));
  return element;
}

/** @type {(text: string, key: string, enabled: boolean, action: () => void, className?: string) => HTMLElement} */
function control(text, key, enabled, action, className) {
  const element = button(text, action, className);
  element.disabled = !enabled;
  element.onmousedown = (event) => event.preventDefault(); // the keys stay the bracket's
  if (key) element.append(el("kbd", { "aria-hidden": "true" }, key));
  return element;
}

function toggleFullScreen() {
  if (document.fullscreenElement) void document.exitFullscreen();
  else if (document.fullscreenEnabled) void document.documentElement.requestFullscreen();
}

const response = await fetch(`../${folder}knockout/knockout.json`);
if (response.status === 200) {
  new Knockout(await response.json());
} else {
  const reason = response.ok ? t("This contest has no knockout. Run it again with --knockout N.") : await response.text();
  setChildren(byId("news"), el("p", { role: "alert" }, reason));
}
