// The words of a script's errors and warnings, which the host sends in English.

import { language } from "../../language.js";
import { translateMessage } from "./faultmatch.js";

/** @import {Fault} from "../../protocol.js" */

/**
 * Returns a fault's texts to show, and the tag of the language that they are in. That is
 * the page's if both can be translated, and otherwise English.
 * @param {Fault} fault
 */
export function faultText(fault) {
  const lang = language();
  const [cause, remedy] = [fault.cause, fault.remedy].map((message) => (lang === "en" ? null : translateMessage(message, lang)));
  return cause === null || remedy === null ? { cause: fault.cause, remedy: fault.remedy, lang: "en" } : { cause, remedy, lang };
}
