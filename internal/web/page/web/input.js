// Routes keyboard, gamepad and pointer events to the game, the menus or the viewer.

import { addClickListeners } from "./clicks.js";
import { watchGamepads } from "./gamepad.js";
import { addHandoverNotices } from "./handover.js";
import { learnLabel } from "./keymap.js";
import { t } from "./language.js";
import { goBack, isFormOpen, currentPanelName, navigate, submit } from "./overlay.js";
import { menuButton, padBinding } from "./padmap.js";
import { addPointerListeners } from "./pointer.js";
import { isOn, setPreference } from "./preferences.js";
import { showTouchControls } from "./touch.js";
import { turnedAction } from "./turn.js";

/** @import {App} from "./app.js" */
/** @import {Binding} from "./bindings.js" */
/** @import {Pad} from "./gamepad.js" */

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
    press: (pad, code) => gamepadButtonDown(app, pad, code),
    release: (pad, code) => app.controls.release(padSource(pad, code)),
    change: (pads) => app.seats.devices.setPads(pads),
    unknownLayout: () => app.toast(t("This gamepad's layout is unknown. You can set its buttons in Settings."), true),
  });
  addHandoverNotices(app);
  app.addEventListener("render", () => showTouchControls(app.seats.mode));
  app.onMessage("stage", ({ stage }) => {
    const actions = app.gameSettings?.game.actions ?? [];
    app.controls.mapActions((action) => (stage.scene.turned ? turnedAction(actions, action) : action));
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
  const { controls, state } = app;
  const { keymap, people, keyboardOwner } = app.seats.devices.current;
  // Leave keyboard shortcuts to the browser, unless the modifier key itself is bound.
  /** @param {string} modifier */
  const isShortcutModifier = (modifier) => event.getModifierState(modifier) && !keymap.find(`${modifier}Left`) && !keymap.find(`${modifier}Right`);
  const typesWithAltGr = controls.active && app.gameSettings?.game.events && event.getModifierState("AltGraph");
  if (["Control", "Alt", "Meta"].some(isShortcutModifier) && !typesWithAltGr) return false;

  const binding = keymap.find(code);
  const name = binding?.name ?? "";
  const isAction = binding?.action !== undefined;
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
  // Every seat has the same key names, so among several people a physical key stands only for its action.
  const gameEvent = people === 1 ? eventForGame(app, event, binding) : undefined;
  if ((isAction || gameEvent) && !repeat) controls.press(`key ${code}`, binding?.action ?? -1, binding?.person ?? keyboardOwner, gameEvent);
  if (controls.active) keysUsedInPlay.add(code);
  else if (!repeat) keysUsedInPlay.delete(code);
  if ((isAction || gameEvent?.char) && controls.active) return true;
  // Game keys that are still being pressed when the game ends must not dismiss the result.
  if (isAction && state.ending && state.screen === "play" && (app.inEndCooldown || repeat || !/^(Arrow|Enter|Tab)/.test(code))) return true;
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
 * @param {Binding} [binding] The key's.
 */
function eventForGame(app, { code, key }, binding) {
  const game = app.gameSettings?.game;
  if (!game?.events || !app.controls.active || (binding && !game.actions[binding.action ?? -1]?.keys.includes(code))) return undefined;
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
  const { screen, paused, ending, people = 0 } = app.state;
  if (name === ":mute") setPreference("sound", !isOn("sound"));
  else if (name === ":pause" && !ending) app.pause(!paused);
  else if (name === ":restart" && screen === "play" && (paused || people < 2)) app.restart(); // one slip must not end a match for all
  else if (name === ":undo") app.send({ type: "undo" });
  else if (screen === "play" || screen === "viewer") app.camera.command(name, key);
}

/** @type {(pad: Pad, code: string) => string} */
const padSource = (pad, code) => `pad ${pad.index} ${code}`;

/** @type {(app: App, pad: Pad, code: string) => void} */
function gamepadButtonDown(app, pad, code) {
  const { controls, state } = app;
  const { devices } = app.seats;
  const actions = app.gameSettings?.game.actions ?? [];
  const binding = padBinding(devices.padmap(pad), actions, pad, code);
  const person = devices.ownerOf(pad);
  app.audio.unlock();
  if (!controls.active) {
    devices.dispatchEvent(new CustomEvent("press", { detail: person }));
    workMenu(app, menuButton(binding, actions, pad, code));
  } else if (binding?.name === ":pause") {
    app.pause(true);
  } else if (binding && person >= 0) {
    if (binding.action === undefined) runCommand(app, state.canUndo ? ":undo" : ":restart");
    else controls.press(padSource(pad, code), binding.action, person);
  }
}

/**
 * Works a menu or the viewer with a gamepad.
 * @param {App} app
 * @param {string} name The button's place, or "start", or empty.
 */
function workMenu(app, name) {
  const { state } = app;
  // Presses just after the end were meant for the game.
  if (!name || app.inEndCooldown) return;
  if (name === "east") {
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
