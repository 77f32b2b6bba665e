// The side panel for an MLGame stream's result, errors and warnings.

import { byId, el, setChildren } from "./dom.js";
import { hostText } from "./hosttext.js";
import { language, t } from "./language.js";

/** @import {StreamState} from "./protocol.js" */

let renderedContent = "";

/** @param {StreamState | undefined} stream */
export function showStream(stream) {
  const { result, errors = [], warnings = [] } = stream ?? {};
  const content = JSON.stringify([result, errors, warnings, language()]);
  if (content === renderedContent) return; // keep the user's collapsed sections and text selection
  renderedContent = content;
  /** @type {(className: string, title: string, ...content: HTMLElement[]) => HTMLElement} */
  const collapsible = (className, title, ...content) => el("details", { className, open: true }, el("summary", {}, title), ...content);
  const aside = byId("stream");
  setChildren(aside,
    // The first of an error's several lines sums it up.
    errors.length > 0 && collapsible("errors", t("Errors ({count})", { count: errors.length }),
      ...errors.map((text) => el("pre", {}, el("b", {}, text.slice(0, text.indexOf("\n") + 1)), text.slice(text.indexOf("\n") + 1)))),
    result && collapsible("", t("Result: {result}", { result: hostText(result.caption) }), el("table", {},
      // A row for each field, as there are few players and little width.
      ...result.columns.map((column, i) => el("tr", {}, el("th", { scope: "row" }, column), ...result.rows.map((row) => el("td", {}, row[i])))))),
    warnings.length > 0 && collapsible("warnings", t("Warnings ({count})", { count: warnings.length }), ...warnings.map((text) => el("p", {}, text))));
  aside.hidden = !aside.children.length;
}
