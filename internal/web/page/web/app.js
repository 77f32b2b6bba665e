// The page's controller. It renders the screen that the host's state names, and
// turns the player's actions into requests to the host.

import { addAsset } from "./assets.js";
import { buildTitleBar } from "./titlebar.js";
import { CameraControls } from "./camera.js";
import { contestMatch, returnToReport, tellBracket } from "./contestmatch.js";
import { Controls } from "./controls.js";
import { showCountIns } from "./countin.js";
import { byId, saveBlob } from "./dom.js";
import { buildHomePage, setCover } from "./home.js";
import { BackButton } from "./history.js";
import { hostText } from "./hosttext.js";
import { language, onLanguageChange, t } from "./language.js";
import { pausePanel } from "./pause.js";
import { Results } from "./results/results.js";
import { deviceID, roomCode } from "./room/identity.js";
import { Room } from "./room/room.js";
import { Seats } from "./seats.js";
import { startPanel } from "./title/start.js";
import { hideErrorToast, hideInfoToast, showConnection, showFileErrors, showNotice, showWaiting, toast } from "./notices.js";
import { showFormError, isFormOpen, rebuildForm, setField, showPanel, currentPanelName } from "./overlay.js";
import { preferenceEvents, GameSettings, isOn } from "./preferences.js";
import { GameCanvas } from "./canvas.js";
import { settingsPanel } from "./settings.js";
import { AudioPlayer } from "./audio.js";
import { BotConsole } from "./botconsole.js";
import { loadTexts, setRunningProject } from "./storage.js";
import { showStream } from "./streampanel.js";
import { Studio } from "./studio/panel.js";
import { Workspace } from "./studio/workspace.js";
import { buildTouchControls, labelTouchControls } from "./touch.js";
import { PlaybackBar } from "./playbackbar.js";

/** @import {Arcade, Kept, Start, State, View} from "./protocol.js" */
/** @import {Received, Send} from "./types.js" */

/** Keys and taps are ignored for this long after a game ends, so that late presses do not dismiss the result. */
const END_COOLDOWN_MS = 700;

/**
 * Dispatches "projects" when the host has said that it runs the page's own projects, "render" when
 * the state is rendered, and each of the host's messages.
 */
export class App extends EventTarget {
  /** @type {Arcade} */
  arcade = { games: [], seed: "", fixed: true };
  /** @type {State} */
  state = {
    screen: "arcade", game: "", paused: true, match: "", mode: "", seed: "", botsOnly: false,
    practice: false, canUndo: false, canSave: false, title: "", rate: 1, speed: 1,
  };
  /** The open game and its settings. @type {GameSettings | undefined} */
  gameSettings;
  /** The values entered in the practice form. @type {Start} */
  practiceDraft = { settings: {}, practice: true };

  #connected = false;
  /** True from connecting until the first state message arrives. */
  #awaitingFirstState = false;
  #lastSentView = "";
  #tick = 0;
  #endedAt = -Infinity;
  #shownTitle = "";
  #updateBar;
  #backButton = new BackButton(this);

  /** @param {Send} send */
  constructor(send) {
    super();
    /** @type {Send} */
    this.send = (request) => {
      // The player has moved on, so an earlier error no longer applies.
      if (["start", "watch", "unwatch"].includes(request.type)) hideErrorToast();
      send(request);
    };
    this.controls = new Controls((request) => {
      if (request.type === "input" && request.presses.length) this.gameCanvas.bypassBuffer();
      // During a count-in, keys may be held but nothing is pressed.
      send(request.type === "input" && this.state.countIn ? { ...request, presses: [], events: undefined } : request);
    });
    this.gameCanvas = new GameCanvas(send, () => this.sendView());
    this.camera = new CameraControls(this);
    this.audio = new AudioPlayer();
    this.playbackBar = new PlaybackBar(send);
    this.workspace = new Workspace(send);
    this.studio = new Studio(this);
    this.botConsole = new BotConsole(send);
    this.results = new Results(this);
    this.seats = new Seats(this);
    this.room = new Room(this);
    this.#updateBar = buildTitleBar(this);
    this.workspace.on("open", () => this.#updateFrame());
    this.workspace.on("change", () => {
      if (this.title !== this.#shownTitle) this.#updateFrame();
    });
    preferenceEvents.addEventListener("change", () => {
      this.#applyPreferences();
      this.#sendCountIn();
    });
    showCountIns(this);
    matchMedia("(prefers-reduced-motion: reduce)").addEventListener("change", () => this.#applyPreferences());
    onLanguageChange(() => this.#retranslate());
    addEventListener("hashchange", () => {
      hideErrorToast();
      this.#openGameFromHash();
    });
  }

  /**
   * Listens for one type of the host's messages, before the page itself acts on them.
   * @template {Received["type"]} Type
   * @param {Type} type
   * @param {(message: Extract<Received, {type: Type}>) => void} listener
   */
  onMessage(type, listener) {
    this.addEventListener(type, (event) => listener(/** @type {CustomEvent} */ (event).detail));
  }

  /** Whether the host runs the page's own projects. A studio's site knows that before its host has loaded. */
  get runsProjects() {
    return "studio" in document.body.dataset || Boolean(this.arcade.projects);
  }

  /** Whether someone at this page plays the present match. */
  get hasSeat() {
    return Boolean(this.state.own?.length);
  }

  get inEndCooldown() {
    return performance.now() - this.#endedAt < END_COOLDOWN_MS;
  }

  /** Whether the page's own project is open in an arcade. Leaving it for the front page loses nothing. */
  get canLeaveProject() {
    return Boolean(this.arcade.project) && !("studio" in document.body.dataset);
  }

  get canLeave() {
    const { screen, game, room } = this.state;
    if (room) return true;
    if (this.arcade.project) return this.canLeaveProject || screen === "viewer";
    return !this.arcade.fixed || Boolean(contestMatch) || (game !== "" && screen !== "menu");
  }

  connected() {
    this.#connected = true;
    this.#awaitingFirstState = true;
    showConnection("up");
    const view = this.#view();
    this.#lastSentView = JSON.stringify(view);
    this.#sendCountIn();
    this.send({ type: "hello", view, match: this.state.match, tick: this.#tick, device: roomCode ? deviceID() : undefined, stored: loadTexts("setting/") });
    this.studio.sendReplayOnSave();
    this.send({ type: "setFocus", focused: document.hasFocus() });
    this.workspace.setConnected(true);
  }

  /** @param {boolean} full Whether the host refused because too many pages are open. */
  disconnected(full) {
    this.#connected = false;
    this.workspace.setConnected(false);
    this.controls.active = false;
    this.audio.setRunning(false);
    showWaiting("");
    showConnection(full ? "full" : "lost");
  }

  /** @param {Received} message */
  receive(message) {
    this.dispatchEvent(new CustomEvent(message.type, { detail: message }));
    switch (message.type) {
      case "frame":
        this.#tick = message.frame.frame;
        this.gameCanvas.setFrame(message.frame);
        this.audio.play(message.frame);
        this.camera.hideTooltip();
        this.playbackBar.setFrameNumber(message.frame.frame);
        break;
      case "timeline":
        this.playbackBar.setTimeline(message);
        break;
      case "state":
        this.#setState(message);
        break;
      case "stage":
        this.audio.setStage(message.stage);
        void this.gameCanvas.setStage(message.stage);
        break;
      case "asset":
        addAsset(message);
        break;
      case "cover":
        void setCover(message.game, message.stage, message.frame);
        break;
      case "arcade":
        this.#setArcade(message);
        break;
      case "download":
        saveBlob(message.name, new Blob([message.text], { type: "application/json" }));
        break;
      case "reloaded":
        this.#applyReloadedSetting(message);
        break;
      case "scriptSource":
        this.studio.setSource(message);
        break;
      case "tickInfo":
        this.studio.setTickInfo(message);
        break;
      case "scriptOutput":
        this.studio.addPrinted(message);
        break;
      case "botOutput":
        if (message.replace) this.botConsole.clear();
        this.botConsole.print(message.lines.map(hostText));
        break;
      case "notice":
        showNotice(hostText(message.text));
        break;
      case "kept":
        this.#keepSetting(message);
        break;
      case "fileErrors":
        showFileErrors(message.errors ?? []);
        break;
      case "failure":
        this.#showFailure(hostText(message.text));
        break;
    }
  }

  /** @param {Kept} kept */
  #keepSetting({ setting: name, value }) {
    const setting = this.gameSettings?.game.settings.find((setting) => setting.name === name);
    if (setting) this.gameSettings?.set(setting, value);
  }

  /** Shows why the host refused a request: in the open form if possible, or else as a toast. @param {string} text */
  #showFailure(text) {
    const shownInForm = showFormError(text);
    if (shownInForm) return;
    this.toast(text);
    this.refresh();
  }

  /** @param {Start} setup Without the mode and preferences, which are added here. */
  start(setup) {
    if (!this.#connected) return;
    // A restart keeps the match's own mode, whatever has been chosen since in another tab.
    const chosen = this.gameSettings?.values({ withMode: !setup.again });
    const seats = setup.again ? this.seats.again() : this.seats.choices();
    this.send({ type: "start", seats, ...setup, settings: { ...setup.settings, ...chosen } });
    // Accept game input at once, without waiting for the host's reply. The practice
    // form stays open instead, because the host may reject its values.
    if (currentPanelName() === "practice") return;
    showPanel(null);
    this.controls.active = true;
  }

  /** Starts the match again. In a room, it asks for a rematch once the match is over, or takes that back. */
  restart() {
    if (!this.state.room) this.start({ settings: {}, again: true });
    else if (this.state.ending) this.room.setReady(!this.room.isReady);
  }

  /** @param {boolean} paused */
  pause(paused) {
    if (!this.#connected) return;
    this.send({ type: "pause", paused });
    if (this.state.screen === "play" && !this.state.room) this.controls.active = !paused && this.hasSeat && !this.state.studio?.fault;
  }

  lostFocus() {
    // In a room a pause stops everyone, so a click in another window is not enough.
    if (this.controls.active && (document.hidden || !this.state.room)) this.pause(true);
    this.releaseKeys();
  }

  releaseKeys() {
    this.controls.releaseAll("");
    this.camera.release();
    this.botConsole.release();
  }

  /** Goes up a level: from a replay to its game, to the start screen, to the front page. */
  leave() {
    const { screen, game } = this.state;
    hideErrorToast();
    if (contestMatch) returnToReport();
    else if (screen === "viewer") this.send({ type: "unwatch" });
    else if (this.state.room) this.room.leave();
    else if (screen === "play" && !this.canLeaveProject) this.send({ type: "open", game });
    else if (this.canLeave) location.hash = "";
  }

  showSettings() {
    showPanel(settingsPanel(this));
  }

  /**
   * @param {string} message
   * @param {boolean} [isInfo] Whether it is information and not an error. It then disappears sooner.
   */
  toast(message, isInfo = false) {
    toast(message, isInfo);
  }

  /** Renders the screen and the panel for the current state. */
  refresh() {
    const { state, gameSettings } = this;
    const { screen, paused, studio } = state;
    this.#updateLayout();
    if (screen === "menu" && gameSettings) showPanel(startPanel(this, gameSettings));
    else showPanel(this.room.panel() ?? this.results.panel() ?? (screen === "play" && paused && !studio ? pausePanel(this) : null));
    if (screen === "arcade") buildHomePage(this);
    this.controls.active = screen === "play" && !paused && this.hasSeat && this.#connected;
    if (this.inEndCooldown) {
      byId("overlay").classList.add("cooldown");
      setTimeout(() => byId("overlay").classList.remove("cooldown"), END_COOLDOWN_MS);
    }
  }

  /** The name of the open project, or else of what the host shows. */
  get title() {
    const { project } = this.workspace;
    return (project?.place !== "host" && project?.details.name) || this.state.title || this.gameSettings?.game.title || "";
  }

  /** Shows the front page or the game's screen, under its title. An open project has its screen before the host has answered. */
  #updateFrame() {
    const atHome = this.state.screen === "arcade" && !this.workspace.project;
    this.#shownTitle = this.title;
    document.title = [this.title, "Playfield"].filter(Boolean).join(" · ");
    byId("home").hidden = !atHome;
    byId("game").hidden = atHome;
    this.#updateBar();
  }

  /** Updates everything except the overlay panel. */
  #updateLayout() {
    const { state } = this;
    const { screen, paused, studio } = state;
    document.body.dataset.screen = screen;
    this.#updateFrame();
    byId("playback-bar").hidden = screen !== "viewer" && !studio;
    this.audio.setRunning(!paused && !state.countIn && this.#connected, Boolean(state.ending));
    this.gameCanvas.bufferSize = screen === "viewer" && !paused ? 5 : 1;
    this.playbackBar.setState(state);
    showStream(state.stream);
    const guests = state.guests && (screen === "menu" || screen === "arcade") ? t("Waiting in your room: {count}", { count: state.guests }) : "";
    showWaiting(state.waiting ? hostText(state.waiting) : guests);
    this.studio.setState(state);
    this.dispatchEvent(new Event("render"));
    if (studio?.fault) hideInfoToast();
    this.#applyPreferences();
  }

  /** Renders the screen again after a change of language, without interrupting a game or clearing a form. */
  #retranslate() {
    // Before the first state message there is no screen to render.
    if (!document.body.dataset.screen) {
      this.sendView();
      return;
    }
    if (!isFormOpen()) {
      this.refresh();
      return;
    }
    this.#updateLayout();
    if (this.state.screen === "arcade") buildHomePage(this);
    rebuildForm();
  }

  /** @param {Arcade} arcade */
  #setArcade(arcade) {
    const before = this.arcade;
    this.arcade = arcade;
    setRunningProject(arcade.project ?? "");
    if (arcade.projects && !before.projects) this.dispatchEvent(new Event("projects"));
    if (before.project && !arcade.project) this.#openGameFromHash();
    if (serializeWithoutTexts(arcade) !== serializeWithoutTexts(before)) {
      this.gameSettings = undefined; // makes the next state message open the game again
      return;
    }
    if (JSON.stringify(arcade.games) === JSON.stringify(before.games)) return;
    const game = arcade.games.find(({ name }) => name === this.gameSettings?.game.name);
    if (game && this.gameSettings) {
      this.gameSettings.game = game;
      labelTouchControls(game);
    }
    this.#retranslate();
  }

  /** @param {State} state */
  #setState(state) {
    const before = this.state;
    const isFirstState = this.#awaitingFirstState;
    this.state = state;
    this.#awaitingFirstState = false;
    if (state.game !== this.gameSettings?.game.name) this.#openGame();
    if (isFirstState && !state.room && before.match && !before.ending && before.match !== state.match) {
      this.toast(t("Playfield no longer has that game, so it cannot be resumed."));
    }
    tellBracket(state, this.send);
    if (state.screen !== before.screen || state.stream?.run !== before.stream?.run || state.botOverlay !== before.botOverlay) {
      this.camera.resetWithDefault(Boolean(state.stream ?? state.botOverlay));
    }
    if (state.match !== before.match || JSON.stringify(state.forfeits) !== JSON.stringify(before.forfeits)) {
      this.botConsole.clear();
      if (state.forfeits) this.botConsole.print(state.forfeits.map(hostText));
    }
    if ((state.ending || state.studio?.fault) && before.screen === "play" && !before.paused) this.#endedAt = performance.now();
    this.results.setState(state);
    if (isFirstState && state.room?.host && !this.arcade.fixed && !this.arcade.project) {
      history.replaceState(history.state, "", `#${state.game}`); // it may have come back in a new tab
    } else if (isFirstState) {
      const openingAnotherGame = this.#openGameFromHash();
      if (openingAnotherGame) return;
    }
    this.#backButton.update();
    // Reloading a file can change the state while a form is open. Keep the form: closing it refreshes the page.
    const keepFormOpen = isFormOpen() && !isFirstState && state.screen === before.screen && state.screen !== "viewer" && state.paused && before.paused;
    const updatedInPlace = this.room.updateInPlace(before, state) && !isFirstState;
    if (!updatedInPlace && (!keepFormOpen || currentPanelName() === "lobby")) this.refresh();
  }

  /**
   * Applies a setting whose file was saved, replacing any value that the player has typed for it.
   * @param {{setting: string, value: string, file: string}} reload
   */
  #applyReloadedSetting({ setting, value, file }) {
    this.arcade.presets = { ...this.arcade.presets, [setting]: value };
    if (this.gameSettings) this.gameSettings.current[setting] = value;
    delete this.practiceDraft.settings[setting];
    setField(setting, value);
    this.toast(t("Reloaded {file}", { file }), true);
  }

  #openGame() {
    const game = this.arcade.games.find(({ name }) => name === this.state.game);
    this.gameSettings = game && new GameSettings(game, this.arcade.presets ?? {});
    this.practiceDraft = { settings: {}, practice: true };
    this.controls.releaseAll(""); // an edited script may number its actions differently
    if (game) buildTouchControls(game, this.controls);
  }

  /** Asks the host to open the game named in the URL's hash, unless it is open. Returns whether it asked. */
  #openGameFromHash() {
    const game = this.arcade.games.find(({ name }) => `#${name}` === location.hash)?.name ?? "";
    const change = !this.arcade.fixed && !this.workspace.project && game !== this.state.game;
    if (change) this.send({ type: "open", game });
    return change;
  }

  #applyPreferences() {
    const { screen } = this.state;
    document.body.classList.toggle("reduced-motion", isOn("reducedMotion"));
    byId("touch-controls").hidden = !isOn("touch") || screen === "viewer" || (screen === "play" && !this.hasSeat);
    document.body.classList.toggle("touch", !byId("touch-controls").hidden);
    this.#updateBar();
    this.sendView();
  }

  #sendCountIn() {
    this.send({ type: "setCountIn", on: isOn("countIn") });
  }

  /** @returns {View} */
  #view() {
    const { portrait, camera } = this.gameCanvas;
    return { language: language(), colorBlind: isOn("colorBlind"), reducedMotion: isOn("reducedMotion"), portrait, upright: innerHeight > innerWidth, debug: camera.toggles };
  }

  sendView() {
    const view = this.#view();
    if (JSON.stringify(view) === this.#lastSentView) return;
    this.#lastSentView = JSON.stringify(view);
    this.send({ type: "setView", view });
  }
}

/** Serialises an arcade without its translated texts, for comparison. @param {Arcade} arcade */
function serializeWithoutTexts({ games, presets, seed, fixed, project }) {
  const rules = JSON.stringify(games, (key, value) => (/^(title|summary|label|help)$/.test(key) ? undefined : value));
  return JSON.stringify([rules, Object.entries(presets ?? {}).sort(), seed, fixed, project]);
}
