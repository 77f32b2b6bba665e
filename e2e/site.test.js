import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import { eventually } from "./eventually.js";
import { build, launch, namedButton, objects, panel, phone, playfield, waitForPlay, downloadRecording, root, scratch, serve, currentTick, waitForTicks, openPage } from "./harness.js";
import { serveStatic } from "./static.js";

const browser = await launch();
after(() => browser.close());

function exportSite(name, ...args) {
  const folder = join(scratch, name);
  playfield("export", ...args, "-o", folder);
  return folder;
}

function exportScript(name, text) {
  writeFileSync(join(scratch, `${name}.star`), text);
  return exportSite(name, join(scratch, `${name}.star`));
}

function gzippedSize(folder) {
  const paths = readdirSync(folder, { recursive: true }).map((name) => join(folder, name));
  return paths.filter((path) => statSync(path).isFile()).reduce((sum, path) => sum + gzipSync(readFileSync(path)).length, 0);
}

async function play(page) {
  await namedButton(page, "Play").click();
  await waitForPlay(page);
}

const waitForServiceWorker = (page) => page.evaluate(() => navigator.serviceWorker.controller
  ?? new Promise((resolve) => navigator.serviceWorker.addEventListener("controllerchange", () => resolve())));
const arcade = exportSite("arcade");

test("the arcade is under 2 MB gzipped, a script game under 3.8, and the studio under 4.5", () => {
  assert.ok(gzippedSize(arcade) <= 2e6, `${gzippedSize(arcade)} bytes`);
  const size = gzippedSize(exportSite("lesson", join(root, "examples/lessons/4-blocks.star")));
  assert.ok(size <= 3.8e6, `${size} bytes`);
  const studioSize = gzippedSize(exportSite("studio", "--studio"));
  assert.ok(studioSize <= 4.5e6, `${studioSize} bytes`);
});

test("a network in a site plays the game that it plays in run", async (t) => {
  const setup = ["blocks", "--set", "mode=research", "--seed", "5", "--bot", join(root, "internal/train/network/testdata/blocks.json")];
  const page = await openPage(t, browser, (await serveStatic(t, exportSite("network", ...setup))).url);
  await play(page);
  await waitForTicks(page, 30);
  const watched = (await downloadRecording(page)).result;
  const run = JSON.parse(playfield("run", ...setup, "--ticks", String(watched.ticks), "--json"));
  assert.deepEqual([watched.hash, watched.players], [run.hash, run.players]);
});

/** Waits for the three covers, which must differ from any that are given, and returns them. */
const coversOf = (page, before = []) => page.waitForFunction((before) => {
  const sources = [...document.querySelectorAll(".card img")].filter((image) => image.naturalWidth && image.offsetWidth).map(({ src }) => src);
  return sources.length === 3 && sources[0] !== before[0] && sources;
}, before).then((handle) => handle.jsonValue());

test("the front page shows before the WebAssembly, in the visitor's language, and a game chosen meanwhile opens", async (t) => {
  const page = await browser.newPage({ locale: "de", serviceWorkers: "block" });
  t.after(() => page.close());
  let release;
  const released = new Promise((resolve) => (release = resolve));
  await page.context().route("**/game.wasm", (route) => released.then(() => route.continue()));
  await page.addInitScript(() => localStorage.setItem("playfield.v1", '{"best/blocks/marathon": 4321}'));
  await page.goto((await serveStatic(t, arcade)).url);
  const german = await coversOf(page);
  assert.ok(await namedButton(page, "Optionen").isDisabled());
  await page.getByText("4.321").waitFor();
  await page.getByLabel("Sprache").selectOption("en");
  await coversOf(page, german);
  await page.getByRole("link", { name: "Shooter" }).click();
  await page.waitForSelector('.card[href="#shooter"][aria-busy="true"]');
  release();
  await panel(page, "Shooter").waitFor();
  await page.goBack();
  await page.getByRole("link", { name: "Shooter" }).waitFor();
  assert.equal(await page.locator('.card[aria-busy="true"]').count(), 0);
});

test("offline, the covers follow the colour-blind option", async (t) => {
  const { url, stop } = await serveStatic(t, arcade);
  const page = await openPage(t, browser, url);
  await waitForServiceWorker(page);
  stop();
  await (await page.context().newCDPSession(page)).send("Network.clearBrowserCache");
  await page.reload();
  const plain = await coversOf(page);
  await namedButton(page, "Settings").click();
  await page.getByLabel(/colou?r-blind/i).click();
  await coversOf(page, plain);
});

test("each game plays, and its recording verifies on the command line", async (t) => {
  const page = await openPage(t, browser, (await serveStatic(t, arcade)).url);
  for (const [game, keys] of [["blocks", ["ArrowUp", "Space"]], ["shooter", ["Space", "ArrowUp"]], ["rings", ["ArrowRight", "Space"]]]) {
    await page.evaluate((game) => (location.hash = game), game);
    await page.waitForFunction((game) => window.latest.state.game === game, game);
    await play(page);
    for (const key of keys) {
      await page.keyboard.down(key);
      await waitForTicks(page, 20);
    }
    for (const key of keys) await page.keyboard.up(key);
    const { result, file } = await downloadRecording(page);
    assert.equal(result.game, game);
    assert.ok(result.ticks >= 40 && file.players[0].inputs.length > 1);
  }
});

test("a site paints a recording exactly as the program does", async (t) => {
  const pictures = [];
  for (const { url } of [await serveStatic(t, arcade), await serve(t, [])]) {
    const page = await openPage(t, browser, url);
    await page.locator("input[type=file]").setInputFiles(join(root, "games/testdata/rings-1-act1.json"));
    await page.waitForSelector("canvas[data-frame]");
    await namedButton(page, "Pause").click();
    await page.getByLabel("Seek").fill("1000");
    await page.waitForSelector('canvas[data-frame="1000"]');
    pictures.push(await page.locator("canvas").evaluate((canvas) => canvas.toDataURL()));
  }
  assert.ok(pictures[0] === pictures[1] && pictures[0].length > 10_000);
});

test("the expert plays versus, the replay is watched, and a best score outlasts a reload", async (t) => {
  const page = await openPage(t, browser, `${(await serveStatic(t, arcade)).url}#blocks`);
  const lose = async () => {
    await play(page);
    while (!(await page.evaluate(() => window.latest.state.ending))) {
      await page.keyboard.press("Space");
      await waitForTicks(page, 10);
    }
    return page.evaluate(() => window.latest.state.ending);
  };
  const { score } = await lose();
  await page.reload();
  await page.getByText(`Best ${score}`).first().waitFor();

  await page.getByLabel("Versus").click();
  await lose();
  await panel(page, "Normal wins").waitFor();
  const { result } = await downloadRecording(page);
  assert.ok(result.players[1].name === "Normal" && result.players[1].observation.pieces > 0);
  await namedButton(page, "Watch replay").click();
  await page.getByLabel("Seek").fill(String(result.ticks));
  await page.waitForSelector(`canvas[data-frame="${result.ticks}"]`);
});

test("the arcade opens a Tiled map's recording, and says that it cannot run a script's", async (t) => {
  const page = await openPage(t, browser, (await serveStatic(t, arcade)).url);
  const record = (...args) => {
    const path = join(scratch, "r.json");
    playfield("run", ...args, "--bot", "random", "--ticks", "60", "--record", path);
    return path;
  };
  await page.locator("input[type=file]").setInputFiles(record(join(root, "examples/lessons/1-square.star")));
  await page.getByRole("alert").getByText(/^This is a script's recording/).waitFor();
  await page.locator("input[type=file]").setInputFiles(record("rings", "--set", `level=${join(root, "examples/levels/template.tmx")}`));
  await page.waitForSelector('canvas[data-frame="60"]');
});

test("a site can be installed, works offline after one visit, and picks up a new export", async (t) => {
  const folder = exportSite("changing", "blocks");
  const { url, stop } = await serveStatic(t, folder);
  const whole = await launch({ full: true }); // the headless shell cannot install web apps
  const page = await openPage(t, whole, url, phone(390, 844));
  t.after(() => whole.close());
  await waitForServiceWorker(page);
  const cdp = await page.context().newCDPSession(page);
  const { installabilityErrors } = await cdp.send("Page.getInstallabilityErrors");
  assert.deepEqual(installabilityErrors.filter(({ errorId }) => errorId !== "in-incognito"), []);

  exportSite("changing", "shooter");
  await page.reload();
  await panel(page, "Shooter").waitFor();
  await page.waitForFunction(() => document.title.startsWith("Shooter"));

  // A page that stays open looks for a new export when it comes back to the front.
  // Now and then Chromium takes 30 seconds or more to begin an update, and caching is slow on a busy machine.
  const comeToFrontUntil = (check) => eventually(async () => {
    await page.evaluate(() => document.dispatchEvent(new Event("visibilitychange")));
    await eventually(check, 2000);
  }, 180_000);
  // The next export removes this one's files, so they must have been loaded and cached.
  await page.waitForFunction(() => window.latest.state);
  const version = await page.evaluate(() => document.querySelector("script[type=module]").src.split("/").at(-2));
  await comeToFrontUntil(async () => assert.deepEqual((await page.evaluate(() => caches.keys())).map((name) => name.split(" ").at(-1)), [version]));
  exportSite("changing", "rings");
  await comeToFrontUntil(async () => assert.ok(await namedButton(page, "Update").isVisible(), "the page offers no update"));
  assert.equal((await page.evaluate(() => caches.keys())).length, 1);

  stop();
  await cdp.send("Network.clearBrowserCache");
  await namedButton(page, "Update").click();
  await panel(page, "Rings").waitFor();
  await play(page);
  await waitForTicks(page, 10);
});

test("a script game has its own files and title, and its recording verifies", async (t) => {
  playfield("render", join(root, "games/testdata/blocks-1-sprint.json"), "-o", join(scratch, "own picture.png"));
  const folder = exportScript("mine", `TITLE = "</title><b>Mine"
def setup():
    game.x = 0
def on_key(key):
    if key == "space":
        game.x += randint(1, 9)
        sound("coin")
def draw():
    image("own picture.png", game.x, 0)
`);
  rmSync(join(scratch, "own picture.png"));
  const page = await openPage(t, browser, (await serveStatic(t, folder)).url, phone(390, 844));
  await play(page);
  assert.equal(await page.title(), "</title><b>Mine · Playfield");
  await page.locator("[data-action=space]").tap();
  await page.waitForFunction(() => window.soundsPlayed.includes("coin"));
  assert.ok((await downloadRecording(page)).observation.x > 0);
  assert.ok(await page.evaluate(() => window.latest.stage.stage.assets.some(({ image_id }) => image_id === "own picture.png")));
});

test("a script that fails or runs away is stopped, and the site lives on", async (t) => {
  const { url } = await serveStatic(t, exportScript("runaway", `def deep(n):
    return deep(n + 1)
def setup():
    game.ticks = 0
def on_key(key):
    if key == "a":
        game.nothing += 1
    elif key == "b":
        while True:
            pass
    elif key == "c":
        deep(0)
    elif key == "d":
        max(range(2000000000))
    elif key == "e":
        game.all = ["x" * 900000000 for i in range(9)]
def update():
    game.ticks += 1
`));
  // The Worker reports its exit on the console, which openPage would count as an error.
  const page = await browser.newPage();
  t.after(() => page.close());
  await page.addInitScript(() => localStorage.setItem("playfield.v1", '{"countIn": false}'));
  await page.goto(url);
  for (const [key, message] of [["a", /runaway.star:7/], ["b", /runaway.star:(9|10)/], ["c", /runaway.star:2/], ["d", /runaway.star:14/], ["e", /runaway.star:16/]]) {
    await page.getByRole("button", { name: /^Play( again)?$/ }).click();
    await page.locator("#toast").evaluate((toast) => (toast.hidden = true));
    await page.keyboard.press(key);
    await page.getByText(message).filter({ visible: true }).first().waitFor();
    await page.waitForSelector("#connection", { state: "hidden" });
  }
  await namedButton(page, "Play again").click();
  await page.waitForFunction(() => document.querySelector("canvas").dataset.frame > 20);
});

test("a game that is too slow for its rate still hears the page", async (t) => {
  const page = await openPage(t, browser, (await serveStatic(t, exportScript("slow", `def update():
    for i in range(20000):
        pass
`))).url);
  await play(page);
  await waitForTicks(page, 10);
  const pressed = await currentTick(page);
  await page.keyboard.press("KeyP");
  await panel(page, "Paused").waitFor();
  const { result } = await downloadRecording(page);
  assert.ok(result.ticks - pressed < 40, `it went on from tick ${pressed} to ${result.ticks}`);
});

test("a user's Go game exports itself, from another folder", async (t) => {
  const folder = join(scratch, "catch-site");
  execFileSync(build("./examples/catch"), ["export", "-o", folder], { cwd: scratch, stdio: "pipe" });
  const page = await openPage(t, browser, (await serveStatic(t, folder)).url);
  await play(page);
  await waitForTicks(page, 5);
  assert.equal((await objects(page, "basket")).length, 1);
});

test("a site says why it cannot start", async (t) => {
  const page = await browser.newPage();
  t.after(() => page.close());
  await page.goto(pathToFileURL(join(arcade, "index.html")).href);
  await page.getByText("from a web server").waitFor();
  await page.context().route("**/game.wasm", (route) => route.fulfill({ status: 404 }));
  await page.goto((await serveStatic(t, arcade)).url);
  await page.getByText("could not be loaded").waitFor();
});
