// A script's mistake, as a panel shows it.

import { el } from "./dom.js";
import { t } from "./language.js";
import { faultText } from "./studio/faults/faulttext.js";

/** @import {Fault} from "./protocol.js" */

/** @param {Fault} fault */
export function faultSummary(fault) {
  const { file, line } = fault;
  const { cause, remedy, lang } = faultText(fault);
  return el("p", { className: "fault" }, line ? t("{file}, line {line}", { file, line: String(line) }) : file, "\n", el("span", { lang }, `${cause}\n${remedy}`));
}
