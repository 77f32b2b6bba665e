// Links and zips, without a browser. The files in testdata/shared are what users have stored: add to them, and never replace one.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { randomBytes } from "node:crypto";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { deflateSync, inflateSync } from "node:zlib";
import { forgeLink, importZip, studio } from "./sharing.js";

const fixture = (name) => readFileSync(new URL(`testdata/shared/${name}`, import.meta.url));
const GAME = "def draw():\n    pass\n";
const stored = {
  game: { name: "Größe 遊戲", main: "game.py", files: {
    "game.py": 'from words import GREETING\n\ndot = Actor("dot", (100, 100))\nprint(GREETING)\n\n\ndef draw():\n    dot.draw()\n',
    "words.py": 'GREETING = "¡hola!"\n',
    "images/dot.png": new Uint8Array(fixture("dot.png")),
  } },
  bot: { name: "Idle", main: "bot.py", bot: { game: "blocks", settings: { mode: "marathon" } }, lesson: "blocks", files: {
    "bot.py": "class MLPlay:\n    def update(self, scene_info, *args, **kwargs):\n        return []\n",
  } },
};
const link = String(fixture("game-v1.link")).trim();

/** Returns the zip that Python code writes to `z`. Its output is a pipe, so every entry has a data descriptor. */
const pythonZip = (code) => execFileSync("python3", ["-W", "ignore", "-c", `
import struct, sys, zipfile, zlib
GAME = ${JSON.stringify(GAME)}
def raw(name, extra=b""):
    class Raw(zipfile.ZipInfo):
        def _encodeFilenameFlags(self):
            return name, self.flag_bits
    info = Raw()
    info.extra = extra
    return info
with zipfile.ZipFile(sys.stdout.buffer, "w", zipfile.ZIP_DEFLATED) as z:
${code.replace(/^/gm, "    ")}`]);

for (const [kind, data] of Object.entries(stored)) {
  test(`a ${kind}'s link and zip open whole, those of version 1 and today's`, async () => {
    assert.deepEqual(await studio.decodeLink(String(fixture(`${kind}-v1.link`))), data);
    assert.deepEqual(await studio.decodeLink(await studio.encodeLink(data)), data);
    for (const zip of [fixture(`${kind}-v1.zip`), await studio.projectZip(data)]) {
      assert.deepEqual(await importZip(zip), { candidates: [data.main], data, leftOut: {} });
    }
  });
}

test("a link survives a mail program, and one that is cut anywhere says so", async () => {
  assert.deepEqual(await studio.decodeLink(`${link.slice(0, 70)}%0D%0A%20${link.slice(70)}).`), stored.game);
  for (let length = "#project=".length; length < link.length; length++) await assert.rejects(studio.decodeLink(link.slice(0, length)), /cut short/);
});

test("a bad link is refused with its reason", async () => {
  const header = { name: "x", main: "a.py", files: [["a.py", 0]] };
  const withFile = (...entry) => forgeLink({ ...header, files: [...header.files, entry] });
  const cases = [
    [link.replace("=1.", "=2."), /newer/],
    [link.replace("=1.", "=x."), /damaged/],
    [link.slice(0, 80) + link.slice(84), /damaged/],
    [forgeLink(header, Buffer.alloc(100 << 20)), /more than a link may/],
    [forgeLink({ ...header, files: Array.from({ length: 1001 }, (_, i) => [`${i}.py`, 0]) }), /more than a link may/],
    [forgeLink(header, "spare"), /damaged/],
    ...["../b.py", "/b.py", "a\\b.py", ".git/b.py", "<img src=x>.py", "__proto__", "b.html"].map((name) => [withFile(name, 0), /damaged.* (cannot be the name|cannot use)/]),
    ...[["a.py", 0], ["b.py", -1], ["b.py", 1], ["b.py", "0"], [7, 0], []].map((entry) => [withFile(...entry), /damaged/]),
    ...[null, [], "x"].map((wrong) => [forgeLink(wrong), /damaged/]),
    ...[{ name: 1 }, { main: "b.py" }, { main: ["a.py"] }, { files: {} }, { lesson: "../x" }, { bot: null }, { bot: { game: 1 } }, { bot: { game: "a", settings: { a: {} } } }]
      .map((wrong) => [forgeLink({ ...header, ...wrong }), /damaged/]),
  ];
  for (const [hash, reason] of cases) await assert.rejects(studio.decodeLink(hash), reason, hash.slice(0, 200));
  const odd = JSON.parse('{"name": "a\\nb", "main": "a.py", "id": "mine", "__proto__": {"bot": 1}, "files": [["a.py", 0], ["__proto__/b.py", 0]]}');
  assert.deepEqual(await studio.decodeLink(forgeLink(odd)), { name: "a b", main: "a.py", files: { "a.py": "", "__proto__/b.py": "" } });
});

test("a project is too large for a link by its packed size, and by its plain one", async () => {
  for (const content of [randomBytes(400_000), new Uint8Array(9 << 20)]) assert.equal(await studio.encodeLink({ ...stored.game, files: { "a.wav": content } }), null);
});

test("the zips of Windows, macOS and Unix give the same names", async () => {
  const { data, leftOut } = await importZip(pythonZip(`
z.comment = b"a commit"
z.writestr("pong-main/", "")
z.writestr(raw(b"pong-main\\\\pong.py"), GAME.replace("\\n", "\\r\\n"))
z.writestr(raw("pong-main/größe.txt".encode("cp850")), "dos")
z.writestr(raw("pong-main/cafe\\u0301.txt".encode()), "mac")
z.writestr(raw(b"pong-main/_.txt", struct.pack("<HHBI", 0x7075, 22, 1, zlib.crc32(b"pong-main/_.txt")) + "pong-main/球.txt".encode()), "extra")
with z.open("pong-main/wide.txt", "w", force_zip64=True) as file:
    file.write(b"zip64")
z.writestr("pong-main/empty.txt", "")
z.writestr("__MACOSX/pong-main/._pong.py", GAME)
z.writestr("pong-main/.DS_Store", "")`));
  assert.deepEqual(data, { name: "pong", main: "pong.py", files: { "pong.py": GAME, "größe.txt": "dos", "café.txt": "mac", "球.txt": "extra", "wide.txt": "zip64", "empty.txt": "" } });
  assert.deepEqual(leftOut, { "Hidden, or made by the system or a tool.": ["__MACOSX/pong-main/._pong.py", "pong-main/.DS_Store"] });

  const zip64 = pythonZip('zipfile.ZIP64_LIMIT = 1\nwith z.open("a.py", "w", force_zip64=True) as file:\n    file.write(GAME.encode())');
  assert.deepEqual((await importZip(zip64)).data.files, { "a.py": GAME });
});

test("the browser's language tells the encoding of a name from Windows", async (t) => {
  navigator.languages = ["zh-TW"];
  t.after(() => (navigator.languages = ["en"]));
  assert.equal((await importZip(pythonZip('z.writestr(raw("功課.py".encode("big5")), GAME)'))).data.main, "功課.py"); // its second byte is a backslash
});

test("each game of a repository is offered, and every other file is named with a reason", async () => {
  const zip = pythonZip(`
for name in ["r/a/a.py", "r/b/b.py", "r/b/old/b.py", "r/b/parts/hud.py"]:
    z.writestr(name, "import parts.hud\\n" + GAME)
for name in ["r/b/module.py", "r/b/README.md", "r/b/what?.txt", "r/b/../up.txt", "r/b/twice.txt", "r/b/twice.txt"]:
    z.writestr(name, "")
z.writestr("r/b/huge.wav", bytes(17 << 20))
z.writestr("r/b/packed.txt", "x", zipfile.ZIP_BZIP2)
for name in ["locked", "link", "bomb", "changed"]:
    z.writestr(f"r/b/{name}.txt", bytes(100_000))
z.getinfo("r/b/locked.txt").flag_bits |= 1
z.getinfo("r/b/link.txt").external_attr = 0o120777 << 16
z.getinfo("r/b/bomb.txt").file_size = 10
z.getinfo("r/b/changed.txt").CRC = 1`);
  const { candidates, data, leftOut } = await importZip(zip, "b/b.py");
  assert.deepEqual(candidates, ["r/a/a.py", "r/b/b.py", "r/b/old/b.py", "r/b/parts/hud.py"]);
  assert.deepEqual(Object.keys(data.files), ["b.py", "parts/hud.py", "module.py", "twice.txt"]);
  assert.deepEqual(leftOut, {
    "Outside the game's folder.": ["r/a/a.py"],
    "Part of another game.": ["r/b/old/b.py"],
    "Not a kind of file that a game can use.": ["r/b/README.md"],
    "Not a name that a project's file can have.": ["r/b/what?.txt", "r/b/../up.txt"],
    "Another file has the same name.": ["r/b/twice.txt"],
    "Larger than 16 MB.": ["r/b/huge.wav"],
    "Packed in a way that the studio cannot read. Unpack the zip, and open the folder.": ["r/b/packed.txt"],
    "Locked with a password. Unpack the zip, and open the folder.": ["r/b/locked.txt"],
    "A link to another file.": ["r/b/link.txt"],
    "Damaged in the zip.": ["r/b/bomb.txt", "r/b/changed.txt"],
  });
});

test("what does not fit a project is never read, and pictures come before other files", async () => {
  for (const [count, size, fitting] of [[1200, 1, 999], [10, 15 << 20, 4]]) {
    const read = [];
    const entry = (name, size) => ({ name, size, read: async () => new Uint8Array(read.push(name)) });
    const entries = [...Array.from({ length: count }, (_, i) => entry(`${i}.wav`, size)), entry("images/a.png", size), entry("a.py", 1)];
    const main = { path: "a.py", role: "game" };
    const { data, leftOut } = await studio.importProject(entries, main, [main], "");
    assert.deepEqual(read, Object.keys(data.files));
    assert.deepEqual([read.length, read[1], [...leftOut.values()].flat().length], [fitting + 1, "images/a.png", count + 1 - fitting]);
  }
});

test("details that are newer are refused, and damaged ones are named", async () => {
  const zip = (details) => studio.writeZip({ "a.py": GAME, ".playfield-project": details });
  await assert.rejects(importZip(await zip('{"version": 2}')), /newer/);
  for (const details of ["{", '{"version": 1, "name": "x", "main": "gone.py"}']) {
    const { data, leftOut } = await importZip(await zip(details));
    assert.deepEqual([data.main, Object.values(leftOut)], ["a.py", [[".playfield-project"]]]);
  }
});

test("fuzzing: a changed link or zip gives a valid project or a message", async () => {
  let seed = Number(process.env.FUZZ_SEED ?? 1);
  const random = (below) => (seed = (seed * 48271) % 0x7fffffff) % below;
  const mutate = (original) => {
    const bytes = [...original];
    for (let changes = 1 + random(4); changes > 0; changes--) {
      const at = random(bytes.length);
      const insertions = [[random(256)], [0], [255, 255, 255, 255], bytes.slice(random(bytes.length)).slice(0, random(30)), [...Buffer.from(["[", "null", "-", "../", '"', "1e9"][random(6)])]];
      const inserted = insertions[random(insertions.length)];
      bytes.splice(at, random(4) ? inserted.length : random(8), ...inserted);
    }
    return Buffer.from(bytes);
  };
  const payloads = ["game", "bot"].map((kind) => inflateSync(Buffer.from(String(fixture(`${kind}-v1.link`)).split(".")[1], "base64url")));
  const zips = [fixture("game-v1.zip"), fixture("bot-v1.zip"), pythonZip('zipfile.ZIP64_LIMIT = 1\nwith z.open("é/a.py", "w", force_zip64=True) as file:\n    file.write(GAME.encode())')];
  const readers = {
    fragment: () => studio.decodeLink(`#project=${mutate(Buffer.from(link.slice(9))).toString("latin1")}`),
    payload: () => studio.decodeLink(`#project=1.${deflateSync(mutate(payloads[random(2)])).toString("base64url")}.end`),
    zip: async () => (await importZip(mutate(zips[random(3)]))).data,
  };
  const outcomes = new Set();
  for (let round = 0; round < Number(process.env.FUZZ_ROUNDS ?? 400); round++) {
    for (const [name, read] of Object.entries(readers)) {
      const data = await read().catch((error) => {
        assert.ok(error.constructor === Error && !error.code && error.message.endsWith("."), `${name}, round ${round}: ${error.stack}`);
      });
      outcomes.add(`${name} ${data ? "opened" : "refused"}`);
      if (data) assert.deepEqual([typeof data.name, data.main in data.files, Object.keys(data.files).filter(studio.nameProblem)], ["string", true, []]);
    }
  }
  for (const outcome of ["fragment refused", "payload opened", "payload refused", "zip opened", "zip refused"]) assert.ok(outcomes.has(outcome), outcome);
});
