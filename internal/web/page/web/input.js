// Sends each key, gamepad button and pointer to the game, the menus or the viewer.

import { byId } from "./dom.js";
import { watchGamepads } from "./gamepad.js";
import { learnLabel } from "./keymap.js";
import { goBack, inForm, shown, steer, submit } from "./overlay.js";
import { isOn, turn } from "./preferences.js";

/** @import {App} from "./app.js" */

/** The keys that last went down, or repeated, while a game was running. @type {Set<string>} */
const playedWith = new Set();

/** @param {App} app */
export function listen(app) {
  addEventListener("keydown", (event) => {
    learnLabel(event);
    if (keyDown(app, event)) event.preventDefault();
  });
  addEventListener("keyup", (event) => {
    app.controls.release(`key ${event.code}`);
    app.camera.release(event.code);
    app.spectator.release(event.code);
    // macOS sends no key-up for a key let go while Command is down.
    if (event.code.startsWith("Meta")) app.controls.releaseAll("key ");
  });
  addEventListener("blur", () => app.lostFocus());
  document.addEventListener("visibilitychange", () => document.hidden && app.lostFocus());
  watchGamepads((holder, name, stick) => padDown(app, holder, name, stick), (holder) => app.controls.release(holder));

  for (const type of /** @type {const} */ (["pointerdown", "pointermove", "pointerup", "pointercancel"])) {
    app.screen.canvas.addEventListener(type, (event) => {
      if (!app.choices?.game.pointer || !event.isPrimary) return;
      if (type === "pointerdown") app.screen.canvas.setPointerCapture(event.pointerId);
      app.controls.point(app.screen.locate(event), (event.buttons & 1) > 0);
    });
  }
  byId("overlay").addEventListener("click", (event) => {
    const onControl = event.composedPath().some((node) => node instanceof Element && node.matches("button, label, .modes"));
    if (!onControl && shown() === "start") submit();
  });
}

/**
 * Returns whether the key was used.
 * @param {App} app
 * @param {KeyboardEvent} event
 */
function keyDown(app, event) {
  const { code, repeat } = event;
  const { keymap, controls, state } = app;
  // The browser keeps its shortcuts, unless the modifier is one of the player's keys.
  /** @param {string} modifier */
  const chord = (modifier) => event.getModifierState(modifier) && keymap.find(`${modifier}Left`) < 0 && keymap.find(`${modifier}Right`) < 0;
  if (["Control", "Alt", "Meta"].some(chord)) return false;

  const index = keymap.find(code);
  const name = keymap.bindings[index]?.name ?? "";
  const isAction = index >= 0 && !name.startsWith(":");
  if (code === "Escape") {
    if (!repeat) escape(app);
    return true;
  }
  // The arrows are then the bot's, and letters work as commands too.
  if (state.wantsKeys && !state.paused && !state.stream?.result && app.spectator.press(code)) return true;
  if (isAction && !repeat) controls.press(`key ${code}`, index);
  if (controls.active) playedWith.add(code);
  else if (!repeat) playedWith.delete(code);
  if (isAction && controls.active) return true;
  // A player who is still pressing when the game ends must not leave its result.
  if (isAction && state.ending && (app.settling || repeat || !/^(Arrow|Enter|Tab)/.test(code))) return true;
  // Nor must they scrub or play on when the studio halts.
  if (isAction && state.studio && (app.settling || playedWith.has(code))) return true;

  const target = /** @type {HTMLElement} */ (event.target);
  // In a menu, up and down go past a list, so that passing through changes nothing.
  const steers = code.startsWith("Arrow") && target.matches?.(":is(#front, #overlay) select");
  const typing = !steers && target.matches?.("textarea, select, input[type=text], input[type=number]");
  if (target.closest?.("#stream") && /^(Space|Arrow|Home|End)/.test(code)) return false;
  if (!inForm() && name.startsWith(":")) {
    if (!repeat || name === ":undo") command(app, name, code);
    return true;
  }
  if (typing) return false;
  if (state.screen === "viewer") return !(code === "Space" && target.matches?.("button")) && app.transport.key(event);
  if (controls.active) return false;
  if (state.studio && !shown()) return !(code === "Space" && target.matches?.("button, summary")) && app.transport.key(event);
  if (code.startsWith("Arrow")) steer(code.slice(5).toLowerCase());
  else if (event.key === "Enter" && target === document.body) submit();
  else return false;
  return true;
}

/** @param {App} app */
function escape(app) {
  if (shown()) goBack();
  else if (!app.state.paused || app.controls.active) app.pause(true);
  else if (app.state.screen === "viewer") app.leave();
  else if (app.state.studio) app.pause(false);
}

/**
 * @param {App} app
 * @param {string} name
 * @param {string} [key]
 */
function command(app, name, key) {
  const { screen, paused, ending } = app.state;
  if (name === ":mute") turn("sound", !isOn("sound"));
  else if (name === ":pause" && !ending) app.pause(!paused);
  else if (name === ":restart" && screen === "play") app.restart();
  else if (name === ":undo") app.send({ type: "undo" });
  else if (screen === "play" || screen === "viewer") app.camera.command(name, key);
}

/** @type {(app: App, holder: string, name: string, stick: boolean) => void} */
function padDown(app, holder, name, stick) {
  const { controls, state } = app;
  app.speaker.wake();
  if (controls.active) {
    const actions = app.choices?.game.actions ?? [];
    // A button that the game has no use for stands in for south.
    const index = [name, /east|west|north/.test(name) && "south"].map((place) => actions.findIndex(({ button }) => button === place)).find((i) => i >= 0);
    // A stick rolls past "up" too easily for that to be a tap, such as a hard drop.
    if (index !== undefined && !(stick && name === "up" && actions[index].tap)) controls.press(holder, index);
    else if (name === "start") app.pause(true);
    else if (name === "select") command(app, state.canUndo ? ":undo" : ":restart");
  } else if (app.settling) {
    // The player is still pressing for a game that has just ended.
  } else if (name === "east") {
    escape(app);
  } else if (state.screen === "viewer" || (state.studio && !shown())) {
    const code = name === "south" || name === "start" ? "Space" : `Arrow${name[0].toUpperCase()}${name.slice(1)}`;
    app.transport.key(new KeyboardEvent("keydown", { code, shiftKey: !state.paused }));
  } else if (name === "south" && document.activeElement?.matches("a, button, input[type=checkbox]")) {
    /** @type {HTMLElement} */ (document.activeElement).click();
  } else if (name === "south" || name === "start") {
    submit();
  } else if (/left|right|up|down/.test(name)) {
    steer(name);
  }
}
