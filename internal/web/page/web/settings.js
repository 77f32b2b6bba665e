// The settings panel: on/off options, a game's preferences, its keys and its gamepad buttons.

import { keyTable, padTables } from "./bindingtables.js";
import { el, icon } from "./dom.js";
import { chooseLanguage, chosenLanguage, languages, t } from "./language.js";
import { isOn, personalSettings, setPreference, usedIn } from "./preferences.js";

/** @import {App} from "./app.js" */
/** @import {Panel} from "./overlay.js" */
/** @import {GameSettings, Preference} from "./preferences.js" */
/** @import {Setting} from "./protocol.js" */

/** @returns {[Preference, string][]} */
const preferenceLabels = () => [
  ["sound", t("Sound")],
  ["music", t("Music")],
  ["colorBlind", t("Colour-blind safe")],
  ["reducedMotion", t("Reduce motion")],
  ["touch", t("Touch buttons")],
  ["countIn", t("Count in before play")],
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
  const { gameSettings } = app;
  const done = () => app.refresh();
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
          ...(gameSettings ? gamePreferences(app, gameSettings) : [])),
        gameSettings && el("div", {}, section(t("Keys"), keyTable(app)), section(t("Gamepad"), padTables(app)))),
      el("button", { type: "submit", className: "primary" }, t("Done")),
    ],
  };
}

/** @type {(heading: string, ...content: HTMLElement[]) => HTMLElement} */
const section = (heading, ...content) => el("section", { "aria-label": heading }, el("h3", {}, heading), ...content);

/**
 * Returns the sections of the preferences that the mode uses. Several people have a section each, for what is per player.
 * @type {(app: App, gameSettings: GameSettings) => HTMLElement[]}
 */
function gamePreferences({ seats }, gameSettings) {
  const used = gameSettings.game.settings.filter((setting) => setting.preference && usedIn(setting, seats.mode));
  const personal = seats.own.length > 1 ? personalSettings(gameSettings.game).filter((setting) => used.includes(setting)) : [];
  const common = used.filter((setting) => !setting.prominent && !personal.includes(setting));
  /** @type {(heading: string, settings: Setting[], person: number) => HTMLElement[]} */
  const group = (heading, settings, person) => {
    const fields = settings.map((setting) => field(person > 0 ? { ...setting, help: "" } : setting, gameSettings.get(setting, person), (value) => {
      gameSettings.set(setting, value, person);
      seats.preferSetting(setting);
    }));
    return fields.length ? [section(heading, ...fields)] : [];
  };
  return [
    ...group(t("From the next game"), common, 0),
    ...seats.own.flatMap((_, person) => group(t("{name}, from the next game", { name: seats.nameOf(person) }), personal, person)),
  ];
}
