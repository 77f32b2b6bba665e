// Routes keyboard, gamepad and pointer events to the game, the menus or the viewer.

import { addClickListeners } from "./clicks.js";
import { watchGamepads } from "./gamepad.js";
import { learnLabel } from "./keymap.js";
import { t } from "./language.js";
import { goBack, isFormOpen, currentPanelName, navigate, submit } from "./overlay.js";
import { addPointerListeners } from "./pointer.js";
import { isOn, setPreference } from "./preferences.js";
import { Seats } from "./seats.js";

/** @import {App} from "./app.js" */

/** The keys that last went down, or repeated, while a game was running. @type {Set<string>} */
const keysUsedInPlay = new Set();

/** The keys that work a menu, whatever commands they are bound to. */
const MENU_KEYS = /^(Enter|NumpadEnter|Space|Tab|Arrow)/;

/** The elements that keep every key for themselves. */
const OWN_KEYS = "dialog, [data-typing]";

/** Whether the focus got where it is by Tab. A control that was only clicked does not take the viewer's keys. */
let focusIsFromKeyboard = true;

let remindedOfPause = false;

/** @param {App} app */
export function addInputListeners(app) {
  app.seats = new Seats(app);
  addEventListener("pointerdown", () => {
    focusIsFromKeyboard = false;
  }, true);
  addEventListener("keydown", (event) => {
    if (event.code === "Tab") focusIsFromKeyboard = true;
    learnLabel(event);
    if (event.target instanceof Element && event.target.closest(OWN_KEYS)) return;
    const handled = keyDown(app, event);
    if (handled) event.preventDefault();
  });
  addEventListener("keyup", (event) => {
    app.controls.release(`key ${event.code}`);
    app.camera.release(event.code);
    app.botConsole.release(event.code);
    // macOS sends no key-up for a key released while Command is down.
    if (event.code.startsWith("Meta")) app.controls.releaseAll("key ");
  });
  addEventListener("blur", () => app.lostFocus());
  document.addEventListener("visibilitychange", () => {
    if (document.hidden) app.lostFocus();
  });
  watchGamepads({
    press: (source, name, stick) => gamepadButtonDown(app, source, name, stick),
    release: (source) => app.controls.release(source),
    unknownLayout: () => app.toast(t("This gamepad's layout is unknown, so only its stick and first four buttons are used."), true),
  });

  addPointerListeners(app);
  addClickListeners(app);
}

/**
 * Handles a key press, and returns whether to prevent the browser's default action.
 * @param {App} app
 * @param {KeyboardEvent} event
 */
function keyDown(app, event) {
  const { code, repeat } = event;
  const { keymap, controls, state } = app;
  // Leave keyboard shortcuts to the browser, unless the modifier key itself is bound.
  /** @param {string} modifier */
  const isShortcutModifier = (modifier) => event.getModifierState(modifier) && keymap.find(`${modifier}Left`) < 0 && keymap.find(`${modifier}Right`) < 0;
  const typesWithAltGr = controls.active && app.gameSettings?.game.events && event.getModifierState("AltGraph");
  if (["Control", "Alt", "Meta"].some(isShortcutModifier) && !typesWithAltGr) return false;

  const index = keymap.find(code);
  const name = keymap.bindings[index]?.name ?? "";
  const isAction = index >= 0 && !name.startsWith(":");
  if (code === "Escape" && isAction && controls.active && !event.shiftKey && !repeat) {
    remindOfPause(app);
  } else if (code === "Escape") {
    // In a game that uses Esc, holding it pauses too.
    if (!repeat || (isAction && controls.active)) handleEscape(app);
    return true;
  }
  // A bot that reads the keyboard takes the arrow keys. It is also sent letters, which still work as commands.
  if (state.wantsKeys && !state.paused && !state.stream?.result) {
    const isArrow = app.botConsole.press(code);
    if (isArrow) return true;
  }
  const gameEvent = eventForGame(app, event, index);
  if ((isAction || gameEvent) && !repeat) controls.press(`key ${code}`, index, gameEvent);
  if (controls.active) keysUsedInPlay.add(code);
  else if (!repeat) keysUsedInPlay.delete(code);
  if ((isAction || gameEvent?.char) && controls.active) return true;
  // Game keys that are still being pressed when the game ends must not dismiss the result.
  if (isAction && state.ending && (app.inEndCooldown || repeat || !/^(Arrow|Enter|Tab)/.test(code))) return true;
  // Likewise, they must not seek or resume when the studio stops the game.
  if (isAction && state.studio && (app.inEndCooldown || keysUsedInPlay.has(code))) return true;

  const target = /** @type {HTMLElement} */ (event.target);
  const inMenu = Boolean(currentPanelName()) || state.screen === "arcade";
  if (name.startsWith(":") && !isFormOpen() && !(inMenu && MENU_KEYS.test(code))) {
    if (!repeat || name === ":undo") runCommand(app, name, code);
    return true;
  }
  if (inMenu) return menuKeyDown(event, target);
  if (controls.active || (state.screen !== "viewer" && !state.studio)) return false;
  if (focusIsFromKeyboard && usesKeyItself(target, code)) return false;
  return app.playbackBar.handleKey(event);
}

/**
 * Returns the event that a key sends to a game that takes events. A key that works a command,
 * or that the player has bound to another key's action, sends none.
 * @param {App} app
 * @param {KeyboardEvent} event
 * @param {number} index Of the key's binding, or -1.
 */
function eventForGame(app, { code, key }, index) {
  const game = app.gameSettings?.game;
  if (!game?.events || !app.controls.active || (index >= 0 && !game.actions[index]?.keys.includes(code))) return undefined;
  return { key: code, down: true, char: /^\P{Cc}$/u.test(key) ? key.codePointAt(0) : undefined };
}

/** Says how to pause, the first time that Esc goes to a game. @param {App} app */
function remindOfPause(app) {
  if (!remindedOfPause) app.toast(t("This game uses Esc. To pause, press Shift+Esc."), true);
  remindedOfPause = true;
}

/**
 * Whether a focused element outside the menus needs one of the viewer's keys.
 * @param {HTMLElement} element
 * @param {string} code
 */
function usesKeyItself(element, code) {
  return element.matches?.("select, #stream, #stream *") || (code === "Space" && element.matches?.("button, summary"));
}

/**
 * Up and down always move the focus, so that passing through a menu changes no value.
 * @param {KeyboardEvent} event
 * @param {HTMLElement} target
 */
function menuKeyDown({ code, key, repeat }, target) {
  if (key === "Enter" && repeat && !(target instanceof HTMLTextAreaElement)) return true; // held since before the menu opened
  if (key === "Enter" && target === document.body) submit();
  else if (code.startsWith("Arrow") && !movesCaret(target, code)) navigate(code.slice("Arrow".length).toLowerCase());
  else return false;
  return true;
}

/**
 * @param {HTMLElement} element
 * @param {string} arrow
 */
function movesCaret(element, arrow) {
  if (element instanceof HTMLTextAreaElement && arrow === "ArrowUp") return element.selectionStart > 0;
  if (element instanceof HTMLTextAreaElement && arrow === "ArrowDown") return element.selectionEnd < element.value.length;
  return /Left|Right/.test(arrow) && element.matches?.("textarea, input[type=text], input[type=number]");
}

/** @param {App} app */
function handleEscape(app) {
  if (currentPanelName()) goBack();
  else if (!app.state.paused || app.controls.active) app.pause(true);
  else if (app.state.screen === "viewer") app.leave();
  else if (app.state.studio) app.pause(false);
}

/**
 * @param {App} app
 * @param {string} name
 * @param {string} [key]
 */
function runCommand(app, name, key) {
  const { screen, paused, ending } = app.state;
  if (name === ":mute") setPreference("sound", !isOn("sound"));
  else if (name === ":pause" && !ending) app.pause(!paused);
  else if (name === ":restart" && screen === "play") app.restart();
  else if (name === ":undo") app.send({ type: "undo" });
  else if (screen === "play" || screen === "viewer") app.camera.command(name, key);
}

/** @type {(app: App, source: string, name: string, stick: boolean) => void} */
function gamepadButtonDown(app, source, name, stick) {
  const { controls, state } = app;
  app.audio.unlock();
  if (controls.active) {
    const actions = app.gameSettings?.game.actions ?? [];
    // A face button that the game does not use acts as the south button.
    const index = [name, /east|west|north/.test(name) && "south"].map((position) => actions.findIndex(({ button }) => button === position)).find((i) => i >= 0);
    // A stick is easily pushed up by accident, so that never triggers a tap action such as a hard drop.
    if (index !== undefined && !(stick && name === "up" && actions[index].tap)) controls.press(source, index);
    else if (name === "start") app.pause(true);
    else if (name === "select") runCommand(app, state.canUndo ? ":undo" : ":restart");
  } else if (app.inEndCooldown) {
    // Ignore presses that were meant for the game that has just ended.
  } else if (name === "east") {
    handleEscape(app);
  } else if (state.screen === "viewer" || (state.studio && !currentPanelName())) {
    const code = name === "south" || name === "start" ? "Space" : `Arrow${name[0].toUpperCase()}${name.slice(1)}`;
    app.playbackBar.handleKey(new KeyboardEvent("keydown", { code, shiftKey: !state.paused }));
  } else if (name === "south" && document.activeElement?.matches("a, button, input[type=checkbox]")) {
    /** @type {HTMLElement} */ (document.activeElement).click();
  } else if (name === "south" || name === "start") {
    submit();
  } else if (/left|right|up|down/.test(name)) {
    navigate(name);
  }
}
