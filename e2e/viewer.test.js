import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { launch, named, panel, root, serve, tick, visit } from "./harness.js";

const browser = await launch();
after(() => browser.close());

const recording = join(root, "games/testdata/blocks-1-marathon.json");
const shows = (page, frame) => page.waitForSelector(`canvas[data-frame="${frame}"]`);
const picture = (page) => page.locator("canvas").evaluate((canvas) => canvas.toDataURL());

test("the viewer pauses, steps, seeks and changes speed", async (t) => {
  const page = await visit(t, browser, (await serve(t, ["view", recording])).url);
  await named(page, "Pause").click();
  await page.getByLabel("Seek").fill("1000");
  await shows(page, 1000);
  const first = await picture(page);
  await named(page, "Step forward").click();
  await shows(page, 1001);
  for (const key of ["ArrowLeft", "ArrowLeft", "ArrowLeft"]) await page.keyboard.press(key);
  await shows(page, 998);
  await page.keyboard.press("Home");
  await shows(page, 0);
  assert.notEqual(await picture(page), first);
  await page.getByLabel("Seek").fill("1000");
  await shows(page, 1000);
  assert.equal(await picture(page), first);

  await page.getByLabel("Speed").selectOption("8");
  await named(page, "Play").click();
  await shows(page, JSON.parse(readFileSync(recording)).checks.at(-1).tick);
  await named(page, "Play").waitFor();
});

test("the front page opens a recording, and says what is wrong with a bad one", async (t) => {
  const page = await visit(t, browser, (await serve(t, [])).url);
  const picker = page.locator("input[type=file]");
  await picker.setInputFiles({ name: "cut.json", mimeType: "application/json", buffer: readFileSync(recording).subarray(0, 999) });
  await page.getByRole("alert").getByText("truncated").waitFor();
  await picker.setInputFiles(recording);
  await page.getByLabel("Seek").waitFor();
  await page.waitForFunction(() => window.seen.frame?.frame.frame > 5);
  await named(page, "Back").click();
  await page.getByRole("link", { name: /Blocks/ }).waitFor();
});

test("a bot can be watched to the end, and sets no best", async (t) => {
  const page = await visit(t, browser, (await serve(t, ["play", "blocks", "--bot", "random"])).url);
  await page.keyboard.press("Enter");
  await panel(page, "Game over").getByText("Played by random").waitFor();
  assert.ok((await tick(page)) > 10);
  assert.equal(await page.evaluate(() => localStorage.getItem("playfield.v1")), null);
});
