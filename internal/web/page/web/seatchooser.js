// The start screen's choice of who takes each seat, and with which gamepad.

import { el, setChildren } from "./dom.js";
import { t } from "./language.js";
import { padName } from "./legend.js";
import { preserveFocus } from "./overlay.js";
import { isOn } from "./preferences.js";

/** @import {App} from "./app.js" */
/** @import {Occupant} from "./seats.js" */

/** @param {number} seat */
export const seatName = (seat) => t("Player {number}", { number: seat + 1 });

/** @type {(app: App, onChange: () => void) => HTMLElement} */
export function seatChooser(app, onChange) {
  const { seats } = app;
  const { devices } = seats;
  const element = el("div", { className: "seats", role: "group", "aria-label": t("Players") });

  function changed() {
    const focused = element.contains(document.activeElement) && document.activeElement?.getAttribute("aria-label");
    build();
    [...element.querySelectorAll("select")].find((list) => list.getAttribute("aria-label") === focused)?.focus();
    preserveFocus(onChange);
  }

  /** @type {(name: string, options: [value: string, label: string][], chosen: string, choose: (value: string) => void) => HTMLElement} */
  function list(name, options, chosen, choose) {
    const select = el("select", { "aria-label": name }, ...options.map(([value, label]) => el("option", { value, selected: value === chosen }, label)));
    select.oninput = () => {
      choose(select.value);
      changed();
    };
    return select;
  }

  /** @type {(occupant: Occupant, seat: number) => HTMLElement[]} */
  function occupantControls({ id, label, help = "", choice }, seat) {
    if (!choice) return [el("span", { className: "fixed" }, label), el("small", {}, t("Set by --bot"))];
    return [
      list(seatName(seat), seats.candidates.map(({ id, kind, label }) => [id, kind === "bot" ? t("Bot: {name}", { name: label }) : label]), id, (id) => seats.choose(seat, id)),
      el("small", { className: "detail" }, help),
    ];
  }

  /** Says what one of several people plays with, and offers a choice if there are pads. @param {number} person */
  function deviceControl(person) {
    const { people, pads } = devices.current;
    if (people === 1 || person < 0) return null;
    const otherwise = person === 0 && isOn("touch") ? t("Touch or keyboard") : t("Keyboard");
    if (!devices.connected.length) return el("small", { className: "detail" }, otherwise);
    return list(t("{name} plays with", { name: seats.nameOf(person) }),
      [["", otherwise], ...devices.connected.map((pad) => /** @type {[string, string]} */ ([String(pad.index), padName(pad)]))],
      String(pads[person]?.index ?? ""), (index) => devices.give(person, devices.connected.find((pad) => String(pad.index) === index)));
  }

  function build() {
    setChildren(element,
      ...seats.occupants.map((occupant, seat) =>
        el("div", { className: "seat" }, el("b", {}, seatName(seat)), ...occupantControls(occupant, seat), deviceControl(seats.own.indexOf(seat)))),
      ...notes(app));
  }

  build();
  devices.whileShown(element, "change", changed);
  // A press on a pad lights its owner's name, so that people can tell whose is whose.
  devices.whileShown(element, "press", (person) => {
    if (seats.own.length > 1) element.children[seats.own[Number(person)]]?.firstElementChild?.animate({ color: ["var(--gold)", "var(--cyan)"] }, 900);
  });
  return element;
}

/** Returns what people should know about the chosen seats. @param {App} app */
function notes({ seats, arcade }) {
  const { people, pads } = seats.devices.current;
  const needsKeyboard = pads.slice(1).some((pad) => !pad);
  const canInvite = !("site" in document.body.dataset) && !arcade.rooms && seats.occupants.filter(({ choice }) => choice).length > 1;
  /** @type {(className: string, text: string) => HTMLElement} */
  const note = (className, text) => el("small", { className }, text);
  return [
    needsKeyboard && isOn("touch") && note("note", t("The touch buttons are for {name} only. Everyone else here needs a keyboard or a gamepad.", { name: seats.nameOf(0) })),
    people > 1 && !seats.devices.connected.length && !isOn("touch") && note("note detail", t("To use a gamepad, press one of its buttons.")),
    canInvite && note("note detail", t("With --lan, others can join from their own devices.")),
  ];
}
