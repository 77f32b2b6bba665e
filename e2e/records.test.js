// The rules of saving that need no browser: merging, thinning, and comparing texts.

import assert from "node:assert/strict";
import { test } from "node:test";
import { diffLines } from "../internal/web/page/web/studio/diff.js";
import { contentKey, discardsMuch, includesEdit, mergeEdit, newHead, thinVersions, toSnapshot } from "../internal/web/page/web/studio/tools/storage/records.js";

const details = { name: "Game", main: "a.py" };
const head = newHead("id", "browser", toSnapshot({ ...details, files: { "a.py": "a", "b.py": "b" } }), 0);
const edit = (writer, name, base, content, sequence = 1) => (
  { writer, sequence, time: 1, details, changedDetails: [], files: [{ name, base: base && contentKey(base), content }] });
const assertFiles = ({ files }, want) => assert.deepEqual(
  Object.fromEntries(files.map(({ name, key }) => [name, key])), Object.fromEntries(Object.entries(want).map(([name, text]) => [name, contentKey(text)])));

test("merging loses neither writer's change", () => {
  const first = mergeEdit(head, edit("x", "a.py", "a", "x"), true);
  const cases = [
    [edit("y", "b.py", "b", "y"), true, { "a.py": "x", "b.py": "y" }],
    [edit("y", "b.py", "b", null), true, { "a.py": "x" }],
    [edit("y", "a.py", "x", "y"), true, { "a.py": "y", "b.py": "b" }],
    [edit("y", "a.py", "a", "x"), true, { "a.py": "x", "b.py": "b" }],
    [edit("y", "a.py", "a", "a"), true, { "a.py": "x", "b.py": "b" }],
    [edit("x", "a.py", "a", "xx", 2), true, { "a.py": "xx", "b.py": "b" }],
    [edit("y", "a.py", "a", "y"), true, { "a.py": "y", "a_conflict1.py": "x", "b.py": "b" }],
    [edit("y", "a.py", "a", "y"), false, { "a.py": "x", "a_conflict1.py": "y", "b.py": "b" }],
    [edit("y", "a.py", "", "y"), true, { "a.py": "y", "a_conflict1.py": "x", "b.py": "b" }],
    [edit("y", "a.py", "a", null), true, { "a_conflict1.py": "x", "b.py": "b" }],
    [edit("y", "a.py", "a", null), false, { "a.py": "x", "b.py": "b" }],
  ];
  for (const [second, editWins, want] of cases) {
    const merged = mergeEdit(first, second, editWins);
    assertFiles(merged, want);
    assert.equal(merged.conflicts.length, Number("a_conflict1.py" in want));
    assert.ok(includesEdit(merged, second) && !includesEdit(first, second));
  }
});

test("the keys of format 1 stay the same, and tell near texts apart", () => {
  assert.equal(contentKey("playfield"), "t-9-sz1c0-11sqe9v");
  const texts = Array.from({ length: 200_000 }, (_, i) => `SPEED = ${i}`);
  assert.equal(new Set(texts.map(contentKey)).size, texts.length);
});

test("a year of versions is thinned to a bounded spread", () => {
  const minute = 60_000;
  let versions = [];
  for (let number = 1; number <= 365 * 30; number++) {
    const time = Math.floor(number / 30) * 1440 * minute + (number % 30) * minute;
    versions = thinVersions([...versions, { number, time, reason: number === 5000 ? "discard" : "apply" }], time);
  }
  const numbers = versions.map(({ number }) => number);
  assert.ok(numbers.length > 80 && numbers.length < 120, `${numbers.length} are kept`);
  assert.ok(numbers.includes(1) && numbers.includes(5000));
  assert.equal(numbers.at(-20), 365 * 30 - 19);
});

test("removing a file or a block of text counts as discarding, and typing does not", () => {
  const text = "x = 1\n".repeat(30);
  assert.deepEqual([undefined, "", text.slice(1), text + text].map((after) => discardsMuch(text, after)), [true, true, false, false]);
});

test("a diff holds both texts, and marks few lines", () => {
  let seed = 1;
  const random = (n) => (seed = (seed * 48271) % 2147483647) % n;
  const text = (length) => Array.from({ length }, () => `line ${random(4)}`).join("\n");
  for (let i = 0; i < 500; i++) {
    const [from, to] = i ? [text(random(9)), text(random(9))] : [text(3000), text(3000)];
    const without = (omitted) => diffLines(from, to).filter(({ mark }) => mark !== omitted).map((line) => line.text).join("\n");
    assert.deepEqual([without("+"), without("-")], [from, to]);
  }
  assert.equal(diffLines("a\nb\nc\nd", "x\nb\nc\ny\nd").map(({ mark }) => mark).join(""), "-+  + ");
});
