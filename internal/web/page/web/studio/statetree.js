// A tree view of a script's game state, which highlights what the tick changed.

import { el, setChildren, bindLabel } from "../dom.js";
import { t } from "../language.js";

/** @import {StateNode} from "../protocol.js" */

/** A list longer than this starts collapsed. */
const MAX_EXPANDED_CHILDREN = 12;

/** @param {StateNode} node */
function renderValue({ value, was, new: isNew }) {
  return [
    was && el("del", {}, was),
    was && " → ",
    el(was || isNew ? "ins" : "span", {}, value),
  ];
}

/** Shows a grid's row with the cells that differ marked. @param {StateNode} node */
function gridRow({ name, value, was }) {
  const before = [...(was ?? value)];
  const cells = was ? [...value].map((letter, i) => (letter === before[i] ? letter : el("ins", {}, letter))) : [value];
  return el("div", { className: "cells" }, el("i", {}, name.padStart(3)), " ", ...cells);
}

/**
 * Orders the rows, so that long lists and constants do not push a single value or a bot's answer out of sight.
 * @param {{node: StateNode, row: HTMLElement}} entry
 */
function rank({ node: { name }, row }) {
  if (/^[A-Z][A-Z\d_]+$/.test(name)) return 2;
  return row instanceof HTMLDetailsElement && name !== "answer" ? 1 : 0;
}

export class StateTree {
  element = bindLabel(el("div", { className: "tree", tabIndex: 0 }), () => t("The state"));
  /** Whether the user has expanded or collapsed each node, by path. @type {Map<string, boolean>} */
  #open = new Map();

  /**
   * @param {StateNode[]} fields
   * @param {boolean} isPython Whether they are top-level variables, and not the fields of game.
   */
  show(fields, isPython) {
    const rows = fields
      .map((node) => ({ node, row: this.#row(isPython ? node : { ...node, name: `game.${node.name}` }, "") }))
      .sort((a, b) => rank(a) - rank(b))
      .map(({ row }) => row);
    setChildren(this.element, ...rows, !fields.length && el("small", {}, isPython ? t("Nothing yet. Your top-level variables show here.") : t("Nothing yet. What you keep under game shows here.")));
  }

  /** @type {(node: StateNode, parent: string) => HTMLElement} */
  #row(node, parent) {
    const { kind, children = [] } = node;
    const name = el("i", { className: node.changed ? "changed" : "" }, node.name);
    const tag = node.new && kind && el("b", {}, t("new"));
    if (kind === "obj" && children.length && children.every((child) => !child.kind)) {
      return el("div", {}, name, tag, ...children.flatMap((child) => [" ", el("span", { className: "pair" }, el("i", {}, `${child.name}=`), ...renderValue(child))]));
    }
    if (!children.length) return el("div", {}, name, " ", ...renderValue(node));

    const path = `${parent}/${node.name}`;
    const details = el("details", { open: this.#open.get(path) ?? children.length <= (kind === "grid" ? 40 : MAX_EXPANDED_CHILDREN) });
    const summary = el("summary", {}, name, tag, " ", ...renderValue(node));
    const build = () => setChildren(details, summary, ...children.map((child) => (kind === "grid" ? gridRow(child) : this.#row(child, path))));
    summary.onclick = () => {
      this.#open.set(path, !details.open);
      if (details.children.length === 1) build();
    };
    if (details.open) build();
    else setChildren(details, summary);
    return details;
  }
}
