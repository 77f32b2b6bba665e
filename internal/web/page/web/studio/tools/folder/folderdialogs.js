// The questions that saving to a folder may have to ask.

import { el } from "../../../dom.js";
import { t } from "../../../language.js";
import { showDialog } from "../../dialog.js";
import { clashesOf } from "./merge.js";

/** @import {Child} from "../../../dom.js" */
/** @import {Conflict} from "./foldersync.js" */
/** @import {Choice} from "./merge.js" */

/**
 * Returns the value of the button that is pressed, or undefined if the dialog is closed.
 * @template T
 * @param {string} title
 * @param {Child[]} content
 * @param {[string, T][]} answers
 * @returns {Promise<T | undefined>}
 */
function ask(title, content, answers) {
  return new Promise((resolve) => {
    const buttons = answers.map(([label, value]) => el("button", {
      type: "button",
      onclick: () => {
        resolve(value);
        dialog.close();
      },
    }, label));
    const dialog = showDialog(title, "folder-question", ...content, el("div", { className: "actions" }, ...buttons));
    dialog.addEventListener("close", () => resolve(undefined));
  });
}

/**
 * @param {string} file
 * @param {Conflict} conflict
 */
export function askAboutConflict(file, { merged }) {
  /** @type {[string, Choice][]} */
  const answers = [[t("Keep mine"), "mine"], [t("Keep the folder's"), "theirs"], [t("Keep both"), "both"]];
  const title = t("Two versions of {file}", { file });
  if (!merged) return ask(title, [el("p", {}, t("The folder has a different file with this name. If you keep both, yours gets a number."))], answers);
  const cell = (/** @type {string[]} */ lines) => el("td", {}, lines.length ? el("pre", {}, lines.join("\n")) : el("small", {}, t("Deleted")));
  const table = el("table", {},
    el("tr", {}, el("th", {}, t("Mine")), el("th", {}, t("In the folder"))),
    ...clashesOf(merged).map(({ mine, theirs }) => el("tr", {}, cell(mine), cell(theirs))));
  return ask(title, [el("p", {}, t("Another program changed the same lines as you did. All other changes are kept, whichever you choose.")), table], answers);
}

/** @param {string[]} names */
export function confirmDeletion(names) {
  const list = el("ul", {}, ...names.map((name) => el("li", {}, name)));
  return ask(t("Delete from the folder?"), [el("p", {}, t("These files are no longer in the project.")), list], [[t("Keep them"), false], [t("Delete them"), true]]);
}
