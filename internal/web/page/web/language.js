// The page's language, and its phrases in that language.

import de from "./languages/de.js";
import es from "./languages/es.js";
import pt from "./languages/pt.js";
import zhHant from "./languages/zh-Hant.js";
import { loadValue, saveValue } from "./storage.js";

/**
 * Translations, keyed by the English phrase. One that depends on {count} has a text for each plural form.
 * @typedef {Record<string, string | {other: string} & Partial<Record<Intl.LDMLPluralRule, string>>>} Table
 */

/** The supported languages by BCP 47 tag, each with its native name. @type {Record<string, {name: string, table: Table}>} */
export const languages = {
  en: { name: "English", table: {} },
  de: { name: "Deutsch", table: de },
  es: { name: "Español", table: es },
  pt: { name: "Português", table: pt },
  "zh-Hant": { name: "繁體中文", table: zhHant },
};

/** @type {(() => void)[]} */
const listeners = [];
const stored = loadValue("language");
let choice = typeof stored === "string" && Object.hasOwn(languages, stored) ? stored : "";
let current = "";

/** The tag of the language in use. */
export const language = () => current;

/** The tag that the player chose, or empty to follow the browser. */
export const chosenLanguage = () => choice;

/** @param {string} tag Empty follows the browser. */
export function chooseLanguage(tag) {
  choice = tag;
  saveValue("language", tag || undefined);
  applyLanguage();
}

/** Calls a function after each change of language. @param {() => void} listener */
export function onLanguageChange(listener) {
  listeners.push(listener);
}

/** Switches to the chosen language, or else to the browser's first supported one. */
function applyLanguage() {
  /** @param {string} tag */
  const base = (tag) => tag.toLowerCase().split("-")[0];
  const supported = navigator.languages.flatMap((wanted) => Object.keys(languages).filter((tag) => base(tag) === base(wanted)));
  const tag = choice || supported[0] || "en";
  if (tag === current) return;
  current = tag;
  document.documentElement.lang = tag;
  for (const listener of listeners) listener();
}

applyLanguage();
addEventListener("languagechange", applyLanguage);

/** @param {number} value */
export const formatNumber = (value) => value.toLocaleString(current);

/**
 * Translates a phrase, and fills in each {name}. Give the phrase as a literal in
 * double quotes, so that the tests find it. What follows a "|" is never shown: it
 * tells apart two phrases that are the same in English.
 * @param {string} phrase
 * @param {Record<string, string | number>} [values]
 */
export function t(phrase, values = {}) {
  const { table } = languages[current];
  const entry = Object.hasOwn(table, phrase) ? table[phrase] : phrase.split("|")[0];
  const text = typeof entry === "string" ? entry : (entry[new Intl.PluralRules(current).select(Number(values.count))] ?? entry.other);
  return text.replace(/\{(\w+)\}/g, (placeholder, name) => {
    const value = values[name] ?? placeholder;
    return typeof value === "number" ? formatNumber(value) : value;
  });
}
