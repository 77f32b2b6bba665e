// The lobby, where a room's players gather before a match.

import { button, el } from "../dom.js";
import { hostText } from "../hosttext.js";
import { t } from "../language.js";
import { legend } from "../legend.js";
import { mainButton } from "../overlay.js";
import { isOn, modeOf } from "../preferences.js";
import { seatList } from "./seatlist.js";

/** @import {App} from "../app.js" */
/** @import {Panel} from "../overlay.js" */
/** @import {Invitation, RoomState} from "../protocol.js" */

/** As the host counts it. */
const MAX_NAME_LENGTH = 16;

/** @type {(app: App, room: RoomState) => Panel} */
export function lobbyPanel(app, room) {
  const leave = () => app.room.leave();
  if (room.notice) {
    return { name: "lobby", title: t("Room"), content: [el("p", { className: "about" }, hostText(room.notice)), button(t("Leave"), leave)] };
  }
  const game = app.gameSettings?.game;
  const mode = game && modeOf(game)?.choices?.find(({ value }) => value === app.state.mode);
  const seated = app.room.ownSeats.length;
  return {
    name: "lobby",
    title: [game?.title, mode?.label].filter(Boolean).join(" · "),
    submit: () => app.room.setReady(!app.room.isReady),
    back: room.host ? leave : undefined,
    rebuild: () => lobbyPanel(app, app.state.room ?? room),
    content: [
      el("div", { className: "scroll" },
        room.host && room.invitation && invitationCard(room.invitation),
        el("div", {},
          seatList(app, { withButtons: true }),
          app.room.live(el("small", {}), (count, { watchers }) => {
            count.textContent = watchers ? t("Watching: {count}", { count: watchers }) : "";
          }),
          seated === 1 && nameField(app),
          !room.host && el("p", { className: "about" }, mode?.help ?? game?.summary),
          seated > (isOn("touch") ? 1 : 0) && legend(app),
          seated === 0 && el("p", { className: "about" }, t("You are watching. The match starts when its players are ready.")),
          el("p", { className: "error", role: "alert" }))),
      seated > 0 && app.room.live(mainButton(""), (ready) => {
        ready.textContent = app.room.isReady ? t("Wait, not yet") : t("I'm ready");
      }),
      el("div", { className: "row" },
        button(t("Settings"), () => app.showSettings()),
        button(room.host ? t("Change game") : t("Leave"), leave),
        room.host && button(t("Close room"), () => app.send({ type: "leaveRoom" }), "discards")),
    ],
  };
}

/** @param {Invitation} invitation */
function invitationCard({ link, qr, others = [] }) {
  /** @param {string} value */
  const linkField = (value) => {
    const field = el("input", { type: "text", readOnly: true, value, "aria-label": t("The room's link"), onfocus: () => field.select() });
    return field;
  };
  return el("div", { className: "invitation" },
    qr && el("img", { src: `data:image/png;base64,${qr}`, alt: t("The link as a QR code") }),
    el("p", { className: "about" }, t("Scan the code or open the link on the same network. Once the seats are taken, others watch.")),
    linkField(link),
    others.length > 0 && el("details", {}, el("summary", {}, t("Links for other networks")), ...others.map(linkField)));
}

/** @param {App} app */
function nameField(app) {
  const input = el("input", {
    type: "text", value: app.room.name, maxLength: MAX_NAME_LENGTH, spellcheck: false, autocomplete: "off",
    oninput: () => {
      app.room.name = input.value;
    },
  });
  return el("label", { className: "field" }, el("span", {}, t("Your name")), el("span", { className: "inputs" }, input));
}
