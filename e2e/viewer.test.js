import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { launch, namedButton, panel, root, serve, currentTick, openPage } from "./harness.js";

const browser = await launch();
after(() => browser.close());

const recording = join(root, "games/testdata/blocks-1-marathon.json");
const waitForFrame = (page, frame) => page.waitForSelector(`canvas[data-frame="${frame}"]`);
const canvasDataURL = (page) => page.locator("canvas").evaluate((canvas) => canvas.toDataURL());

test("the viewer pauses, steps, seeks and changes speed", async (t) => {
  const page = await openPage(t, browser, (await serve(t, ["view", recording])).url);
  await namedButton(page, "Pause").click();
  await page.getByLabel("Seek").fill("1000");
  await waitForFrame(page, 1000);
  const first = await canvasDataURL(page);
  await namedButton(page, "Step forward").click();
  await waitForFrame(page, 1001);
  for (const key of ["ArrowLeft", "ArrowLeft", "ArrowLeft"]) await page.keyboard.press(key);
  await waitForFrame(page, 998);
  await page.keyboard.press("Home");
  await waitForFrame(page, 0);
  assert.notEqual(await canvasDataURL(page), first);
  await page.getByLabel("Seek").fill("1000");
  await waitForFrame(page, 1000);
  assert.equal(await canvasDataURL(page), first);

  await page.getByRole("combobox", { name: "Speed" }).selectOption("8");
  await namedButton(page, "Play").click();
  await waitForFrame(page, JSON.parse(readFileSync(recording)).checks.at(-1).tick);
  await namedButton(page, "Play").waitFor();
});

test("the front page opens a recording, and says what is wrong with a bad one", async (t) => {
  const page = await openPage(t, browser, (await serve(t, [])).url);
  const picker = page.locator("input[type=file]");
  await picker.setInputFiles({ name: "cut.json", mimeType: "application/json", buffer: readFileSync(recording).subarray(0, 999) });
  await page.getByRole("alert").getByText("truncated").waitFor();
  await picker.setInputFiles(recording);
  await page.getByLabel("Seek").waitFor();
  await page.waitForFunction(() => window.latest.frame?.frame.frame > 5);
  await namedButton(page, "Back").click();
  await page.getByRole("link", { name: /Blocks/ }).waitFor();
});

test("a bot can be watched to the end, and sets no best", async (t) => {
  const page = await openPage(t, browser, (await serve(t, ["play", "blocks", "--bot", "random"])).url);
  await page.keyboard.press("Enter");
  await panel(page, "Game over").getByText("Played by random").waitFor();
  assert.ok((await currentTick(page)) > 10);
  assert.equal(await page.evaluate(() => localStorage.getItem("playfield.v1")), null);
});
