// The edits that Enter, Backspace, Tab and the comment key make. Each returns undefined if it has nothing to do.

/** @import {Edit, Selected} from "./edithistory.js" */
/** @import {SourceLines} from "./highlight.js" */

/** @typedef {(source: SourceLines, selected: Selected) => Edit | undefined} Command */

/** @param {string} line */
const indentOf = (line) => line.slice(0, line.search(/[^ \t]|$/));

/** Returns one level of the file's indentation, which is that of its first block, or else four spaces. @param {SourceLines} source */
function indentUnit({ lines }) {
  const first = lines.find((line, i) => /^[ \t]+[^\s#]/.test(line) && /^[^\s#].*:\s*$/.test(lines[i - 1] ?? ""));
  return first ? indentOf(first) : "    ";
}

/** Returns an indent, less what lies past the level before it. @type {(indent: string, unit: string) => string} */
function shorten(indent, unit) {
  const spaces = indent.length - indent.lastIndexOf("\t") - 1;
  const width = unit.includes("\t") ? 4 : unit.length;
  return indent.slice(0, -(spaces ? spaces % width || width : 1));
}

/** Keeps the indent. It grows after a colon or an open bracket, and shrinks after a statement that leaves the block. @type {Command} */
export function newLine(source, [start, end]) {
  const { index, column } = source.locate(start);
  const { code, inside } = source.codeBefore(index, column);
  const last = source.locate(end);
  const rest = source.lines[last.index].slice(last.column);
  const before = source.lines[index].slice(0, column);
  let indent = indentOf(before);
  if (indent === before) return { from: start - column, to: end, text: `\n${indent}` };
  if (source.dialect === "text" || inside?.kind === "string") return { from: start, to: end, text: `\n${indent}` };
  if (/[:([{]\s*$/.test(code)) indent += indentUnit(source);
  else if (!rest.trim() && /^\s*(return|pass|break|continue|raise)\b(.*[^,\\\s])?\s*$/.test(code)) indent = shorten(indent, indentUnit(source));
  return { from: start, to: end + indentOf(rest).length, text: `\n${indent}` };
}

/** Removes a whole level, if only an indent is before the caret. @type {Command} */
export function deleteIndent(source, [start, end]) {
  const { index, column } = source.locate(start);
  const before = source.lines[index].slice(0, column);
  if (start !== end || !before || indentOf(before) !== before || source.dialect === "text") return undefined;
  return { from: start - column + shorten(before, indentUnit(source)).length, to: end, text: "" };
}

/**
 * Changes the start of each selected line, and keeps the same text selected.
 * @param {SourceLines} source
 * @param {Selected} selected
 * @param {(lines: string[]) => string[]} change
 * @returns {Edit}
 */
function changeLines(source, [start, end], change) {
  const [first, last] = [source.locate(start), source.locate(end)];
  const lines = source.lines.slice(first.index, last.index + (last.column === 0 && end > start ? 0 : 1));
  const changed = change(lines);
  const [from, old, text] = [start - first.column, lines.join("\n"), changed.join("\n")];
  const newStart = first.column === 0 && end > start ? from : Math.max(from, start + changed[0].length - lines[0].length);
  const lastLineStart = from + text.lastIndexOf("\n") + 1;
  return { from, to: from + old.length, text, select: [newStart, Math.max(lastLineStart, end + text.length - old.length)] };
}

/** @type {Command} */
export function indentLines(source, selected) {
  const unit = indentUnit(source);
  return changeLines(source, selected, (lines) => lines.map((line) => (line || lines.length === 1 ? unit + line : line)));
}

/** Indents the selected lines, or types up to the next level at the caret. @type {Command} */
export function tab(source, [start, end]) {
  if (start !== end) return indentLines(source, [start, end]);
  const unit = source.dialect === "text" ? "\t" : indentUnit(source);
  return { from: start, to: end, text: unit.slice(source.locate(start).column % unit.length) };
}

/** @type {Command} */
export function outdentLines(source, selected) {
  const unit = indentUnit(source);
  return changeLines(source, selected, (lines) => lines.map((line) => shorten(indentOf(line), unit) + line.slice(indentOf(line).length)));
}

/** Comments the selected lines out, or back in if they all are comments. @type {Command} */
export function toggleComment(source, selected) {
  if (source.dialect === "text") return undefined;
  return changeLines(source, selected, (lines) => {
    const filled = lines.filter((line) => line.trim());
    if (filled.every((line) => /^[ \t]*#/.test(line))) return lines.map((line) => line.replace(/# ?/, ""));
    const depth = filled.reduce((least, line) => Math.min(least, indentOf(line).length), Infinity);
    return lines.map((line) => (line.trim() ? `${line.slice(0, depth)}# ${line.slice(depth)}` : line));
  });
}
