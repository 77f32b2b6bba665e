// Routes keyboard, gamepad and pointer events to the game, the menus or the viewer.

import { byId } from "./dom.js";
import { watchGamepads } from "./gamepad.js";
import { learnLabel } from "./keymap.js";
import { goBack, isFormOpen, currentPanelName, navigate, submit } from "./overlay.js";
import { isOn, setPreference } from "./preferences.js";

/** @import {App} from "./app.js" */

/** The keys that last went down, or repeated, while a game was running. @type {Set<string>} */
const keysUsedInPlay = new Set();

/** @param {App} app */
export function addInputListeners(app) {
  addEventListener("keydown", (event) => {
    learnLabel(event);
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
  watchGamepads((source, name, stick) => gamepadButtonDown(app, source, name, stick), (source) => app.controls.release(source));

  for (const type of /** @type {const} */ (["pointerdown", "pointermove", "pointerup", "pointercancel"])) {
    app.gameCanvas.canvas.addEventListener(type, (event) => {
      if (!app.gameSettings?.game.pointer || !event.isPrimary) return;
      if (type === "pointerdown") app.gameCanvas.canvas.setPointerCapture(event.pointerId);
      app.controls.setPointer(app.gameCanvas.toStagePoint(event), (event.buttons & 1) > 0);
    });
  }
  byId("overlay").addEventListener("click", (event) => {
    const onControl = event.composedPath().some((node) => node instanceof Element && node.matches("button, label, .modes"));
    if (!onControl && currentPanelName() === "start") submit();
  });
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
  if (["Control", "Alt", "Meta"].some(isShortcutModifier)) return false;

  const index = keymap.find(code);
  const name = keymap.bindings[index]?.name ?? "";
  const isAction = index >= 0 && !name.startsWith(":");
  if (code === "Escape") {
    if (!repeat) handleEscape(app);
    return true;
  }
  // A bot that reads the keyboard takes the arrow keys. It is also sent letters, which still work as commands.
  if (state.wantsKeys && !state.paused && !state.stream?.result) {
    const isArrow = app.botConsole.press(code);
    if (isArrow) return true;
  }
  if (isAction && !repeat) controls.press(`key ${code}`, index);
  if (controls.active) keysUsedInPlay.add(code);
  else if (!repeat) keysUsedInPlay.delete(code);
  if (isAction && controls.active) return true;
  // Game keys that are still being pressed when the game ends must not dismiss the result.
  if (isAction && state.ending && (app.inEndCooldown || repeat || !/^(Arrow|Enter|Tab)/.test(code))) return true;
  // Likewise, they must not seek or resume when the studio stops the game.
  if (isAction && state.studio && (app.inEndCooldown || keysUsedInPlay.has(code))) return true;

  const target = /** @type {HTMLElement} */ (event.target);
  // In a menu, up and down move the focus past a <select> instead of changing its value.
  const navigatesMenu = code.startsWith("Arrow") && target.matches?.(":is(#home, #overlay) select");
  const typing = !navigatesMenu && target.matches?.("textarea, select, input[type=text], input[type=number]");
  if (target.closest?.("#stream") && /^(Space|Arrow|Home|End)/.test(code)) return false;
  if (!isFormOpen() && name.startsWith(":")) {
    if (!repeat || name === ":undo") runCommand(app, name, code);
    return true;
  }
  if (typing) return false;
  if (state.screen === "viewer") {
    if (code === "Space" && target.matches?.("button")) return false;
    return app.playbackBar.handleKey(event);
  }
  if (controls.active) return false;
  if (state.studio && !currentPanelName()) {
    if (code === "Space" && target.matches?.("button, summary")) return false;
    return app.playbackBar.handleKey(event);
  }
  if (code.startsWith("Arrow")) navigate(code.slice(5).toLowerCase());
  else if (event.key === "Enter" && target === document.body) submit();
  else return false;
  return true;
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
