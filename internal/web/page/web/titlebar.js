// The title bar above the canvas, and its buttons.

import { contestMatch } from "./contestmatch.js";
import { byId, el, setChildren, iconButton, updateIconButton } from "./dom.js";
import { t } from "./language.js";
import { isOn, setPreference } from "./preferences.js";

/** @import {App} from "./app.js" */
/** @import {State} from "./protocol.js" */

/** Returns "a against b". @param {string[]} names At least one. */
export const joinPlayers = (names) => names.reduce((first, second) => t("{first} against {second}", { first, second }));

/** Returns the text after the title: who is playing, or what is being watched. @param {State} state */
function subtitleOf({ screen, botsOnly, players = [], own = [], practice, stream, canSave }) {
  if (screen === "play" && (botsOnly || own.length !== 1) && players.length) return joinPlayers(players);
  if (screen === "play" && players[1]) return t("against {name}", { name: players.filter((_, seat) => seat !== own[0]).join(", ") });
  if (screen === "play") return practice && t("Practice");
  if (stream?.live && !stream.waiting) return stream.result || stream.closed ? t("Ended") : t("Live");
  if (screen !== "viewer" || !canSave) return "";
  if (!players.length || String(players) === "player") return t("Replay");
  const names = players.map((name) => (name === "player" ? t("player") : name));
  return t("Replay: {players}", { players: joinPlayers(names) });
}

/** Says whose each seat is, as MLGame's games number them. @param {string[]} players */
const seatLabels = (players) => players.map((name, i) => el("small", { className: "seat", title: name },
  players.length > 1 && el("b", {}, `${i + 1}P `), el("bdi", {}, name)));

/** Builds the bar, and returns the function that updates it. @param {App} app */
export function buildTitleBar(app) {
  const back = iconButton("back", () => (contestMatch && !frameElement ? t("Back to the report") : t("Back")), () => app.leave());
  const title = el("h1", {});
  const undo = iconButton("undo", () => t("Undo"), () => app.send({ type: "undo" }));
  const restart = iconButton("restart", () => t("Restart"), () => app.restart());
  const save = iconButton("download", () => t("Download replay"), () => app.send({ type: "save" }));
  const mute = iconButton("sound", () => t("Mute"), () => setPreference("sound", !isOn("sound")));
  const pause = iconButton("pause", () => t("Pause"), () => app.pause(!app.state.paused));
  const view = iconButton("view", () => t("View controls"), () => app.camera.toggleToolbar());
  const code = iconButton("code", () => t("Show or hide the code"), () => app.studio.toggle());
  setChildren(byId("title-bar"), back, title, undo, restart, save, code, view, mute, pause);

  return () => {
    const { screen, paused, ending, canUndo, canSave, studio, stream, room, players = [] } = app.state;
    const playing = screen === "play" && !ending;
    const watching = room && !app.hasSeat;
    const seats = stream || contestMatch ? seatLabels(players) : [];
    const subtitle = !contestMatch && subtitleOf(app.state);
    setChildren(title, el("span", {}, app.title), subtitle && el("small", {}, subtitle), ...seats);
    // A stray tap must not end a game. The studio has no Quit, so it has the arrow while it is paused.
    const canLeaveGame = room ? watching : app.canLeaveProject || (studio && paused);
    back.hidden = (playing && !canLeaveGame) || !app.canLeave;
    undo.hidden = !canUndo;
    pause.hidden = !playing || Boolean(watching);
    restart.hidden = !studio && (!playing || Boolean(room) || isOn("touch")); // too easy to touch by accident; the pause panel has it too
    code.hidden = !studio && (!app.workspace.project || screen === "viewer");
    view.hidden = !playing && screen !== "viewer";
    save.hidden = (screen !== "viewer" && !studio) || !canSave;
    updateIconButton(mute, isOn("sound") ? "sound" : "muted", () => (isOn("sound") ? t("Mute") : t("Unmute")));
    updateIconButton(pause, paused ? "play" : "pause", () => (paused ? t("Continue") : t("Pause")));
  };
}
