// Merging the page's edits with another program's. These tests need no browser.

import assert from "node:assert/strict";
import { test } from "node:test";
import { FolderSync } from "../internal/web/page/web/studio/tools/folder/foldersync.js";
import { diff } from "../internal/web/page/web/studio/diff.js";
import { clashesOf, merge, mergedText } from "../internal/web/page/web/studio/tools/folder/merge.js";

/** Runs a check for many seeds. It gets a function that returns a whole number below a limit. */
function forSeeds(count, check) {
  for (let seed = 1; seed <= count; seed++) {
    let state = seed;
    check((limit) => {
      state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
      return Math.floor((Math.imul(state ^ (state >>> 15), 2246822519) >>> 0) / 2 ** 32 * limit);
    }, `seed ${seed}`);
  }
}

const repetitive = (random) => Array.from({ length: random(12) }, () => ["a", "b", "c", ""][random(4)]);
const numbered = (count) => Array.from({ length: count }, (_, i) => `line ${i}`);

let fresh = 0;
const edit = (random, lines, tag) => lines.flatMap((line) => [[], [`${tag} ${fresh++}`], [line, `${tag} ${fresh++}`]][random(12)] ?? [line]);

function commonLength(a, b) {
  let row = new Array(b.length + 1).fill(0);
  for (const line of a) {
    const next = [0];
    for (const [j, other] of b.entries()) next.push(line === other ? row[j] + 1 : Math.max(row[j + 1], next[j]));
    row = next;
  }
  return row.at(-1);
}

test("a diff turns one text into the other, in the fewest edits", () => forSeeds(3000, (random, seed) => {
  const [a, b] = [repetitive(random), repetitive(random)];
  const edits = diff(a, b);
  assert.deepEqual(edits.reduceRight((lines, { from, to, lines: added }) => lines.toSpliced(from, to - from, ...added), a), b, seed);
  assert.equal(edits.reduce((sum, { from, to, lines }) => sum + to - from + lines.length, 0), a.length + b.length - 2 * commonLength(a, b), seed);
}));

test("a change on one side, or the same on both, is taken as it is, and the sides are equals", () => forSeeds(2000, (random, seed) => {
  const [base, a, b] = [0, 1, 2].map(() => repetitive(random).join("\n"));
  for (const [mine, theirs] of [[a, base], [base, a], [a, a]]) assert.deepEqual(merge(base, mine, theirs), a.split("\n"), seed);
  assert.equal(mergedText(merge(base, a, b), "mine"), mergedText(merge(base, b, a), "theirs"), seed);
}));

test("edits in different parts merge cleanly", () => forSeeds(1000, (random, seed) => {
  const lines = numbered(30);
  const [top, bottom] = [lines.slice(0, 15), lines.slice(16)];
  const [mine, theirs] = [edit(random, top, "mine"), edit(random, bottom, "theirs")];
  const text = (above, below) => [...above, lines[15], ...below].join("\n");
  assert.deepEqual(merge(text(top, bottom), text(mine, bottom), text(top, theirs)), text(mine, theirs).split("\n"), seed);
}));

test("no new line is lost or put out of order, and no deleted line comes back unasked", () => forSeeds(2000, (random, seed) => {
  const base = numbered(1 + random(20));
  const sides = { mine: [...edit(random, base, "mine"), ""], theirs: [...edit(random, base, "theirs"), ""] };
  const merged = merge([...base, ""].join("\n"), sides.mine.join("\n"), sides.theirs.join("\n"));
  for (const [side, lines] of Object.entries(sides)) {
    const added = (list) => list.filter((line) => line.startsWith(side));
    for (const choice of [side, "both"]) assert.deepEqual(added(mergedText(merged, choice).split("\n")), added(lines), seed);
  }
  for (const line of base) assert.equal(merged.includes(line), sides.mine.includes(line) && sides.theirs.includes(line), seed);
}));

test("neighbouring lines merge, the same line clashes, and a rewritten file is one clash", () => {
  assert.deepEqual(merge("a\nb\n", "A\nb\n", "a\nB\n"), ["A", "B", ""]);
  assert.deepEqual(merge("a\nb", "1\nb", "2\nb"), [{ mine: ["1"], theirs: ["2"] }, "b"]);
  const lines = numbered(20_000);
  assert.equal(clashesOf(merge(lines.join("\n"), lines.join(" \n"), lines.with(9, "x").join("\n"))).length, 1);
});

/** A page and a disk, whose files' versions are their texts in brackets. `page` and `disk` are changed directly. */
function pair(files) {
  const [page, disk] = [new Map(), new Map(Object.entries(files))];
  const project = { details: { main: "game.py" }, get names() { return [...page.keys()]; }, read: (name) => page.get(name) };
  let sync = new FolderSync(project);
  const version = (name) => (disk.has(name) ? `[${disk.get(name)}]` : "");
  const assign = (target, updates) => updates.forEach((content, name) => (content === undefined ? target.delete(name) : target.set(name, content)));
  const follow = () => {
    const known = sync.versions;
    assign(page, sync.follow(new Map([...disk].map(([name, text]) => [name, { version: version(name), content: known.get(name) === version(name) ? undefined : text }])), []));
  };
  follow();
  return {
    page, disk, follow,
    get sync() { return sync; },
    reload() {
      project.details.unsaved = structuredClone(sync.unsaved);
      sync = new FolderSync(project);
      follow();
    },
    settle: (name, choice) => assign(page, sync.settle(name, choice)),
    save() {
      const { changes } = sync;
      if (changes.some((change) => change.version !== version(change.name))) return;
      assign(disk, new Map(changes.map(({ name, content }) => [name, content])));
      sync.markSaved(changes, Object.fromEntries(changes.map(({ name }) => [name, version(name)])));
    },
  };
}

test("in any order of edits, saves and reloads, both sides end up with every line that either added", () => forSeeds(500, (random, seed) => {
  const p = pair({ "game.py": numbered(8).join("\n") });
  const added = [];
  const insert = (side) => {
    const lines = side.get("game.py").split("\n");
    added.push(`new ${added.length}`);
    side.set("game.py", lines.toSpliced(random(lines.length + 1), 0, added.at(-1)).join("\n"));
  };
  const settle = () => p.settle("game.py", "both");
  for (let i = 0; i < 30; i++) [() => insert(p.page), () => insert(p.disk), p.follow, p.reload, p.save, settle][random(6)]();
  for (const step of [p.follow, settle, p.save]) step();
  assert.deepEqual(p.page, p.disk, seed);
  assert.deepEqual(p.disk.get("game.py").split("\n").sort(), [...numbered(8), ...added].sort(), seed);
}));

test("an edit outlasts the other side's deletion, and a rename is not a deletion", () => {
  const p = pair({ "game.py": "main", "a.py": "a", "b.py": "b", "c.py": "c", "d.py": "d", "e.py": "e" });
  for (const name of ["game.py", "a.py", "b.py"]) p.disk.delete(name);
  for (const name of ["c.py", "d.py", "e.py"]) p.page.delete(name);
  p.page.set("a.py", "mine").set("renamed.py", "d");
  p.disk.set("c.py", "theirs");
  p.reload();
  assert.deepEqual(p.sync.deletions, ["e.py"]);
  p.sync.undelete(["e.py"]);
  p.follow();
  p.save();
  assert.deepEqual(Object.fromEntries(p.disk), { "game.py": "main", "a.py": "mine", "c.py": "theirs", "renamed.py": "d", "e.py": "e" });
  assert.deepEqual(p.page, p.disk);
});

test("a new file never replaces one of its name unasked", () => {
  const p = pair({ "game.py": "" });
  p.disk.set("notes.txt", "unrelated");
  p.page.set("notes.txt", "mine");
  for (const step of [p.save, p.reload, p.save]) step();
  p.settle("notes.txt", "both");
  p.save();
  assert.deepEqual(Object.fromEntries(p.disk), { "game.py": "", "notes.txt": "unrelated", "notes_2.txt": "mine" });
});
