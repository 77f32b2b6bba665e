// "playfield view RESULTS": the report's matches, and the knockout.

import assert from "node:assert/strict";
import { cpSync, existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { launch, namedButton, openPage, playfield, root, roundTrip, scratch, serve } from "./harness.js";

const browser = await launch();
after(() => browser.close());

const bot = (body) => `class MLPlay:\n    ticks = 0\n    def __init__(self, ai_name='', *args, **kwargs):\n        self.seat = ai_name\n    def update(self, scene_info):\n        self.ticks += 1\n        ${body}\n`;

/** Runs a contest, and returns its folder and a function that runs it again with other flags. */
function contest(game, bots, ...flags) {
  const folder = mkdtempSync(join(scratch, "class-"));
  mkdirSync(join(folder, "bots"));
  for (const [name, text] of Object.entries(bots)) writeFileSync(join(folder, "bots", `${name}.py`), text);
  const out = join(folder, "out");
  const run = (...more) => playfield("contest", game, join(folder, "bots"), "--seeds", "1", "-o", out, ...more);
  run(...flags);
  return { out, run };
}

const game = join(scratch, "catch");
cpSync(join(root, "internal/mlgame/runner/testdata/catch"), game, { recursive: true });
const config = JSON.parse(readFileSync(join(game, "game_config.json"), "utf8"));
writeFileSync(join(game, "game_config.json"), JSON.stringify({ ...config, user_num: { min: 2, max: 2 } }));
const MARKUP = "<img src=x>王小明";
const pairs = contest(game, {
  amelia: readFileSync(join(game, "ml/follow.py")),
  [MARKUP]: bot("pass"),
  zebedee: bot("assert self.ticks < 20 or self.seat == '1P', 'zebedee slipped'"),
}, "--set", "apples=8", "--knockout", "3", "--pseudonyms");

const lines = (out) => readFileSync(join(out, "results.jsonl"), "utf8").trim().split("\n").map((line) => JSON.parse(line));
const recordingOf = (out, ...names) => lines(out).find(({ players }) => String(players.map(({ name }) => name)) === String(names)).recording;
const watchURL = (url, recording) => `${url}watch.html?${new URLSearchParams({ match: recording })}`;
const opened = (page) => page.waitForFunction(() => window.latest.timeline);

async function seek(page, tick) {
  await page.evaluate((tick) => [{ type: "pause", paused: true }, { type: "seek", tick }].forEach((request) => window.socket.send(JSON.stringify(request))), tick);
  await roundTrip(page);
}

async function openPlainPage(t, url, viewport = { width: 1024, height: 768 }) {
  const page = await browser.newPage({ viewport });
  const errors = [];
  page.on("pageerror", (error) => errors.push(error.stack));
  t.after(async () => {
    await page.close();
    assert.deepEqual(errors, []);
  });
  await page.goto(url);
  return page;
}

test("two tabs watch two matches, with the names, and each error and result in its turn", async (t) => {
  const { url } = await serve(t, ["view", pairs.out]);
  const first = await openPage(t, browser, watchURL(url, recordingOf(pairs.out, "amelia", "zebedee")));
  const second = await openPage(t, browser, watchURL(url, recordingOf(pairs.out, MARKUP, "amelia")));
  await Promise.all([opened(first), opened(second)]);
  assert.deepEqual(await first.locator(".seat").allTextContents(), ["1P amelia", "2P zebedee"]);
  assert.deepEqual(await second.locator(".seat").allTextContents(), [`1P ${MARKUP}`, "2P amelia"]);
  const panel = () => first.locator("#stream").textContent();
  await seek(first, 18);
  assert.equal(await panel(), "");
  await seek(first, 19);
  assert.match(await panel(), /zebedee slipped/);
  assert.doesNotMatch(await panel(), /Result/);
  await seek(first, 1e6);
  assert.match(await panel(), /Result.*1P amelia/);
  await namedButton(first, "Back to the report").click();
  await first.waitForURL(`${url}index.html`);
});

test("a recording of an MLGame game has the names on its own", async (t) => {
  const page = await openPage(t, browser, (await serve(t, ["view", join(pairs.out, recordingOf(pairs.out, "zebedee", "amelia"))])).url);
  assert.deepEqual(await page.locator(".seat").allTextContents(), ["1P zebedee", "2P amelia"]);
});

test("the knockout fills in, keeps its place, and ends with the champion", async (t) => {
  const { url } = await serve(t, ["view", pairs.out]);
  const page = await openPlainPage(t, `${url}knockout.html`);
  const entries = () => page.locator(".entry").allTextContents();
  await page.getByText(`Next: ${MARKUP} against zebedee`).waitFor();
  assert.deepEqual(await entries(), ["1amelia", "Bye", `2${MARKUP}`, "3zebedee", "1amelia", ""]);

  await page.keyboard.press("Space");
  assert.deepEqual(await page.locator("#heading .side").allTextContents(), [`1P${MARKUP}`, "2Pzebedee"]);
  await page.frameLocator("iframe").locator(".seat").first().waitFor();
  await page.frameLocator("iframe").getByRole("combobox", { name: "Speed" }).selectOption("8");
  await page.getByText("zebedee forfeits.").waitFor();
  await page.reload();
  await page.getByText("Match 2").waitFor();
  assert.deepEqual((await entries()).slice(2), [`2${MARKUP}1`, "3zebedee✕ 0", "1amelia", ""]);

  await page.locator("#bracket").click();
  await page.frameLocator("iframe").locator(".seat").first().waitFor();
  await page.keyboard.press("Space");
  await page.getByText(`${MARKUP} goes through.`).waitFor();
  await page.keyboard.press("ArrowRight");
  assert.equal(await page.locator(".champion").count(), 0);
  await namedButton(page, "Skip to the result").click();
  assert.equal(await page.locator(".champion bdi").textContent(), "amelia");
  assert.equal(await page.locator("img").count(), 0);
});

test("a game for one shows each run, a level tie goes by rank, and a later run removes the bracket", async (t) => {
  const { out, run } = contest("shooter", { ann: bot("pass"), bob: bot("pass") }, "--ticks", "20", "--knockout", "2");
  const { url } = await serve(t, ["view", out]);
  const page = await openPlainPage(t, pathToFileURL(join(out, "knockout.html")).href);
  assert.equal(await page.locator("pre").textContent(), "playfield view .");
  await page.goto(`${url}knockout.html`);
  await page.getByText("Next: ann").waitFor();
  await page.keyboard.press("Enter");
  await page.getByText("Next: bob").waitFor();
  assert.deepEqual(await page.locator(".entry").allTextContents(), ["1ann0", "2bob"]);
  await page.keyboard.press("ArrowRight");
  await page.getByText("ann: score 0. bob: score 0. Level, so they play another seed.").waitFor();
  for (let i = 0; i < 4; i++) await page.keyboard.press("ArrowRight");
  await page.getByText("Still level, so ann wins on ranking.").waitFor();

  run("--ticks", "20");
  assert.equal(existsSync(join(out, "knockout.html")), false);
  await page.reload();
  await page.getByText("This contest has no knockout.").waitFor();
});

test("a forfeit in one of Playfield's games shows when it happens, and a missing recording says so", async (t) => {
  const { out } = contest("blocks", { ann: bot("pass"), bob: bot("assert self.ticks < 20; return 'left'") }, "--ticks", "60", "--set", "mode=versus");
  const { url } = await serve(t, ["view", out]);
  const page = await openPage(t, browser, watchURL(url, recordingOf(out, "ann", "bob")));
  await opened(page);
  await seek(page, 18);
  assert.equal(await page.locator("#bot-output").isVisible(), false);
  await seek(page, 19);
  assert.match(await page.locator("#bot-output").textContent(), /bob forfeited/);

  rmSync(join(out, recordingOf(out, "ann", "bob")));
  await page.reload();
  await page.getByText("run the contest again").waitFor();
});

test("only the report and the listed matches are served", async (t) => {
  const { out } = contest("shooter", { ann: bot("pass") }, "--ticks", "5");
  const recording = recordingOf(out, "ann");
  for (const name of ["grades.csv", "notes.html", "recordings/ann/seed-9.json", "../outside.json"]) cpSync(join(out, recording), join(out, name));
  rmSync(join(out, "ranking.csv"));
  symlinkSync(join(out, "../outside.json"), join(out, "ranking.csv"));
  const { url } = await serve(t, ["view", out]);
  const refused = ["grades.csv", "notes.html", "feedback/ann.html", "ranking.csv", "recordings/ann/seed-9.json", "watch.html?match=../outside.json"];
  for (const path of refused) assert.equal((await fetch(url + path)).status, 404, path);
  const page = await openPage(t, browser, `${url}_playfield/?match=recordings/ann/seed-9.json`);
  await page.getByText("the contest lists no such match").waitFor();
  await page.goto(url + recording); // as the reports of earlier releases link to it
  await opened(page);
  assert.deepEqual(await page.locator(".seat").allTextContents(), ["ann"]);
});

test("a stage's matches play from its pages, whether the whole contest is served or the stage alone", async (t) => {
  const { out } = contest(game, { ann: bot("pass"), bob: bot("pass") }, "--ticks", "5", "--each", "apples=1,2");
  const [stage, other] = JSON.parse(readFileSync(join(out, "stages.json"), "utf8")).folders;
  for (const folder of [out, join(out, stage)]) {
    const { url } = await serve(t, ["view", folder]);
    const page = await openPlainPage(t, `${url}${stage}/matches/1.html`);
    await page.locator("a[href*='match=']").first().click();
    await page.locator(".seat").first().waitFor();
    await namedButton(page, "Back to the report").click();
    await page.waitForURL(`${url}${stage}/matches/1.html`);
    assert.equal((await fetch(`${url}${other}/index.html`)).status, folder === out ? 200 : 404);
  }
});

test("the public folder sends no student's name", async (t) => {
  const own = contest("blocks", { amelia: bot("pass"), zebedee: bot("raise ValueError('zebedee slipped')") }, "--ticks", "5", "--set", "mode=versus", "--pseudonyms");
  for (const { out } of [pairs, own]) {
    const { url } = await serve(t, ["view", join(out, "public")]);
    const page = await openPlainPage(t, url);
    const sent = [await page.content(), await (await fetch(`${url}public/knockout/knockout.json`)).text()];
    page.on("websocket", (socket) => socket.on("framereceived", ({ payload }) => sent.push(String(payload))));
    for (const link of new Set(await page.locator("a[href*='match=']").evaluateAll((all) => all.map((a) => a.href)))) {
      await page.goto(link);
      await page.locator(".seat").first().waitFor();
      await page.keyboard.press("End");
      await page.locator("aside:visible").waitFor();
      if (out === own.out) await Promise.all([page.waitForEvent("download"), namedButton(page, "Download replay").click()]);
    }
    assert.match(sent.join(), /P\) forfeits|the details are private/);
    assert.doesNotMatch(sent.join(), /amelia|zebedee|王小明/);
    const recording = lines(out)[0].recording;
    for (const path of ["results.jsonl", "pseudonyms.json", "knockout/knockout.json", recording, `public/watch.html?match=../${recording}`]) {
      assert.equal((await fetch(url + path)).status, 404, path);
    }
  }
});
