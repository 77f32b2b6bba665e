// Nothing covers or cuts anything else: on every screen, in every language, at every size, with and without touch.
// Set PLAYFIELD_SCREENSHOTS to a folder to get a picture of each screen at each size.

import assert from "node:assert/strict";
import { readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, describe, test } from "node:test";
import { launch, namedButton, openPage, root, roundTrip, sampler, scratch, serve, waitForPaint, waitForPlay } from "./harness.js";
import { layoutProblems } from "./layoutproblems.js";

const browser = await launch();
after(() => browser.close());

const SCREENSHOTS = process.env.PLAYFIELD_SCREENSHOTS;

/** English is last, so that a test can find buttons by their names between two checks. */
const LANGUAGES = [...readdirSync(join(root, "internal/web/page/web/languages")).map((name) => name.replace(".js", "")), "en"];

/** Between them, the sizes reach each arrangement in layout.css at its tightest. */
const DEVICES = {
  touch: { hasTouch: true, sizes: [[320, 568], [568, 320], [390, 844], [844, 390], [1024, 768]] },
  desktop: { hasTouch: false, sizes: [[320, 568], [568, 320], [700, 900], [800, 520], [1280, 720]] },
};

/** Runs in the page. Painting in software is slow, and changes no box. */
async function skipPainting() {
  (await import("./painter.js")).Painter.prototype.paint = () => {};
}

/** Runs in the page: measures it in each language, once the host has sent its own texts and stage for that language. */
async function problemsByLanguage(languages) {
  const { chooseLanguage } = await import("./language.js");
  const frame = () => new Promise(requestAnimationFrame);
  const found = {};
  for (const language of languages) {
    chooseLanguage(language);
    window.roundTripDone = false;
    window.socket.send('{"type":"round-trip"}');
    while (!window.roundTripDone) await frame();
    // The canvas may not have been fitted to its new room yet.
    let problems = window.layoutProblems();
    if (problems.length) problems = await frame().then(frame).then(window.layoutProblems);
    for (const problem of problems) (found[problem] ??= []).push(language);
  }
  return Object.entries(found).map(([problem, languages]) => `${problem} (${languages})`);
}

/**
 * Defines a test for each device, which opens "playfield ARGS..." and calls `visit(page, check)`.
 * `check(screen, prepare)` measures the screen at every size, after calling `prepare` at each.
 */
function screens(title, args, visit, init = null) {
  for (const [device, { hasTouch, sizes }] of Object.entries(DEVICES)) {
    test(`${title}, ${device}`, { timeout: 180_000 }, async (t) => {
      const page = await openPage(t, browser, (await serve(t, args)).url, { hasTouch, reducedMotion: "reduce" }, init);
      await page.evaluate(`window.layoutProblems = ${layoutProblems}; undefined`);
      if (!SCREENSHOTS) await page.evaluate(skipPainting);
      const found = [];
      await visit(page, async (screen, prepare = null) => {
        for (const [width, height] of sizes) {
          await page.setViewportSize({ width, height });
          await prepare?.();
          await waitForPaint(page);
          const problems = await page.evaluate(problemsByLanguage, LANGUAGES);
          found.push(...problems.map((problem) => `${screen} at ${width}x${height}: ${problem}`));
          if (SCREENSHOTS) await page.screenshot({ path: join(SCREENSHOTS, `${screen}-${device}-${width}x${height}.png`) });
        }
      });
      assert.ok(!found.length, found.join("\n"));
    });
  }
}

const click = (page, name) => namedButton(page, name).last().click();
const waitForPanel = (page, name) => page.waitForSelector(`#overlay.${name}:not(.cooldown)`);

async function play(page) {
  await click(page, "Play");
  await waitForPlay(page);
}

async function pause(page) {
  await page.keyboard.press("Escape");
  await waitForPanel(page, "pause");
}

/** Keeps a game that nobody plays from ending. */
const restart = (page) => () => page.keyboard.press("r");

function scratchFile(name, text) {
  writeFileSync(join(scratch, name), text);
  return join(scratch, name);
}

/** It prints at first, and fails when a key is pressed. */
const bot = scratchFile("a_bot_with_a_long_name.py", `class MLPlay:
    def update(self, info, keyboard):
        if info["frame"] < 20:
            print("frame", info["frame"], "is one that I have a good deal to say about")
        if keyboard:
            raise ValueError("the board has no column 10, since its columns are numbered from 0")
`);

const script = scratchFile("keys.star", `def setup():
    game.count = 0

def update():
    if held("left") or held("right") or held("space") or held("enter") or held("a") or held("b") or held("c") or held("d") or held("e"):
        game.count += 1
    if held("q"):
        lose()

def on_key(key):
    print("pressed", key)

def draw():
    rect(0, 0, 100, 100, "skyblue")
`);

function storeLongBests() {
  const modes = { blocks: ["marathon", "sprint", "ultra", "endless", "classic", "versus", "research"], rings: ["run", "act1", "act2", "act3", "walk"], shooter: ["campaign", "endless"] };
  const bests = Object.entries(modes).flatMap(([game, list]) => list.map((mode) => [`best/${game}/${mode}`, 1234567]));
  localStorage["playfield.v1"] ??= JSON.stringify(Object.fromEntries(bests));
}

describe("nothing covers or cuts anything else", { concurrency: 3 }, () => {
  screens("the front page", [], async (page, check) => {
    await page.locator(".bests b").first().waitFor();
    await check("front page");
  }, storeLongBests);

  screens("the menus", ["play", "blocks"], async (page, check) => {
    await check("start");
    await click(page, "Practice");
    await check("practice");
    await page.keyboard.press("Escape");
    await click(page, "Settings");
    await check("settings");
  }, storeLongBests);

  screens("versus", ["play", "blocks", "--set", "mode=versus"], async (page, check) => {
    await check("start with seats");
    await play(page);
    await check("versus", restart(page));
    await pause(page);
    await check("pause");
    await click(page, "Quit");
    await waitForPanel(page, "end");
    await check("game over");
    await click(page, "Watch replay");
    await page.getByLabel("Seek").waitFor();
    await click(page, "View controls");
    await check("viewer");
  });

  screens("the history and a replay's result", ["play", "blocks"], async (page, check) => {
    await play(page);
    while (!(await page.evaluate(() => window.latest.state.ending))) await page.keyboard.press("Space");
    await waitForPanel(page, "end");
    await click(page, "History");
    await page.getByRole("dialog").getByRole("listitem").first().waitFor();
    await check("history");
    await click(page, "Watch replay");
    await page.waitForFunction(() => window.latest.state.screen === "viewer");
    await page.evaluate(() => window.socket.send('{"type":"seek","tick":1000000}'));
    await page.locator("#replay-result .panel").waitFor();
    await check("replay's result");
  });

  screens("a room", ["play", "blocks", "--set", "mode=versus", "--lan"], async (page, check) => {
    await page.getByLabel("Player 2").selectOption("guest");
    await click(page, "Open a room");
    await page.getByLabel("The room's link").waitFor();
    await check("lobby");
  });

  screens("a practice game with the view toolbar", ["play", "shooter", "--seed", "1"], async (page, check) => {
    await play(page);
    await click(page, "View controls");
    await check("toolbar", restart(page));
    await pause(page);
    await check("paused toolbar");
  });

  screens("watching a bot", ["play", "rings", "--bot", bot], async (page, check) => {
    await check("start with a bot");
    await play(page);
    await page.getByRole("log").getByText("frame 19").waitFor();
    await pause(page);
    await check("prints");
    await click(page, "Resume");
    await waitForPlay(page);
    await page.keyboard.down("ArrowLeft");
    await waitForPanel(page, "end");
    await check("traceback");
  });

  screens("playing against a bot that prints", ["play", "blocks", "--set", "mode=versus", "--bot", bot], async (page, check) => {
    await play(page);
    await page.getByRole("log").getByText("frame 19").waitFor();
    await check("printing opponent");
    await pause(page);
    await check("paused printing opponent");
  });

  screens("MLGame's stream", ["view", sampler], async (page, check) => {
    await page.locator("#stream").waitFor();
    await check("stream");
  });

  screens("the studio", ["play", script], async (page, check) => {
    await page.locator("#studio").waitFor();
    await waitForPlay(page);
    await page.keyboard.press("Space");
    await click(page, "Show or hide the code");
    await check("script");
    await click(page, "Show or hide the code");
    await page.keyboard.press("Escape");
    await check("studio");
    await page.keyboard.press("Escape");
    await waitForPlay(page);
    await page.keyboard.down("q");
    await waitForPanel(page, "end");
    await check("studio game over");
  });

  test("Restart and Quit are a finger's width from where the touch controls were", async (t) => {
    const page = await openPage(t, browser, (await serve(t, ["play", "blocks"])).url, { hasTouch: true, reducedMotion: "reduce" });
    const boxes = (locator) => locator.evaluateAll((all) => all.map((element) => element.getBoundingClientRect().toJSON()));
    await play(page);
    for (const [width, height] of [...DEVICES.touch.sizes, [844, 340], [1366, 700]]) {
      await page.setViewportSize({ width, height });
      const pads = await boxes(page.locator(".pad"));
      await pause(page);
      const buttons = await boxes(page.getByRole("dialog").getByRole("button", { name: /Restart|Quit/ }));
      assert.deepEqual([pads.length, buttons.length], [2, 2]);
      for (const [a, b] of pads.flatMap((pad) => buttons.map((button) => [pad, button]))) {
        const gap = Math.max(a.left - b.right, b.left - a.right, a.top - b.bottom, b.top - a.bottom);
        assert.ok(gap >= 44, `the gap is ${gap} pixels at ${width}x${height}`);
      }
      await click(page, "Resume");
      await waitForPlay(page);
      await roundTrip(page);
    }
  });
});
