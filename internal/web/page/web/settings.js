// The settings panel: switches, a game's preferences, and its keys.

import { button, el, fill, icon } from "./dom.js";
import { keyLabel, learnLabel } from "./keymap.js";
import { chooseLanguage, chosenLanguage, languages, t } from "./language.js";
import { isOn, turn } from "./preferences.js";

/** @import {App} from "./app.js" */
/** @import {Keymap} from "./keymap.js" */
/** @import {Panel} from "./overlay.js" */
/** @import {Switch} from "./preferences.js" */
/** @import {Setting} from "./protocol.js" */

/** @returns {[Switch, string][]} */
const switches = () => [
  ["sound", t("Sound")],
  ["music", t("Music")],
  ["colorBlind", t("Colour-blind safe")],
  ["reducedMotion", t("Reduce motion")],
  ["touch", t("Touch buttons")],
];

/**
 * Returns a labelled control for a setting.
 * @param {Setting} setting
 * @param {string} value
 * @param {(value: string) => void} changed
 */
export function field(setting, value, changed) {
  const named = { name: setting.name, "aria-label": setting.label };
  /** @type {(HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement)[]} */
  let inputs;
  if (setting.type === "int") {
    const range = { min: String(setting.min), max: String(setting.max), value };
    inputs = [
      el("input", { type: "range", "aria-label": t("{setting} slider", { setting: setting.label }), ...range }),
      el("input", { type: "number", required: true, ...named, ...range }),
    ];
  } else if (setting.type === "bool") {
    inputs = [el("input", { type: "checkbox", checked: value === "true", ...named })];
  } else if (setting.type === "choice") {
    inputs = [el("select", named, ...(setting.choices ?? []).map((c) => el("option", { value: c.value, selected: c.value === value }, c.label)))];
  } else {
    const plain = { value, spellcheck: false, autocapitalize: "off", ...named };
    inputs = [setting.type === "file" ? el("textarea", { rows: 4, ...plain }) : el("input", { type: "text", ...plain })];
  }
  for (const input of inputs) {
    input.oninput = () => {
      if (input instanceof HTMLInputElement && input.validity.rangeOverflow) input.value = input.max;
      if (!input.checkValidity()) return;
      for (const twin of inputs) if (twin !== input) twin.value = input.value;
      changed(setting.type === "bool" && "checked" in input ? String(input.checked) : input.value);
    };
  }
  return el("label", { className: `field ${setting.type}` },
    el("span", {}, setting.label), el("span", { className: "inputs" }, ...inputs), setting.help && el("small", {}, setting.help));
}

/** Returns the list of languages, each under its own name. */
export function languageChooser() {
  const options = [["", t("Automatic")], ...Object.entries(languages).map(([tag, { name }]) => [tag, name])];
  const list = el("select", { "aria-label": t("Language"), oninput: () => chooseLanguage(list.value) },
    ...options.map(([tag, name]) => el("option", { value: tag, selected: tag === chosenLanguage(), ...(tag && { lang: tag }) }, name)));
  return el("label", { className: "language" }, icon("globe"), list, el("small", {}, t("The translations are model-made.")));
}

/** @type {(app: App) => Panel} */
export function settingsPanel(app) {
  const { choices, keymap } = app;
  const done = () => app.refresh();
  const preferences = choices?.game.settings.filter((setting) => setting.preference) ?? [];
  /** @type {(heading: string, ...content: HTMLElement[]) => HTMLElement} */
  const section = (heading, ...content) => el("section", {}, el("h3", {}, heading), ...content);
  return {
    name: choices ? "settings wide" : "settings",
    title: t("Settings"),
    submit: done,
    back: done,
    again: () => settingsPanel(app),
    content: [
      el("div", { className: "scroll" },
        el("div", {},
          section(t("Language"), languageChooser()),
          section(t("Sound and picture"), ...switches().map(([name, label]) =>
            field({ name, label, help: "", type: "bool", default: "", preference: true }, String(isOn(name)), (on) => turn(name, on === "true")))),
          choices && preferences.length > 0 && section(t("From the next game"),
            ...preferences.map((setting) => field(setting, choices.get(setting), (value) => choices.set(setting, value))))),
        choices && section(t("Keys"), keyTable(keymap))),
      el("button", { type: "submit", className: "primary" }, t("Done")),
    ],
  };
}

/** @param {Keymap} keymap */
function keyTable(keymap) {
  const table = el("div", { className: "keys" });
  const PLACES = [0, 1];

  /** @param {number} focus The index of the button to leave the focus on. */
  function build(focus) {
    fill(table,
      ...keymap.bindings.flatMap((binding, row) => [
        el("span", { className: binding.keys.length ? "" : "fault" }, binding.label, !binding.keys.length && ` ${t("(no key)")}`),
        ...PLACES.map((place) => {
          const key = binding.keys[place];
          const cell = button(key ? keyLabel(key) : "–", () => capture(cell, (code) => {
            if (code !== null) keymap.bind(binding, place, code);
            build(row * PLACES.length + place);
          }));
          cell.setAttribute("aria-label", t("{action}, key {place}: {key}", { action: binding.label, place: place + 1, key: key ? keyLabel(key) : t("none") }));
          return cell;
        }),
      ]),
      el("small", {}, t("Pick a key to change it. Delete clears it, and Esc always pauses.")),
      button(t("Reset keys"), () => {
        keymap.reset();
        build(keymap.bindings.length * PLACES.length);
      }, "reset"));
    table.querySelectorAll("button")[focus]?.focus();
  }
  build(-1);
  return table;
}

/**
 * Waits for the next key on a button.
 * @param {HTMLButtonElement} cell
 * @param {(code: string | null) => void} done Gets "" to clear, and null to leave as it is.
 */
function capture(cell, done) {
  const label = cell.textContent;
  cell.textContent = t("Press a key");
  cell.focus();
  cell.onblur = () => {
    cell.textContent = label;
    cell.onkeydown = cell.onblur = null;
  };
  cell.onkeydown = (event) => {
    event.preventDefault();
    event.stopPropagation();
    if (event.repeat) return;
    learnLabel(event);
    cell.onblur = null;
    if (event.code === "Escape") done(null);
    else done(event.code === "Delete" ? "" : event.code);
  };
}
