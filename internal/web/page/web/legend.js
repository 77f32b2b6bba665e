// The list of a game's keys on its start screen, and in a lobby.

import { el } from "./dom.js";
import { keyLabel } from "./keymap.js";
import { t } from "./language.js";
import { buttonLabel } from "./padmap.js";

/** @import {App} from "./app.js" */
/** @import {Binding} from "./bindings.js" */
/** @import {Pad} from "./gamepad.js" */

/** @param {Pad} pad */
export const padName = (pad) => t("Gamepad {number}", { number: pad.index + 1 });

/** @param {string} label */
const cap = (label) => el("kbd", {}, label);

/** Returns the controls of the mode, with a column for each person if there are several. @param {App} app */
export function legend(app) {
  const { devices } = app.seats;
  const { people, keymap } = devices.current;
  const commands = keymap.list.filter(({ name }) => name === ":pause" || (name === ":restart" && people === 1 && !app.state.room));
  if (people === 1) return keyList([...devices.keysOf(0), ...commands]);
  return el("div", { className: "legends" }, peopleTable(app), keyList(commands));
}

/** @param {Binding[]} bindings */
function keyList(bindings) {
  return el("ul", { className: "legend" }, ...bindings.filter(({ keys, spare }) => keys.length && !spare)
    .map(({ label, keys }) => el("li", {}, el("span", {}, label), ...keys.map(keyLabel).map(cap))));
}

/** Returns a table of each person's keys, or of their gamepad's buttons. @param {App} app */
function peopleTable({ seats }) {
  const { devices } = seats;
  const columns = devices.current.pads.map((pad, person) => (pad ? devices.padmap(pad).list : devices.keysOf(person))
    .filter(({ action, spare }) => action !== undefined && !spare)
    .map(({ label, keys }) => ({ label, caps: pad ? keys.slice(0, 1).map((code) => buttonLabel(pad, code)) : keys.map(keyLabel) })));
  return el("table", { "aria-label": t("Keys") },
    el("tr", {}, el("td", {}), ...columns.map((_, person) => el("th", { scope: "col" }, seats.nameOf(person)))),
    ...columns[0].map(({ label }, row) => el("tr", {}, el("th", { scope: "row" }, label), ...columns.map((column) => {
      const { caps } = column[row];
      return caps.length ? el("td", {}, ...caps.map(cap)) : el("td", { className: "fault" }, t("(no key)"));
    }))));
}

/** Returns one line that says what each person plays with. @param {App} app */
export function keysSummary({ seats }) {
  return seats.devices.current.pads.map((pad, person) => {
    const keys = seats.devices.keysOf(person).filter(({ keys }) => keys.length).map(({ label, keys: [key] }) => (label === keyLabel(key) ? label : `${keyLabel(key)} (${label})`));
    return `${seats.nameOf(person)}: ${pad ? padName(pad) : keys.join(" ")}`;
  }).join(" · ");
}
