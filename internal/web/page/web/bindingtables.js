// The tables in Settings that rebind keys and gamepad buttons.

import { button, el, setChildren } from "./dom.js";
import { interceptPresses } from "./gamepad.js";
import { keyLabel, learnLabel } from "./keymap.js";
import { t } from "./language.js";
import { buttonLabel, layoutOf } from "./padmap.js";

/** @import {App} from "./app.js" */
/** @import {Binding, Bindings} from "./bindings.js" */
/** @import {Pad} from "./gamepad.js" */

/** Receives a code, or "" to clear the slot, or null to cancel. @typedef {(code: string | null) => void} Captured */

/**
 * One place in a table that holds a key.
 * @typedef {object} Slot
 * @property {Binding} binding
 * @property {number} index Into the binding's keys.
 * @property {(key: string) => string} describe Returns its accessible name.
 */

/**
 * @typedef {object} TableSpec
 * @property {Bindings} bindings
 * @property {string[]} headings One for each column. They may all be empty.
 * @property {() => Slot[][]} rows
 * @property {(code: string) => string} label
 * @property {(cell: HTMLButtonElement, present: string | undefined, done: Captured) => void} capture
 * @property {string} unbound What follows the name of an action that nothing works.
 * @property {string} help
 * @property {string} reset
 */

/** A gamepad has no button to spare for cancelling, so the wait for one ends by itself. */
const BUTTON_WAIT_MS = 5000;

/** @param {Bindings} bindings */
const listed = (bindings) => bindings.list.filter(({ spare, keys }) => !spare || keys.length);

/** Returns the keys in use: two for each action, or at a shared keyboard one for each action and person. @param {App} app */
export function keyTable({ seats }) {
  const container = el("div", {});
  /** @type {Bindings | undefined} */
  let shown;

  function build() {
    const { keymap, people, keyboardOwner } = seats.devices.current;
    if (keymap === shown) return;
    shown = keymap;
    const shared = keyboardOwner === undefined;
    /** @type {(binding: Binding, index: number) => Slot} */
    const slot = (binding, index) => {
      const action = binding.person === undefined ? binding.label : `${seats.nameOf(binding.person)}: ${binding.label}`;
      return { binding, index, describe: (key) => t("{action}, key {place}: {key}", { action, place: index + 1, key }) };
    };
    /** @param {Binding} first */
    const everyone = (first) => (first.action === undefined ? [first] : keymap.list.filter(({ action }) => action === first.action));
    setChildren(container, bindingTable({
      bindings: keymap,
      headings: shared ? Array.from({ length: people }, (_, person) => seats.nameOf(person)) : ["", ""],
      rows: () => listed(keymap).filter(({ person }) => !person)
        .map((binding) => (shared ? everyone(binding).map((each) => slot(each, 0)) : [slot(binding, 0), slot(binding, 1)])),
      label: keyLabel,
      capture: (cell, _, done) => captureKey(cell, done),
      unbound: t("(no key)"),
      help: [t("Pick a key to change it. Delete clears it, and Esc always pauses."), keymap.find("Escape") && t("This game uses Esc. To pause, press Shift+Esc.")].filter(Boolean).join(" "),
      reset: t("Reset keys"),
    }));
  }
  build();
  seats.devices.whileShown(container, "change", build);
  return container;
}

/** Returns a table for each layout of gamepad that is connected. @param {App} app */
export function padTables({ seats: { devices } }) {
  const container = el("div", { className: "pads" });

  function build() {
    const layouts = [...new Map(devices.connected.map((pad) => [layoutOf(pad), pad])).values()];
    setChildren(container, !layouts.length && el("small", {}, t("Press a button on a gamepad to set it up.")),
      ...layouts.flatMap((pad) => [!pad.standard && el("small", {}, pad.id), padTable(devices.padmap(pad), pad)]));
  }
  build();
  devices.whileShown(container, "change", build);
  return container;
}

/** @type {(bindings: Bindings, pad: Pad) => HTMLElement} */
function padTable(bindings, pad) {
  const headings = ["", "", ""];
  return bindingTable({
    bindings,
    headings,
    rows: () => listed(bindings).map((binding) => headings.map((_, index) =>
      ({ binding, index, describe: (key) => t("{action}, button {place}: {key}", { action: binding.label, place: index + 1, key }) }))),
    label: (code) => buttonLabel(pad, code),
    capture: (cell, present, done) => captureButton(cell, pad, (code) => done(code === present ? "" : code)),
    unbound: t("(no button)"),
    help: t("Pick a button to change it. Pressing the same one again clears it."),
    reset: t("Reset buttons"),
  });
}

/** @param {TableSpec} spec */
function bindingTable({ bindings, headings, rows, label, capture, unbound, help, reset }) {
  const table = el("div", { className: "keys" });
  table.style.setProperty("--columns", String(headings.length));

  /** Makes a change, and leaves the focus where it was. @type {(control: HTMLButtonElement, change: () => void) => void} */
  function apply(control, change) {
    const position = [...table.querySelectorAll("button")].indexOf(control);
    change();
    build();
    table.querySelectorAll("button")[position]?.focus();
  }

  /** @param {Slot} slot */
  function cellOf({ binding, index, describe }) {
    const code = binding.keys[index];
    const cell = button(code ? label(code) : "–", () => capture(cell, code, (chosen) => apply(cell, () => chosen === null || bindings.bind(binding, index, chosen))));
    cell.setAttribute("aria-label", describe(code ? label(code) : t("none")));
    return cell;
  }

  function build() {
    const resetButton = button(reset, () => apply(resetButton, () => bindings.reset()), "reset");
    setChildren(table,
      ...(headings.some(Boolean) ? ["", ...headings].map((heading) => el("b", {}, heading)) : []),
      ...rows().flatMap((slots) => {
        const lacking = slots.some(({ binding }) => !binding.keys.length);
        return [el("span", { className: lacking ? "fault" : "" }, slots[0].binding.label, lacking && ` ${unbound}`), ...slots.map(cellOf)];
      }),
      el("small", {}, help), resetButton);
  }
  build();
  return table;
}

/**
 * Shows a prompt on a cell, and passes it the keyboard until it loses the focus. Returns a function that ends this.
 * @type {(cell: HTMLButtonElement, prompt: string, onKey: (event: KeyboardEvent) => void, onEnd?: () => void) => () => void}
 */
function promptOn(cell, prompt, onKey, onEnd) {
  const { textContent, onclick } = cell;
  const end = () => {
    Object.assign(cell, { textContent, onclick, onkeydown: null, onblur: null });
    onEnd?.();
  };
  cell.focus();
  Object.assign(cell, { textContent: prompt, onclick: null, onblur: end });
  cell.onkeydown = (event) => {
    event.preventDefault();
    event.stopPropagation();
    if (!event.repeat) onKey(event);
  };
  return end;
}

/** @type {(cell: HTMLButtonElement, done: Captured) => void} */
function captureKey(cell, done) {
  const end = promptOn(cell, t("Press a key"), (event) => {
    learnLabel(event);
    end();
    if (event.code === "Escape") done(null);
    else done(event.code === "Delete" ? "" : event.code);
  });
}

/** Waits for a press on any pad with the layout of `pad`. @type {(cell: HTMLButtonElement, pad: Pad, done: Captured) => void} */
function captureButton(cell, pad, done) {
  /** @type {Captured} */
  const finish = (code) => {
    end();
    done(code);
  };
  const timer = setTimeout(() => end(), BUTTON_WAIT_MS);
  const end = promptOn(cell, t("Press a button"), ({ code }) => finish(code === "Delete" ? "" : null), () => {
    clearTimeout(timer);
    interceptPresses(null);
  });
  interceptPresses((pressed, code) => {
    const takes = cell.isConnected && layoutOf(pressed) === layoutOf(pad);
    if (takes) finish(code);
    return takes;
  });
}
