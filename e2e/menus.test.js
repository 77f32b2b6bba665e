// Slips that must not cost a player their game, their record or their settings.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import {
  currentTick, DESKTOP, launch, namedButton, openPage, panel, phone, playfield, roundTrip, scratch, serve, startGame, waitForPlay, waitForTicks,
} from "./harness.js";

const browser = await launch();
after(() => browser.close());

const state = (page) => page.evaluate(() => window.latest.state);
const stored = (page) => page.evaluate(() => JSON.parse(localStorage.getItem("playfield.v1")) ?? {});
const open = async (t, args, init) => openPage(t, browser, (await serve(t, args)).url, DESKTOP, init);

async function scorePoints(page) {
  await page.keyboard.press("Space");
  await waitForTicks(page, 3);
}

test("nobody wins a match that is quit, and a bot that forfeits loses", async (t) => {
  const page = await startGame(t, browser, DESKTOP, "blocks", "--set", "mode=versus");
  await page.keyboard.press("Escape");
  await namedButton(page, "Quit").click();
  await panel(page, "No winner").waitFor();

  const bot = join(scratch, "crash.py");
  writeFileSync(bot, "class MLPlay:\n  def update(self, info): 1 / 0");
  await panel(await startGame(t, browser, DESKTOP, "blocks", "--bot", bot, "--bot", "idle", "--set", "mode=versus"), "idle wins").waitFor();
});

test("a tap on the picture resumes", async (t) => {
  const page = await startGame(t, browser, phone(390, 740), "blocks");
  const { match } = await state(page);
  await page.evaluate(() => dispatchEvent(new Event("blur")));
  await panel(page, "Paused").waitFor();
  const box = await page.locator("#stage canvas").boundingBox();
  await page.touchscreen.tap(box.x + box.width / 2, box.y + box.height / 2);
  await waitForPlay(page);
  assert.equal((await state(page)).match, match);
});

test("Back pauses, then shows the result, and only then leaves", async (t) => {
  const page = await open(t, []);
  await page.locator("a[href='#blocks']").click();
  await namedButton(page, "Play").click();
  await waitForPlay(page);
  await scorePoints(page);
  const back = async (expected) => {
    await page.evaluate(() => history.back());
    await panel(page, expected).waitFor();
  };
  await back("Paused");
  await page.waitForFunction(() => history.state?.match);
  await namedButton(page, "Settings").click();
  await back("Paused");
  await page.waitForFunction(() => history.state?.match);
  await back("Game over");
  await page.waitForFunction(() => history.state?.match);
  assert.ok((await stored(page))["best/blocks/marathon"] > 0);
  await back("Blocks");
  await page.evaluate(() => history.back());
  await page.locator("a[href='#blocks']").waitFor();
});

test("Restart keeps a record, and the mode, whatever another tab chooses", async (t) => {
  const page = await startGame(t, browser, DESKTOP, "blocks");
  await scorePoints(page);
  await page.evaluate(() => localStorage.setItem("playfield.v1", '{"setting/blocks/mode":"sprint"}'));
  await page.reload();
  await panel(page, "Paused").waitFor();
  const { match } = await state(page);
  await namedButton(panel(page, "Paused"), "Restart").click();
  await page.getByText(/^New best!/).waitFor();
  await page.waitForFunction((match) => window.latest.state.match !== match, match);
  assert.equal((await state(page)).mode, "marathon");
  assert.ok((await stored(page))["best/blocks/marathon"] > 0);
});

test("the arrows pass through every field of a form and change none", async (t) => {
  const page = await open(t, ["play", "blocks"]);
  for (const form of ["Settings", "Practice"]) {
    await namedButton(page, form).click();
    const values = () => page.locator("#overlay :is(input, select, textarea)").evaluateAll((all) => all.map((field) => field.value));
    const before = await values();
    for (const key of ["ArrowDown", "ArrowUp"]) {
      let presses = 0;
      do {
        await page.keyboard.press(key);
        assert.ok(++presses < 100, `${key} sticks in ${form}`);
      } while (!(await page.evaluate(() => document.activeElement.matches(".primary"))));
    }
    assert.deepEqual(await values(), before);
    await page.keyboard.press("Escape");
  }
  assert.deepEqual(await stored(page), {});
});

test("a double click on Done or Menu starts no game", async (t) => {
  const page = await open(t, ["play", "blocks"]);
  async function doubleClick(name) {
    await namedButton(page, name).click();
    await panel(page, "Blocks").waitFor();
    await page.mouse.down({ clickCount: 2 });
    await page.mouse.up({ clickCount: 2 });
    await roundTrip(page);
    assert.equal((await state(page)).screen, "menu");
  }
  await namedButton(page, "Settings").click();
  await doubleClick("Done");
  await namedButton(page, "Play").click();
  await waitForPlay(page);
  await page.keyboard.press("Escape");
  await namedButton(page, "Quit").click();
  await doubleClick("Menu");
});

test("Enter works the menus even when it is bound to Restart", async (t) => {
  const page = await open(t, ["play", "blocks"], () => localStorage.setItem("playfield.v1", '{"keys/blocks":{":restart":["Enter"]}}'));
  await page.keyboard.press("Enter");
  await waitForPlay(page);
  const { match } = await state(page);
  await page.keyboard.press("Escape");
  await panel(page, "Paused").waitFor();
  await page.keyboard.press("Enter");
  await waitForPlay(page);
  assert.equal((await state(page)).match, match);
  await page.keyboard.press("Enter");
  await page.waitForFunction((match) => window.latest.state.match !== match, match);
});

test("the viewer's keys work after a click on any of its controls", async (t) => {
  const file = join(scratch, "watched.json");
  playfield("run", "blocks", "--bot", "idle", "--ticks", "3000", "--record", file);
  const page = await open(t, ["view", file]);
  await page.keyboard.press("Space");
  await page.waitForFunction(() => window.latest.state.paused);
  for (const control of ["#playback-bar select", "#title-bar h1", "#playback-bar .time"]) {
    await page.locator(control).dispatchEvent("pointerdown");
    await page.locator(control).focus();
    await roundTrip(page);
    const tick = await currentTick(page);
    await page.keyboard.press("ArrowRight");
    await page.waitForFunction((tick) => window.latest.frame.frame.frame === tick + 1, tick);
  }
  assert.equal((await state(page)).speed, 1);
});

test("errors are in the page's language, and go once they are mended", async (t) => {
  const page = await open(t, [], () => localStorage.setItem("playfield.v1", '{"language":"de"}'));
  const file = join(scratch, "whole.json");
  playfield("run", "blocks", "--bot", "idle", "--ticks", "30", "--record", file);
  const upload = (buffer) => page.locator("input[type=file]").setInputFiles({ name: "a.json", mimeType: "application/json", buffer });
  await upload(readFileSync(file).subarray(0, 200));
  await page.getByText("Die Aufnahme ist abgeschnitten").waitFor();
  await upload(readFileSync(file));
  await page.waitForFunction(() => window.latest.state.screen === "viewer");
  assert.ok(await page.locator("#toast").isHidden());

  await page.evaluate(() => (location.hash = "#blocks"));
  await page.locator("#overlay .row button").first().click();
  await page.locator("input[name=seed]").fill("x");
  await page.keyboard.press("Enter");
  await page.getByText("keine ganze Zahl").waitFor();
  await page.locator("input[name=seed]").fill("7");
  assert.equal(await page.locator("#overlay .error").textContent(), "");
});

test("the start screen names a bot, a save reloads it, and its traceback outlasts a reload", async (t) => {
  const [bot, helper] = ["saved.py", "saved_helper.py"].map((name) => join(scratch, name));
  writeFileSync(bot, "import saved_helper\nclass MLPlay:\n  def update(self, info): print(saved_helper.word())");
  writeFileSync(helper, "def word(): return 1 / 0");
  const page = await open(t, ["play", "blocks", "--bot", bot]);
  await page.getByText("Played by saved.py").waitFor();
  await namedButton(page, "Play").click();
  await panel(page, "Game over").waitFor();
  await page.reload();
  await page.getByRole("log").getByText("ZeroDivisionError").waitFor();
  writeFileSync(helper, "def word(): return 'mended'");
  await page.getByRole("log").getByText("mended").first().waitFor();
  assert.doesNotMatch(await page.getByRole("log").textContent(), /ZeroDivisionError/);
});

test("a blocked Gamepad API leaves the mouse working", async (t) => {
  const page = await open(t, ["play", "blocks"], () => {
    navigator.getGamepads = () => {
      throw new DOMException("disallowed by permissions policy", "SecurityError");
    };
  });
  await page.locator("#stage canvas").click();
  await waitForPlay(page);
});

test("a gamepad with another mapping neither restarts the game nor holds a direction", async (t) => {
  const page = await startGame(t, browser, DESKTOP, "blocks");
  const { match } = await state(page);
  await page.evaluate(() => {
    const buttons = Array.from({ length: 12 }, (_, i) => ({ pressed: i === 8 }));
    const gamepad = { index: 0, mapping: "", buttons, axes: [-1, 0] };
    navigator.getGamepads = () => [gamepad];
    window.inputs = 0;
    const send = window.socket.send.bind(window.socket);
    window.socket.send = (text) => {
      if (text.includes('"input"')) window.inputs++;
      send(text);
    };
    dispatchEvent(Object.assign(new Event("gamepadconnected"), { gamepad }));
  });
  await page.getByText("layout is unknown").waitFor();
  await waitForTicks(page, 5);
  assert.equal((await state(page)).match, match);
  assert.equal(await page.evaluate(() => window.inputs), 0);
});

test("the page says so when its code is served as plain text", async (t) => {
  const { url } = await serve(t, []);
  const page = await browser.newPage();
  t.after(() => page.close());
  await page.route("**/main.js", async (route) => route.fulfill({ response: await route.fetch(), contentType: "text/plain" }));
  await page.goto(url);
  await page.waitForSelector("html.has-error #load-failure", { state: "visible" });
  assert.match(await page.locator("#load-failure").textContent(), /playfield serve/);
});
