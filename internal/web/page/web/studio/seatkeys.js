// The panel's line that says which keys each player of a script has, when several people play at this page.

import { el, setChildren } from "../dom.js";
import { keyLabel } from "../keymap.js";
import { padName } from "../legend.js";

/** @import {App} from "../app.js" */

/** Players and keys have the names that the script knows them by, so those are not translated. @param {App} app */
export function seatKeys(app) {
  const line = el("p", { className: "seat-keys", hidden: true });
  let shown = "";
  const render = () => {
    const { devices } = app.seats;
    const { studio, own } = app.state;
    const seats = (studio && own && own.length > 1 ? own : []).map((seat, person) => {
      const pad = devices.current.pads[person];
      const keys = pad ? [] : devices.keysOf(person).filter(({ keys, spare }) => keys.length && !spare);
      return { seat, pad: pad && padName(pad), keys: keys.map(({ name, keys: [key] }) => [keyLabel(key), name.replace(/^\d+\//, "")]) };
    });
    if (JSON.stringify(seats) === shown) return;
    shown = JSON.stringify(seats);
    line.hidden = !seats.length;
    setChildren(line, ...seats.map(({ seat, pad, keys }) =>
      el("span", {}, el("b", {}, `player ${seat}`), pad, ...keys.map(([cap, name]) => el("span", {}, el("kbd", {}, cap), name)))));
  };
  app.addEventListener("render", render);
  // The app makes its seats after the studio.
  app.addEventListener("render", () => app.seats.devices.addEventListener("change", render), { once: true });
  return line;
}
