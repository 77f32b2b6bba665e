// Editing under "playfield play": the page saves to the game's folder, and follows another editor.

import assert from "node:assert/strict";
import { chmodSync, existsSync, mkdtempSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { launch, namedButton, openPage, panel, scratch, serve } from "./harness.js";

const browser = await launch();
after(() => browser.close());

const GAME = 'top = "one"\nmiddle = "two"\nbottom = "three"\n\ndef draw():\n    text(top + middle + bottom, 10, 10)\n';

const code = (page) => page.locator("#studio textarea");
const type = async (page, from, to) => code(page).fill((await code(page).inputValue()).replace(from, to));
const run = (page) => code(page).press("Control+Enter");
const waitForCode = (page, text) => page.waitForFunction((text) => document.querySelector("#studio textarea:not([readonly])")?.value.includes(text), text);
const waitForHost = (page, text) => page.waitForFunction((text) => window.latest.scriptSource.files["game.py"].includes(text), text);

async function play(t, text = GAME) {
  const folder = mkdtempSync(join(scratch, "game-"));
  const path = join(folder, "game.py");
  writeFileSync(path, text);
  writeFileSync(join(folder, "homework.py"), "# not part of the game\n");
  const server = await serve(t, ["play", path]);
  const page = await openPage(t, browser, server.url);
  await waitForCode(page, "top");
  const disk = () => readFileSync(path, "utf8");
  return { page, server, folder, path, disk, saveOutside: (from, to) => writeFileSync(path, disk().replace(from, to)) };
}

test("Run saves, an outside save is merged, and the user settles a conflict", async (t) => {
  const { page, disk, saveOutside } = await play(t, `\ufeff${GAME.replaceAll("\n", "\r\n")}`);
  assert.equal(await page.getByText("homework.py").count(), 0);
  await type(page, "one", "mine");
  saveOutside("two", "theirs");
  await waitForCode(page, 'top = "mine"\nmiddle = "theirs"');
  await run(page);
  await waitForHost(page, "mine");
  assert.equal(disk(), `\ufeff${GAME.replace("one", "mine").replace("two", "theirs").replaceAll("\n", "\r\n")}`);

  await type(page, "three", "here");
  saveOutside("three", "there");
  await namedButton(page, "Compare").click();
  assert.deepEqual(await panel(page, "Two versions of game.py").locator("td").allTextContents(), ['bottom = "here"', 'bottom = "there"']);
  assert.doesNotMatch(disk(), /"here"/);
  await namedButton(page, "Keep both").click();
  await waitForHost(page, 'bottom = "here"\nbottom = "there"\n');
  await page.locator(".folder-notice").waitFor({ state: "hidden" });
});

test("a failed save is said, and the edits outlast a restart and a reload", async (t) => {
  const { page, server, path, saveOutside } = await play(t);
  chmodSync(path, 0o444);
  await type(page, "one", "mine");
  await run(page);
  await page.getByText("Not saved to the folder. game.py or its folder is read-only.").waitFor();
  await server.stop();
  await namedButton(page, "Try again").click();
  await page.getByText("Playfield does not answer.").waitFor();

  await page.goto("about:blank");
  chmodSync(path, 0o644);
  saveOutside("three", "theirs");
  await serve(t, ["play", path], { addr: new URL(server.url).host });
  await page.goto(server.url);
  await waitForCode(page, 'top = "mine"\nmiddle = "two"\nbottom = "theirs"');
  await namedButton(page, "Run").click();
  await waitForHost(page, 'top = "mine"\nmiddle = "two"\nbottom = "theirs"');
});

test("going back to a version asks before it deletes a file", async (t) => {
  const { page, folder, saveOutside } = await play(t);
  saveOutside("top =", "import homework\ntop =");
  await waitForCode(page, "import homework");
  await namedButton(page, "Versions").click();
  await panel(page, "Versions").locator("summary").last().click();
  await namedButton(page, "Go back to this version").click();
  await panel(page, "Delete from the folder?").getByText("homework.py").waitFor();
  await namedButton(page, "Keep them").click();
  await page.waitForFunction((game) => window.latest.scriptSource.files["game.py"] === game, GAME);
  assert.ok(existsSync(join(folder, "homework.py")));
});
