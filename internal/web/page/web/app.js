// The page as a whole. The host's state says which screen to show; this shows
// it, and turns what the player does into requests.

import { addAsset } from "./assets.js";
import { buildBar } from "./bar.js";
import { Camera } from "./camera.js";
import { Controls } from "./controls.js";
import { byId, el } from "./dom.js";
import { buildFront, setCover } from "./front.js";
import { hostText } from "./hosttext.js";
import { Keymap } from "./keymap.js";
import { language, onLanguage, t } from "./language.js";
import { endPanel, pausePanel, startPanel } from "./menus.js";
import { hideGoodToast, showConnection, showFaults, showWaiting, toast } from "./notices.js";
import { complain, inForm, rewrite, setField, show, shown } from "./overlay.js";
import { Best, changes, Choices, isOn } from "./preferences.js";
import { Screen } from "./screen.js";
import { settingsPanel } from "./settings.js";
import { Speaker } from "./speaker.js";
import { Spectator } from "./spectator.js";
import { showStream } from "./streampanel.js";
import { Studio } from "./studio.js";
import { buildPads, labelPads } from "./touch.js";
import { Transport } from "./transport.js";

/** @import {Arcade, Start, State, View} from "./protocol.js" */
/** @import {Received, Send} from "./types.js" */

/** For this long after a game ends, its keys and taps press no button. */
const SETTLE_MS = 700;

export class App {
  /** @type {Arcade} */
  arcade = { games: [], seed: "", fixed: true };
  /** @type {State} */
  state = {
    screen: "arcade", game: "", paused: true, match: "", mode: "", seed: "", bot: "",
    practice: false, canUndo: false, canSave: false, title: "", rate: 1, speed: 1,
  };
  /** The open game and its settings. @type {Choices | undefined} */
  choices;
  keymap = new Keymap();
  /** What the practice panel holds. @type {Start} */
  practiceDraft = { settings: {}, practice: true };

  #connected = false;
  /** The first state of a connection is yet to come. */
  #greeting = false;
  #viewSent = "";
  #tick = 0;
  #recordMatch = "";
  #endedAt = -Infinity;
  #updateBar;

  /** @param {Send} send */
  constructor(send) {
    this.send = send;
    this.controls = new Controls((request) => {
      if (request.type === "input" && request.presses.length) this.screen.hurry();
      send(request);
    });
    this.screen = new Screen(send, () => this.sendView());
    this.camera = new Camera(this);
    this.speaker = new Speaker();
    this.transport = new Transport(send);
    this.studio = new Studio(send);
    this.spectator = new Spectator(send);
    this.#updateBar = buildBar(this);
    changes.addEventListener("change", () => this.#applySwitches());
    matchMedia("(prefers-reduced-motion: reduce)").addEventListener("change", () => this.#applySwitches());
    onLanguage(() => this.#reword());
    addEventListener("hashchange", () => this.#follow());
  }

  get settling() {
    return performance.now() - this.#endedAt < SETTLE_MS;
  }

  get canLeave() {
    const { screen, game } = this.state;
    return !this.arcade.fixed || (game !== "" && screen !== "menu");
  }

  connected() {
    this.#connected = this.#greeting = true;
    showConnection("up");
    const view = this.#view();
    this.#viewSent = JSON.stringify(view);
    this.send({ type: "hello", view, match: this.state.match, tick: this.#tick });
    this.studio.greet();
  }

  /** @param {boolean} full The host has no room. */
  disconnected(full) {
    this.#connected = this.controls.active = false;
    this.speaker.setRunning(false);
    showWaiting("");
    showConnection(full ? "full" : "lost");
  }

  /** @param {Received} message */
  receive(message) {
    switch (message.type) {
      case "frame":
        this.#tick = message.frame.frame;
        this.screen.setFrame(message.frame);
        this.speaker.play(message.frame);
        this.camera.hideTip();
        return this.transport.setNumber(message.frame.frame);
      case "timeline":
        return this.transport.setTimeline(message);
      case "state":
        return this.#setState(message);
      case "stage":
        this.speaker.setStage(message.stage);
        return void this.screen.setStage(message.stage);
      case "asset":
        return addAsset(message.key, message.data);
      case "cover":
        return void setCover(message.game, message.stage, message.frame);
      case "arcade":
        return this.#setArcade(message);
      case "download":
        return download(message.name, message.text);
      case "reloaded":
        return this.#reloaded(message);
      case "scriptSource":
        return this.studio.setSource(message);
      case "tickInfo":
        return this.studio.setTickInfo(message);
      case "scriptOutput":
        return this.studio.addPrinted(message);
      case "botOutput":
        if (message.replace) this.spectator.clear();
        return this.spectator.print(message.lines.map(hostText));
      case "notice":
        return this.toast(hostText(message.text), true);
      case "fileErrors":
        return showFaults(message.errors ?? []);
      case "failure":
        if (complain(hostText(message.text))) return;
        this.toast(hostText(message.text));
        return this.refresh();
      default:
        return /** @satisfies {never} */ (message);
    }
  }

  /** @param {Start} setup Without the mode and preferences, which are added here. */
  start(setup) {
    if (!this.#connected) return;
    this.send({ type: "start", ...setup, settings: { ...setup.settings, ...this.choices?.values() } });
    // Keys count from now, not from the host's answer. A practice form stays
    // up instead, as it may be refused.
    if (shown() === "practice") return;
    show(null);
    this.controls.active = true;
  }

  restart() {
    this.start({ settings: {}, again: true });
  }

  /** @param {boolean} paused */
  pause(paused) {
    if (!this.#connected) return;
    this.send({ type: "pause", paused });
    if (this.state.screen === "play") this.controls.active = !paused && !this.state.bot && !this.state.studio?.fault;
  }

  lostFocus() {
    if (this.controls.active) this.pause(true);
    this.controls.releaseAll("");
    this.camera.release();
    this.spectator.release();
  }

  /** Goes up a level: from a replay to its game, to the start screen, to the front page. */
  leave() {
    const { screen, game } = this.state;
    if (screen === "viewer") this.send({ type: "unwatch" });
    else if (screen === "play") this.send({ type: "open", game });
    else if (this.canLeave) location.hash = "";
  }

  showSettings() {
    show(settingsPanel(this));
  }

  /**
   * @param {string} message
   * @param {boolean} [good] It is no fault, and goes sooner.
   */
  toast(message, good = false) {
    toast(message, good);
  }

  /** Shows what the state calls for. */
  refresh() {
    const { state, choices } = this;
    const { screen, paused, ending, studio } = state;
    this.#showCabinet();
    if (screen === "menu" && choices) show(startPanel(this, choices));
    else if (ending && choices) show(endPanel(this, choices, state, ending, this.#recordMatch === state.match));
    else show(screen === "play" && paused && !studio ? pausePanel(this) : null);
    if (screen === "arcade") buildFront(this);
    this.controls.active = screen === "play" && !paused && !state.bot && this.#connected;
    if (this.settling) {
      byId("overlay").classList.add("settling");
      setTimeout(() => byId("overlay").classList.remove("settling"), SETTLE_MS);
    }
  }

  /** Brings up to date all that lies behind the panels. */
  #showCabinet() {
    const { state, choices } = this;
    const { screen, paused, studio } = state;
    document.title = [state.title || choices?.game.title, "Playfield"].filter(Boolean).join(" · ");
    document.body.dataset.screen = screen;
    byId("front").hidden = screen !== "arcade";
    byId("cabinet").hidden = screen === "arcade";
    byId("transport").hidden = screen !== "viewer" && !studio;
    this.speaker.setRunning(!paused && this.#connected);
    this.screen.slack = screen === "viewer" && !paused ? 5 : 1;
    this.transport.setState(state);
    showStream(state.stream);
    showWaiting(state.waiting ? hostText(state.waiting) : "");
    this.studio.setState(state);
    if (studio?.fault) hideGoodToast();
    this.#applySwitches();
  }

  /** Shows the same screen in new words, and disturbs neither a game nor a form. */
  #reword() {
    if (!document.body.dataset.screen) return this.sendView(); // there is none yet
    this.keymap = new Keymap(this.choices?.game);
    if (!inForm()) return this.refresh();
    this.#showCabinet();
    if (this.state.screen === "arcade") buildFront(this);
    rewrite();
  }

  /** @param {Arcade} arcade */
  #setArcade(arcade) {
    const before = this.arcade;
    this.arcade = arcade;
    if (wordless(arcade) !== wordless(before)) return void (this.choices = undefined); // the next state opens it afresh
    if (JSON.stringify(arcade.games) === JSON.stringify(before.games)) return;
    const game = arcade.games.find(({ name }) => name === this.choices?.game.name);
    if (game && this.choices) labelPads((this.choices.game = game));
    this.#reword();
  }

  /** @param {State} state */
  #setState(state) {
    const before = this.state;
    const greeting = this.#greeting;
    this.state = state;
    this.#greeting = false;
    if (state.game !== this.choices?.game.name) this.#openGame();
    if (greeting && before.match && !before.ending && before.match !== state.match) {
      this.toast(t("Playfield no longer has that game, so it cannot be resumed."));
    }
    if (state.screen !== before.screen || state.stream?.run !== before.stream?.run || state.botOverlay !== before.botOverlay) {
      this.camera.start(Boolean(state.stream ?? state.botOverlay));
    }
    if (state.match !== before.match || JSON.stringify(state.forfeits) !== JSON.stringify(before.forfeits)) {
      this.spectator.clear();
      if (state.forfeits) this.spectator.print(state.forfeits.map(hostText));
    }
    if ((state.ending || state.studio?.fault) && before.screen === "play" && !before.paused) this.#endedAt = performance.now();
    if (state.ending && this.choices && !state.practice && !state.bot) {
      if (new Best(this.choices.game, state.mode).submit(state.ending)) this.#recordMatch = state.match;
    }
    if (greeting && this.#follow()) return;
    // A reloaded file changes the state behind a form, which refreshes as it closes.
    const behindForm = inForm() && !greeting && state.screen === before.screen && state.screen !== "viewer" && state.paused && before.paused;
    if (!behindForm) this.refresh();
  }

  /** A saved file replaces even what the player has typed for its setting. @param {{setting: string, value: string, file: string}} reload */
  #reloaded({ setting, value, file }) {
    this.arcade.presets = { ...this.arcade.presets, [setting]: value };
    if (this.choices) this.choices.current[setting] = value;
    delete this.practiceDraft.settings[setting];
    setField(setting, value);
    this.toast(t("Reloaded {file}", { file }), true);
  }

  #openGame() {
    const game = this.arcade.games.find(({ name }) => name === this.state.game);
    this.choices = game && new Choices(game, this.arcade.presets ?? {});
    this.keymap = new Keymap(game);
    this.practiceDraft = { settings: {}, practice: true };
    this.controls.releaseAll(""); // a saved script may number its actions anew
    if (game) buildPads(game, this.controls);
  }

  /** Opens the game that the address names, and says whether that is a change. */
  #follow() {
    const game = this.arcade.games.find(({ name }) => `#${name}` === location.hash)?.name ?? "";
    const change = !this.arcade.fixed && game !== this.state.game;
    if (change) this.send({ type: "open", game });
    return change;
  }

  #applySwitches() {
    const { screen, bot } = this.state;
    document.body.classList.toggle("still", isOn("reducedMotion"));
    byId("pads").hidden = !isOn("touch") || screen === "viewer" || bot !== "";
    this.#updateBar();
    this.sendView();
  }

  /** @returns {View} */
  #view() {
    const { portrait, camera } = this.screen;
    return { language: language(), colorBlind: isOn("colorBlind"), reducedMotion: isOn("reducedMotion"), portrait, debug: camera.toggles };
  }

  sendView() {
    const view = this.#view();
    if (JSON.stringify(view) === this.#viewSent) return;
    this.#viewSent = JSON.stringify(view);
    this.send({ type: "setView", view });
  }
}

/** Spells out all of an arcade that does not depend on the language. @param {Arcade} arcade */
function wordless({ games, presets, seed, fixed }) {
  const rules = JSON.stringify(games, (key, value) => (/^(title|summary|label|help)$/.test(key) ? undefined : value));
  return JSON.stringify([rules, Object.entries(presets ?? {}).sort(), seed, fixed]);
}

/**
 * @param {string} name
 * @param {string} text
 */
function download(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
  el("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
