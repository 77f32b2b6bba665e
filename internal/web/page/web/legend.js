// The list of a game's keys on its start screen.

import { el } from "./dom.js";
import { keyLabel } from "./keymap.js";

/** @import {App} from "./app.js" */

/** @param {App} app */
export function legend(app) {
  const bound = app.keymap.bindings.filter(({ name, keys, spare }) => keys.length && !spare && /^([^:]|:pause|:restart)/.test(name));
  return el("ul", { className: "legend" },
    ...bound.map(({ label, keys }) => el("li", {}, el("span", {}, label), ...keys.map((key) => el("kbd", {}, keyLabel(key))))));
}
