import assert from "node:assert/strict";
import { cpSync, existsSync, mkdirSync, mkdtempSync, readFileSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";
import { launch, phone, playfield, root, scratch } from "./harness.js";

const browser = await launch();
after(() => browser.close());

const game = join(scratch, "catch");
cpSync(join(root, "internal/mlgame/runner/testdata/catch"), game, { recursive: true });
const config = JSON.parse(readFileSync(join(game, "game_config.json"), "utf8"));
writeFileSync(join(game, "game_config.json"), JSON.stringify({ ...config, user_num: { min: 1, max: 4 } }));

const bot = (body) => `class MLPlay:\n    def update(self, scene_info):\n        ${body}\n`;
const hostile = "Dmitri <img src=x onerror=alert(1)>";
const students = {
  Amelia: readFileSync(join(game, "ml/follow.py")),
  Bruno: bot("pass"),
  Carla: bot("pass"),
  [hostile]: bot("print('</pre><script>alert(2)</script>'); raise ValueError('Dmitri ' + 'unlike Ame' + 'lia')"),
};
const bots = join(scratch, "students");
mkdirSync(bots);
for (const [name, code] of Object.entries(students)) writeFileSync(join(bots, `${name}.py`), code);

const filesIn = (folder) =>
  readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name));

for (const [kind, flags, expected] of [
  ["stages", "--each apples=2,3 --metric score,ticks:low", /score \(more is better\), then ticks \(less is better\)/],
  ["Swiss rounds", "--players 2 --swiss 2", /Rating.*\d{4} to \d{4}/s],
  ["three sides", "--players 3", /share of the other sides/],
  ["teams", "--teams 2,2", /all the seats of a team/],
]) {
  test(`the pages for ${kind} fit a phone, link to what exists, and tell nobody of another student`, async (t) => {
    const out = mkdtempSync(join(scratch, "the results "));
    playfield("contest", game, bots, "--seeds", "1", "--pseudonyms", "-o", out, ...flags.split(" "));
    const page = await browser.newPage(phone(360, 740));
    t.after(() => page.close());
    for (const file of filesIn(out).filter((name) => name.endsWith(".html"))) {
      await page.goto(pathToFileURL(file).href);
      const seen = await page.evaluate(() => ({
        markup: document.querySelectorAll("img, script").length,
        width: document.documentElement.scrollWidth,
        links: [...document.links].map((a) => a.href),
      }));
      assert.deepEqual([seen.markup, seen.width], [0, 360], file);
      for (const link of seen.links) {
        const target = fileURLToPath(link);
        assert.ok(existsSync(target) && existsSync(join(out, new URL(link).searchParams.get("match") ?? "")), link);
        assert.ok(!file.startsWith(join(out, "public")) || target.startsWith(join(out, "public")), link);
      }
    }
    await page.goto(pathToFileURL(join(out, "index.html")).href);
    assert.match(await page.locator("main").innerText(), expected);

    const names = /Amelia|Bruno|Carla|Dmitri/gi;
    for (const file of filesIn(join(out, "public"))) assert.doesNotMatch(file + readFileSync(file, "utf8"), names);
    const key = JSON.parse(readFileSync(join(out, "pseudonyms.json"), "utf8")).pseudonyms;
    const pages = filesIn(join(out, "feedback"));
    assert.equal(pages.length, 4);
    for (const file of pages) {
      const [own, text] = [file.match(names)[0], readFileSync(file, "utf8")];
      assert.deepEqual([...new Set(text.match(names))], [own]);
      assert.equal(text.includes("ValueError"), own === "Dmitri");
      assert.deepEqual(
        Object.keys(key).filter((name) => text.includes(key[name])),
        [own === "Dmitri" ? hostile : own],
      );
    }
    for (const file of filesIn(join(out, "public")).filter((name) => name.endsWith("ranking.csv"))) {
      const rows = readFileSync(file, "utf8").trim().split("\r\n").slice(1);
      const expected = [...rows.filter((row) => /^\d/.test(row)).sort(), ...rows.filter((row) => row.startsWith(",")).sort()];
      assert.deepEqual(rows, expected, "ties are in the order of their pseudonyms, and bots with no rank come last");
    }
  });
}
