// The editor's logic, which needs no browser.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { complete, helpAt } from "../internal/web/page/web/studio/editor/completion.js";
import { deleteIndent, newLine, outdentLines, tab, toggleComment } from "../internal/web/page/web/studio/editor/editcommands.js";
import { changeBetween, EditHistory } from "../internal/web/page/web/studio/editor/edithistory.js";
import { SourceLines, tokenize } from "../internal/web/page/web/studio/editor/highlight.js";
import { followLine, matchLines } from "../internal/web/page/web/studio/diff.js";

/** Reads a text in which | marks the caret, or the two ends of the selection. */
function parse(marked, dialect = "python") {
  const text = marked.replaceAll("|", "");
  const source = new SourceLines();
  source.set(text, dialect);
  const [start, last] = [marked.indexOf("|"), marked.lastIndexOf("|")];
  return { text, source, selected: [start, last > start ? last - 1 : start], caret: source.locate(start) };
}

const edited = (text, { from, to, text: inserted }) => text.slice(0, from) + inserted + text.slice(to);

function after(command, marked) {
  const { text, source, selected } = parse(marked);
  const edit = command(source, selected);
  if (!edit) return undefined;
  const result = edited(text, edit);
  const [start, end] = edit.select ?? Array(2).fill(edit.from + edit.text.length);
  return `${result.slice(0, start)}|${result.slice(start, end)}${end > start ? "|" : ""}${result.slice(end)}`;
}

/** Returns a repeatable source of whole numbers below a limit. */
function randomNumbers(seed) {
  return (limit) => {
    seed = (seed * 48271) % 2147483647;
    return seed % limit;
  };
}

test("the editing keys indent, outdent and comment", () => {
  const cases = [
    [newLine, "if a:|", "if a:\n    |"],
    [newLine, "  if a: # why|", "  if a: # why\n      |"],
    [newLine, "x = 1 # note:|", "x = 1 # note:\n|"],
    [newLine, 'x = """a\n  b:|', 'x = """a\n  b:\n  |'],
    [newLine, "def f():\n\tif a:|", "def f():\n\tif a:\n\t\t|"],
    [newLine, "def f():\n  if a:\n    return 1|", "def f():\n  if a:\n    return 1\n  |"],
    [newLine, "    passed = 1|", "    passed = 1\n    |"],
    [newLine, "if a:| b", "if a:\n    |b"],
    [newLine, "a\n    |", "a\n\n    |"],
    [deleteIndent, "        |a", "    |a"],
    [deleteIndent, "      |a", "    |a"],
    [deleteIndent, "    a|", undefined],
    [tab, "  |a", "    |a"],
    [tab, "|a\n\nb\n|c", "|    a\n\n    b\n|c"],
    [outdentLines, "    a|b\nc\n\td|", "a|b\nc\nd|"],
    [outdentLines, " |   a", "|a"],
    [toggleComment, "  |a\n\n    b|", "  # |a\n\n  #   b|"],
    [toggleComment, "  # a|", "  a|"],
  ];
  for (const [command, before, want] of cases) assert.equal(after(command, before), want, before);
});

test("tokens are found, also in strings of several lines", () => {
  const kinds = (line, dialect, quote) => tokenize(line, dialect, quote).spans.map(({ from, to, kind }) => `${kind} ${line.slice(from, to)}`);
  assert.deepEqual(kinds('class 如果if(x2): f"#\\"" 1.5 # a', "python"), ["keyword class", "definition 如果if", 'string f"#\\""', "number 1.5", "comment # a"]);
  assert.deepEqual(kinds("load(x); import y", "starlark"), ["keyword load"]);
  assert.deepEqual([kinds("match x:", "python"), kinds("match = 1", "python")], [["keyword match"], ["number 1"]]);
  const { source } = parse("|a = '''\nif\n''' + 'open\nb");
  assert.deepEqual([3, 2, 1, 0].map((index) => source.quoteAt(index)), ["", "'''", "'''", ""]);
  source.set("a = 1\nif\n''' + 'open\nb", "python");
  assert.deepEqual([3, 2, 1].map((index) => source.quoteAt(index)), ["'''", "", ""]);
});

const entry = (signature) => ({ signature, text: "" });
const reference = {
  names: {
    globals: { python: ["image", "rect", "reversed", "screen", "sin"], starlark: ["image", "rect"] },
    modules: ["math"],
    members: { screen: ["draw", "fill"], "screen.draw": ["text"], random: [] },
    methods: { list: ["append"] },
    strings: { image: ["ship"], color: ["red"], key: ["left"] },
  },
  help: { rect: entry('rect(x, y, color="white")'), image: entry("image(name, x, y)"), sin: entry("sin(degrees)"), "def update": entry("def update()") },
};

test("completion offers what fits the place", () => {
  const cases = {
    "re|": ["return", "rect", "reversed"],
    "reload = 1 # remark\nrel|": ["reload"],
    "rect|": [],
    "# re|": [],
    "x = 1.|": [],
    "screen.|": ["draw", "fill"],
    "screen.draw.t|": ["text"],
    "rocks = []\nrocks.|": ["append"],
    "ship = obj(x=1, speed=2)\nship.s|": ["speed"],
    'image("|': ["hero", "art/sun.png", "ship"],
    'image("S|")': ["ship"],
    'rect(f(1, 2), [3, 4],\n  "|': ["red"],
    'if key == "|': ["left"],
    'print("|': [],
    "def up|": ["update"],
    "import ma|": ["maze", "math"],
    "constructor.|": [],
  };
  for (const [marked, want] of Object.entries(cases)) {
    const { source, caret } = parse(marked);
    assert.deepEqual(complete(source, caret, reference, ["maze.py", "images/hero.png", "art/sun.png"]).words, want, marked);
  }
});

test("help is for the word at the caret, or else the call around it", () => {
  const cases = {
    "re|ct(1)": ['rect(x, y, color="white")', -1],
    "rect(sin(3), |": ['rect(x, y, color="white")', 1],
    'rect(color="a,|': ['rect(x, y, color="white")', 2],
    "rect(image|, 1)": ['rect(x, y, color="white")', 0],
    "def rect(a) -> None:\n  rect(|": ["rect(a)", 0],
    "math.sin(|": undefined,
    "from math import sin\nsin(|": undefined,
    "rect(1) |": undefined,
  };
  for (const [marked, want] of Object.entries(cases)) {
    const { source, caret } = parse(marked);
    const help = helpAt(source, caret, reference);
    assert.deepEqual(help && [help.signature, help.parameter], want, marked);
  }
});

test("random texts break nothing, and every edit of them can be undone and redone", () => {
  const random = randomNumbers(1);
  const PIECES = ['"', "'''", "\\", "\n", "\n", "    ", "\t", "#", ":", "(", ")", "[", ",", ".", "=", "rect", "def ", "return", "1", "字", "😀", "$", "*"];
  const randomText = (length) => Array.from({ length }, () => PIECES[random(PIECES.length)]).join("");
  for (let round = 0; round < 300; round++) {
    const [first, history, source] = [randomText(20), new EditHistory(), new SourceLines()];
    let [text, end] = [first, 0];
    for (let step = 0; step < 20; step++) {
      source.set(text, "python");
      end = random(2) ? end : random(text.length + 1);
      const selected = [Math.max(0, end - random(4)), end];
      complete(source, source.locate(end), reference, [], true);
      helpAt(source, source.locate(end), reference);
      const command = [newLine, deleteIndent, tab, outdentLines, toggleComment][random(12)];
      const edit = command?.(source, selected) ?? { from: selected[0], to: end, text: randomText(random(2)) };
      const next = edited(text, edit);
      end = edit.from + edit.text.length;
      history.record(changeBetween(text, next, end), selected, command ? "" : "typing");
      text = next;
    }
    const last = text;
    while (history.canUndo) text = edited(text, history.undo());
    assert.equal(text, first);
    while (history.canRedo) text = edited(text, history.redo());
    assert.equal(text, last);
  }
});

test("as many lines as possible are matched, in order", () => {
  const random = randomNumbers(2);
  for (let round = 0; round < 2000; round++) {
    const [before, now] = [0, 1].map(() => Array.from({ length: random(9) }, () => "abc"[random(3)]));
    const longest = before.reduce((above, line) => now.reduce((row, other, j) => [...row, line === other ? above[j] + 1 : Math.max(row[j], above[j + 1])], [0]), Array(now.length + 1).fill(0));
    const pairs = [...matchLines(before, now)].map((origin, index) => [origin, index]).filter(([origin]) => origin >= 0);
    assert.equal(pairs.length, longest.at(-1), `${before} to ${now}`);
    assert.ok(pairs.every(([origin, index], i) => before[origin] === now[index] && origin > (pairs[i - 1]?.[0] ?? -1)), `${before} to ${now}`);
  }
  const origins = matchLines([..."abcde"], [..."xxabYe"]);
  assert.deepEqual([0, 1, 2, 3, 4].map((index) => followLine(origins, index)), [2, 3, 4, 4, 5]);
});

test("no style sheet makes Chromium restyle the whole page at each keystroke", () => {
  const folder = new URL("../internal/web/page/web/", import.meta.url);
  for (const name of readdirSync(folder, { recursive: true }).filter((name) => name.endsWith(".css"))) {
    const rules = readFileSync(new URL(name, folder), "utf8").replace(/\/\*[^]*?\*\//g, "");
    assert.deepEqual(rules.match(/:has\([^{\n]*\*\s*[,){]/g), null, name);
  }
});
