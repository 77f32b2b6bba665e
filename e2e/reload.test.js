import assert from "node:assert/strict";
import { mkdtempSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { launch, namedButton, panel, waitForPlay, downloadRecording, scratch, serve, currentTick, waitForTicks, openPage } from "./harness.js";

const browser = await launch();
after(() => browser.close());

const [GAP, WELL] = ["GGGG..GGGG", "GGGGGGGGG."];
const bottomRow = async (page) => (await downloadRecording(page)).observation.board.at(-1);

/** Serves Blocks with a board file. `save` replaces the file by renaming, as many editors do. */
async function serveWithBoard(t) {
  const path = join(mkdtempSync(join(scratch, "reload-")), "my board.txt");
  const save = (text) => {
    writeFileSync(`${path}.new`, text);
    renameSync(`${path}.new`, path);
  };
  save(GAP);
  const server = await serve(t, ["play", "blocks", "--set", `board=${path}`]);
  return { server, save, page: await openPage(t, browser, server.url) };
}

async function play(page) {
  await page.keyboard.press("Enter");
  await waitForPlay(page);
  await waitForTicks(page, 5);
}

test("a save restarts every page, and a game left for the editor stays paused", async (t) => {
  const { server, save, page } = await serveWithBoard(t);
  const other = await openPage(t, browser, server.url);
  await play(page);
  await page.evaluate(() => dispatchEvent(new Event("blur")));
  await panel(page, "Paused").waitFor();
  await play(other);
  await other.keyboard.down("ArrowDown");

  const saved = Date.now();
  save(WELL);
  await page.waitForFunction(() => window.latest.frame.frame.frame === 0);
  t.diagnostic(`the new first frame came ${Date.now() - saved} ms after the save`);
  await page.getByText("Reloaded my board.txt").waitFor();
  assert.ok(await panel(page, "Paused").isVisible());

  // The key that was down still drops pieces, far sooner than gravity would.
  await other.waitForFunction(() => window.latest.reloaded);
  await waitForTicks(other, 150);
  const { file, observation } = await downloadRecording(other);
  assert.equal(file.settings.board, WELL);
  assert.ok(observation.pieces > 0);

  assert.equal(await bottomRow(page), WELL);
  assert.equal(await currentTick(page), 0);
  await page.getByText("Reloaded").waitFor({ state: "hidden" });
});

test("a faulty save is shown until it is put right, and the last good board stays", async (t) => {
  const { server, save, page } = await serveWithBoard(t);
  const fault = /my board\.txt: line 1: the row has 3 cells/;
  save("GGG");
  await page.getByText(fault).waitFor();
  await page.reload();
  await page.getByText(fault).waitFor();
  assert.match(server.log(), fault);
  await panel(page, "Blocks").waitFor();
  await play(page);
  assert.equal(await bottomRow(page), GAP);
  save(WELL);
  await page.getByText(fault).waitFor({ state: "hidden" });
  assert.equal(await bottomRow(page), WELL);
});

test("open forms stay open, and the practice form takes the saved board", async (t) => {
  const { save, page } = await serveWithBoard(t);
  await namedButton(page, "Practice").click();
  await page.getByLabel("Board", { exact: true }).fill("T.........");
  await page.getByRole("textbox", { name: "Seed" }).fill("7");
  save(WELL);
  await page.getByText("Reloaded").waitFor();
  assert.equal(await page.getByLabel("Board", { exact: true }).inputValue(), WELL);
  assert.equal(await page.evaluate(() => document.activeElement.name), "seed");
  await namedButton(page, "Start practice").click();
  await waitForPlay(page);
  assert.equal(await bottomRow(page), WELL);

  await page.keyboard.press("Escape");
  await namedButton(panel(page, "Paused"), "Settings").click();
  const match = await page.evaluate(() => window.latest.state.match);
  save(GAP);
  await page.waitForFunction((match) => window.latest.state.match !== match, match);
  await namedButton(page, "Done").click();
  await panel(page, "Paused").waitFor();
  const { result, observation } = await downloadRecording(page);
  assert.deepEqual([String(result.seed), observation.board.at(-1)], ["7", GAP]);
});
