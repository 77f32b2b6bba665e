// The bar of buttons above the picture.

import { byId, el, fill, iconButton, relabel } from "./dom.js";
import { t } from "./language.js";
import { isOn, turn } from "./preferences.js";

/** @import {App} from "./app.js" */
/** @import {State} from "./protocol.js" */

/** Returns what follows the title: who plays, or what is being watched. @param {State} state */
function tagOf({ screen, bot, players, practice, stream, canSave }) {
  if (bot) return bot;
  if (screen === "play" && players?.[1]) return t("against {name}", { name: players[1] });
  if (screen === "play") return practice && t("Practice");
  if (stream?.live) return stream.result ? t("Ended") : t("Live");
  if (screen !== "viewer" || !canSave) return "";
  if (!players?.length || String(players) === "player") return t("Replay");
  const names = players.map((name) => (name === "player" ? t("player") : name));
  return t("Replay: {players}", { players: names.reduce((first, second) => t("{first} against {second}", { first, second })) });
}

/** Builds the bar, and returns the function that brings it up to date. @param {App} app */
export function buildBar(app) {
  const back = iconButton("back", () => t("Back"), () => app.leave());
  const title = el("h1", {});
  const undo = iconButton("undo", () => t("Undo"), () => app.send({ type: "undo" }));
  const restart = iconButton("restart", () => t("Restart"), () => app.restart());
  const save = iconButton("download", () => t("Download replay"), () => app.send({ type: "save" }));
  const mute = iconButton("sound", () => t("Mute"), () => turn("sound", !isOn("sound")));
  const pause = iconButton("pause", () => t("Pause"), () => app.pause(!app.state.paused));
  const view = iconButton("view", () => t("View controls"), () => app.camera.toggleTools());
  const code = iconButton("code", () => t("Show or hide the code"), () => app.studio.toggle());
  fill(byId("bar"), back, title, undo, restart, save, code, view, mute, pause);

  return () => {
    const { screen, paused, ending, canUndo, canSave, studio } = app.state;
    const playing = screen === "play" && !ending;
    const tag = tagOf(app.state);
    fill(title, el("span", {}, app.state.title || app.choices?.game.title), tag && el("small", {}, tag));
    back.hidden = playing || !app.canLeave; // a stray tap must not end a game
    undo.hidden = !canUndo;
    pause.hidden = !playing;
    restart.hidden = !studio && (!playing || isOn("touch")); // too easy to brush; the pause panel has it
    code.hidden = !studio;
    view.hidden = !playing && screen !== "viewer";
    save.hidden = (screen !== "viewer" && !studio) || !canSave;
    relabel(mute, isOn("sound") ? "sound" : "muted", () => (isOn("sound") ? t("Mute") : t("Unmute")));
    relabel(pause, paused ? "play" : "pause", () => (paused ? t("Continue") : t("Pause")));
  };
}
