// The settings panel: on/off options, a game's preferences, and its keys.

import { button, el, setChildren, icon } from "./dom.js";
import { keyLabel, learnLabel } from "./keymap.js";
import { chooseLanguage, chosenLanguage, languages, t } from "./language.js";
import { isOn, setPreference } from "./preferences.js";

/** @import {App} from "./app.js" */
/** @import {Keymap} from "./keymap.js" */
/** @import {Panel} from "./overlay.js" */
/** @import {Preference} from "./preferences.js" */
/** @import {Setting} from "./protocol.js" */

/** @returns {[Preference, string][]} */
const preferenceLabels = () => [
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
 * @param {(value: string) => void} onChange
 */
export function field(setting, value, onChange) {
  const naming = { name: setting.name, "aria-label": setting.label };
  /** @type {(HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement)[]} */
  let inputs;
  if (setting.type === "int") {
    const range = { min: String(setting.min), max: String(setting.max), value };
    inputs = [
      el("input", { type: "range", "aria-label": t("{setting} slider", { setting: setting.label }), ...range }),
      el("input", { type: "number", required: true, ...naming, ...range }),
    ];
  } else if (setting.type === "bool") {
    inputs = [el("input", { type: "checkbox", checked: value === "true", ...naming })];
  } else if (setting.type === "choice") {
    inputs = [el("select", naming, ...(setting.choices ?? []).map((c) => el("option", { value: c.value, selected: c.value === value }, c.label)))];
  } else {
    const textProperties = { value, spellcheck: false, autocapitalize: "off", ...naming };
    inputs = [setting.type === "file" ? el("textarea", { rows: 4, ...textProperties }) : el("input", { type: "text", ...textProperties })];
  }
  for (const input of inputs) {
    input.oninput = () => {
      if (input instanceof HTMLInputElement && input.validity.rangeOverflow) input.value = input.max;
      if (!input.checkValidity()) return;
      for (const other of inputs) if (other !== input) other.value = input.value;
      onChange(setting.type === "bool" && "checked" in input ? String(input.checked) : input.value);
    };
  }
  return el("label", { className: `field ${setting.type}` },
    el("span", {}, setting.label), el("span", { className: "inputs" }, ...inputs), setting.help && el("small", {}, setting.help));
}

/** Returns the language selector, which shows each language's native name. */
export function languageChooser() {
  const options = [["", t("Automatic")], ...Object.entries(languages).map(([tag, { name }]) => [tag, name])];
  const list = el("select", { "aria-label": t("Language"), oninput: () => chooseLanguage(list.value) },
    ...options.map(([tag, name]) => el("option", { value: tag, selected: tag === chosenLanguage(), ...(tag && { lang: tag }) }, name)));
  return el("label", { className: "language" }, icon("globe"), list, el("small", {}, t("The translations are model-made.")));
}

/** @type {(app: App) => Panel} */
export function settingsPanel(app) {
  const { gameSettings, keymap } = app;
  const done = () => app.refresh();
  const preferences = gameSettings?.game.settings.filter((setting) => setting.preference) ?? [];
  /** @type {(heading: string, ...content: HTMLElement[]) => HTMLElement} */
  const section = (heading, ...content) => el("section", {}, el("h3", {}, heading), ...content);
  return {
    name: gameSettings ? "settings wide" : "settings",
    title: t("Settings"),
    submit: done,
    back: done,
    rebuild: () => settingsPanel(app),
    content: [
      el("div", { className: "scroll" },
        el("div", {},
          section(t("Language"), languageChooser()),
          section(t("Sound and picture"), ...preferenceLabels().map(([name, label]) =>
            field({ name, label, help: "", type: "bool", default: "", preference: true }, String(isOn(name)), (on) => setPreference(name, on === "true")))),
          gameSettings && preferences.length > 0 && section(t("From the next game"),
            ...preferences.map((setting) => field(setting, gameSettings.get(setting), (value) => gameSettings.set(setting, value))))),
        gameSettings && section(t("Keys"), keyTable(keymap))),
      el("button", { type: "submit", className: "primary" }, t("Done")),
    ],
  };
}

/** @param {Keymap} keymap */
function keyTable(keymap) {
  const table = el("div", { className: "keys" });
  const SLOTS = [0, 1];

  /** @param {number} focus The index of the button to leave the focus on. */
  function build(focus) {
    setChildren(table,
      ...keymap.bindings.flatMap((binding, row) => [
        el("span", { className: binding.keys.length ? "" : "fault" }, binding.label, !binding.keys.length && ` ${t("(no key)")}`),
        ...SLOTS.map((slot) => {
          const key = binding.keys[slot];
          const cell = button(key ? keyLabel(key) : "–", () => captureKey(cell, (code) => {
            if (code !== null) keymap.bind(binding, slot, code);
            build(row * SLOTS.length + slot);
          }));
          cell.setAttribute("aria-label", t("{action}, key {place}: {key}", { action: binding.label, place: slot + 1, key: key ? keyLabel(key) : t("none") }));
          return cell;
        }),
      ]),
      el("small", {}, t("Pick a key to change it. Delete clears it, and Esc always pauses."),
        keymap.find("Escape") >= 0 && ` ${t("This game uses Esc. To pause, press Shift+Esc.")}`),
      button(t("Reset keys"), () => {
        keymap.reset();
        build(keymap.bindings.length * SLOTS.length);
      }, "reset"));
    table.querySelectorAll("button")[focus]?.focus();
  }
  build(-1);
  return table;
}

/**
 * Waits for the next key on a button.
 * @param {HTMLButtonElement} cell
 * @param {(code: string | null) => void} done Receives the key's code, "" to clear the binding, or null to cancel.
 */
function captureKey(cell, done) {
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
