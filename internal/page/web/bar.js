// The bar of buttons above the picture.

import { byId, el, fill, iconButton, relabel } from "./dom.js";
import { isOn, turn } from "./preferences.js";

/** @import {App} from "./app.js" */

/** Builds the bar, and returns the function that brings it up to date. @param {App} app */
export function buildBar(app) {
  const back = iconButton("back", "Back", () => app.leave());
  const title = el("h1", {});
  const undo = iconButton("undo", "Undo", () => app.send({ type: "undo" }));
  const restart = iconButton("restart", "Restart", () => app.restart());
  const save = iconButton("download", "Download replay", () => app.send({ type: "save" }));
  const mute = iconButton("sound", "Mute", () => turn("sound", !isOn("sound")));
  const pause = iconButton("pause", "Pause", () => app.pause(!app.state.paused));
  const view = iconButton("view", "View controls", () => app.camera.toggleTools());
  const code = iconButton("code", "Show or hide the code", () => app.studio.toggle());
  fill(byId("bar"), back, title, undo, restart, save, code, view, mute, pause);

  return () => {
    const { screen, paused, ending, canUndo, canSave, practice, bot, news, studio, players } = app.state;
    const playing = screen === "play" && !ending;
    const rival = screen === "play" && players?.[1] && `against ${players[1]}`;
    const named = String(players) !== "player" && players?.join(" against ");
    const tag = bot || rival || (practice && screen === "play" && "Practice") || (news?.live && (news.result ? "Ended" : "Live")) || (screen === "reel" && canSave && ["Replay", named].filter(Boolean).join(": "));
    fill(title, el("span", {}, app.state.title || app.choices?.game.title), tag && el("small", {}, tag));
    back.hidden = playing || !app.canLeave; // a stray tap must not end a game
    undo.hidden = !canUndo;
    pause.hidden = !playing;
    restart.hidden = !studio && (!playing || isOn("touch")); // too easy to brush; the pause panel has it
    code.hidden = !studio;
    view.hidden = !playing && screen !== "reel";
    save.hidden = (screen !== "reel" && !studio) || !canSave;
    relabel(mute, isOn("sound") ? "sound" : "muted", isOn("sound") ? "Mute" : "Unmute");
    relabel(pause, paused ? "play" : "pause", paused ? "Continue" : "Pause");
  };
}
