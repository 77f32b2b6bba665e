// The words of a script's errors and warnings, which the host sends in English.

/** @import {Fault} from "../protocol.js" */

/**
 * Returns a fault's texts to show, and the tag of the language that they are in.
 * @param {Fault} fault
 */
export const faultText = ({ cause, remedy }) => ({ cause, remedy, lang: "en" });
