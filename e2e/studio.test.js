// The studio: a script in one window and its game in another.

import assert from "node:assert/strict";
import { mkdtempSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { DESKTOP, touchDriver, launch, namedButton, panel, phone, playfield, waitForPlay, downloadRecording, scratch, serve, waitForTicks, openPage } from "./harness.js";

const browser = await launch();
after(() => browser.close());

const SHIP = `WIDTH, HEIGHT = 640, 480

def setup():
    game.ship = obj(x=40, y=240)
    game.bullets = []

def on_key(key):
    if key == "space" and len(game.bullets) < 5:
        game.bullets.append(obj(x=game.ship.x, y=game.ship.y))
        print("<b>fire</b>", len(game.bullets))

def update():
    if held("up"):
        game.ship.y -= 3
    for b in game.bullets:
        b.x += 8
    game.bullets = [b for b in game.bullets if b.x < WIDTH]

def draw():
    rect(game.ship.x, game.ship.y, 24, 12, "skyblue")
    for b in game.bullets:
        rect(b.x, b.y, 8, 2, "yellow")
`;

/** Opens a script in the studio. `save` replaces the file as an editor that renames does. */
async function openStudio(t, text, device = DESKTOP) {
  const file = join(mkdtempSync(join(scratch, "我的 game")), "game.star");
  const save = (text) => {
    writeFileSync(`${file}.tmp`, text);
    renameSync(`${file}.tmp`, file);
  };
  save(text);
  const server = await serve(t, ["play", file]);
  const page = await openPage(t, browser, server.url, device);
  await page.waitForFunction(() => window.latest.scriptSource);
  return { page, save, file, log: server.log };
}

const line = (page, number) => page.locator(`.listing li[data-line="${number}"]`);
const shapes = (page) => page.evaluate(() => window.latest.frame.frame.object_list);
const state = (page) => page.evaluate(() => window.latest.state);
const waitForColor = (page, color) => page.waitForFunction((color) => window.latest.frame.frame.object_list[0]?.color === color, color);

async function pause(page) {
  await page.keyboard.press("KeyP");
  await page.waitForFunction(() => window.latest.state.paused && window.latest.tickInfo.tick === window.latest.timeline.first + window.latest.timeline.position);
}

async function climb(page) {
  await page.keyboard.down("ArrowUp");
  await waitForTicks(page, 10);
  await page.keyboard.up("ArrowUp");
  await waitForTicks(page, 3);
}

test("any tick shows its lines, conditions, changes and printing, and play goes on from it", async (t) => {
  const { page, log } = await openStudio(t, SHIP);
  await waitForPlay(page);
  await waitForTicks(page, 5);
  await page.keyboard.press("Space");
  await climb(page);
  await pause(page);
  const end = await page.evaluate(() => window.latest.tickInfo.tick);
  assert.equal(await line(page, 13).locator(".outcomes").textContent(), "false");
  assert.deepEqual(await page.locator(".listing .ran").evaluateAll((all) => all.slice(0, 3).map((row) => row.dataset.line)), ["12", "13", "15"]);

  await namedButton(page, "Previous key press").click();
  await page.locator(".status", { hasText: "pressed up" }).waitFor();
  assert.equal(await line(page, 13).locator(".outcomes").textContent(), "true");
  assert.match(await page.locator(".tree").textContent(), /game\.ship x=40 y=240 → 237/);

  await page.evaluate(() => window.socket.send('{"type":"seek","tick":0}'));
  await page.locator(".status", { hasText: "The start" }).waitFor();
  assert.match(await line(page, 4).getAttribute("class"), /ran/);
  await namedButton(page, "Next key press").click();
  await page.locator(".status", { hasText: "pressed space" }).waitFor();
  assert.deepEqual(await line(page, 8).locator(".condition.true").allTextContents(), ["key == ", '"space"', "len(game.bullets) < ", "5"]);
  assert.equal(await page.locator(".tick-output").textContent(), "<b>fire</b> 1");
  assert.match(log(), /^<b>fire<\/b> 1$/m);

  const box = await page.locator("canvas").boundingBox();
  await page.mouse.move(box.x + (box.width * 44) / 640, box.y + (box.height * 249) / 480);
  assert.match(await page.getByRole("tooltip").textContent(), /game\.star, line 20rect\(game\.ship\.x/);
  assert.match(await line(page, 20).getAttribute("class"), /highlighted/);

  const from = await page.evaluate(() => window.latest.tickInfo.tick);
  await page.keyboard.press("ArrowLeft");
  await page.waitForFunction((tick) => window.latest.tickInfo.tick === tick, from - 1);
  assert.equal(await page.evaluate(() => window.latest.timeline.frames), end + 1);
  await page.keyboard.press("KeyP");
  await waitForPlay(page);
  await waitForTicks(page, 30);
  const { observation } = await downloadRecording(page);
  assert.deepEqual(observation, { ship: { x: 40, y: 240 }, bullets: [] });
  assert.equal((await state(page)).practice, true);
});

test("a save keeps the state, in a timeline that replays and sets no best score", async (t) => {
  const { page, save } = await openStudio(t, SHIP);
  await waitForPlay(page);
  await climb(page);
  const [{ y }] = await shapes(page);
  assert.ok(y < 240);
  assert.equal((await state(page)).practice, false);

  save(SHIP.replace("skyblue", "red").replace("game.bullets = []", "game.bullets = []\n    game.score = 7").replace('held("up")', 'held("w")'));
  await waitForColor(page, "#FF0000");
  assert.equal((await shapes(page))[0].y, y);
  assert.match(await page.locator("#toast").textContent(), /restart to see your new setup/);
  await page.keyboard.press("KeyW");
  await page.waitForFunction((y) => window.latest.frame.frame.object_list[0].y < y, y);
  const { result, observation } = await downloadRecording(page);
  assert.equal(result.players[0].score, 7);
  assert.ok(observation.ship.y < y);
  assert.equal((await state(page)).practice, true);
});

test("a save can replay the game from its start", async (t) => {
  const { page, save } = await openStudio(t, SHIP);
  await waitForPlay(page);
  await page.getByLabel("When the code changes").selectOption("replay");
  await climb(page);
  await pause(page);
  const [{ y }] = await shapes(page);
  save(SHIP.replace("-= 3", "-= 6").replace("skyblue", "red"));
  await waitForColor(page, "#FF0000");
  assert.equal(240 - (await shapes(page))[0].y, 2 * (240 - y));
  assert.equal((await state(page)).paused, true);
});

test("a fault keeps the frame and the state, and the next save carries on", async (t) => {
  const { page, save, log } = await openStudio(t, SHIP);
  await waitForPlay(page);
  await climb(page);
  const [{ y }] = await shapes(page);
  const faults = [
    [SHIP.replace("def update():", "def update()："), 12, /full-width/],
    [SHIP.replace('if held("up")', "if game.shpi"), 13, /Did you mean ship\?/],
    [SHIP.replace("def draw():", "def draw():\n    game.ship.y = 0"), 20, /Move the change to update/],
    [SHIP.replace("def update():", "def update():\n    while True:\n        pass"), 13, /never ends/],
    [SHIP.replace("def update():", "def update():\n    game.all = [0] * 1000000000"), 13, /too much memory/],
  ];
  for (const [text, number, words] of faults) {
    save(text);
    await page.locator(".script-error", { hasText: words }).waitFor();
    await page.locator(`.listing li.error-line[data-line="${number}"]`).waitFor();
    assert.deepEqual((await shapes(page)).map((shape) => shape.y), [y]);
    assert.equal((await state(page)).paused, true);
  }
  for (const [, number, words] of faults) assert.match(log(), new RegExp(`game\\.star:${number}: [^]*?${words.source}`));
  save(SHIP.replace("skyblue", "red"));
  await waitForColor(page, "#FF0000");
  await waitForPlay(page);
  assert.equal((await shapes(page))[0].y, y);
  assert.equal(await page.locator(".script-error").count(), 0);
});

test("a script that is faulty from the first opens, and starts when it is mended", async (t) => {
  const { page, save } = await openStudio(t, SHIP.replace("def update", "def updaet"));
  await page.locator(".script-error", { hasText: "Did you mean def update():?" }).waitFor();
  save(SHIP);
  await waitForPlay(page);
  await climb(page);
  assert.ok((await shapes(page))[0].y < 240);
  assert.equal((await state(page)).practice, false);
});

test("a script has a best score, a pointer and sounds, and its recording opens in the arcade", async (t) => {
  const { page } = await openStudio(t, 'def on_click(x, y):\n    game.score = x\n    sound("win")\n    win()\n');
  await waitForPlay(page);
  const box = await page.locator("canvas").boundingBox();
  await page.mouse.click(box.x + (box.width * 100.9) / 640, box.y + 100);
  await panel(page, "Complete!").getByText(/New best! (99|100)/).waitFor();
  assert.deepEqual(await page.evaluate(() => window.soundsPlayed), ["win"]);
  const { path } = await downloadRecording(page, () => panel(page, "Complete!").getByRole("button", { name: "Download replay" }).click());

  await namedButton(page, "Step back").click();
  await panel(page, "Complete!").waitFor({ state: "hidden" });

  const arcade = await openPage(t, browser, (await serve(t, ["play"])).url);
  await arcade.locator("input[type=file]").setInputFiles(path);
  await arcade.waitForFunction(() => window.latest.state.screen === "viewer" && window.latest.state.title === "game");
  assert.match(playfield("check", path), /a recording of game\.star that reproduces/);
});

test("a phone gets buttons for the keys that the script uses", async (t) => {
  const { page, save } = await openStudio(t, SHIP, phone(390, 800));
  await waitForPlay(page);
  const actions = () => page.locator("[data-action]").evaluateAll((all) => all.map((button) => button.dataset.action));
  assert.deepEqual(await actions(), ["up", "space"]);
  const touch = await touchDriver(page);
  await touch("up", "space");
  await page.waitForFunction(() => window.latest.frame.frame.object_list.length === 2 && window.latest.frame.frame.object_list[0].y < 240);
  await touch();
  save(SHIP.replace('held("up")', 'held("left") or held("x")'));
  await page.locator("[data-action=x]").waitFor();
  assert.deepEqual(await actions(), ["left", "space", "x"]);
});
