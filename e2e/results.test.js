import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { DESKTOP, downloadRecording, launch, namedButton, openPage, panel, root, serve, waitForPlay } from "./harness.js";
import { layoutProblems } from "./layoutproblems.js";

const browser = await launch();
after(() => browser.close());

const STILL = { ...DESKTOP, reducedMotion: "reduce" };
const [LEFT, RIGHT, HARD_DROP] = [0, 1, 3];
const send = (page, request) => page.evaluate((request) => window.socket.send(JSON.stringify(request)), request);
const textOf = async (locator) => (await locator.innerText()).replace(/\s+/g, " ");

/** Starts a game, and drops its pieces in one tick until it ends. Each piece first gets the presses given. */
async function topOut(page, ...presses) {
  await page.keyboard.press("Enter");
  await waitForPlay(page);
  await send(page, { type: "input", presses: Array(30).fill([...presses, HARD_DROP]).flat() });
  await page.waitForSelector("#overlay.end:not(.cooldown)");
  return page.evaluate(() => window.latest.state.ending.score);
}

/** Has the page take a state that differs from the host's latest. */
const pretend = (page, state, ending) => page.evaluate(([state, ending]) => {
  const data = JSON.stringify({ ...window.latest.state, match: String(Math.random()), ...state, ending: { ...window.latest.state.ending, ...ending } });
  window.socket.dispatchEvent(new MessageEvent("message", { data }));
}, [state, ending]);

test("a result stands beside the picture, and its game is kept in the history", async (t) => {
  const page = await openPage(t, browser, (await serve(t, ["play", "blocks"])).url, STILL, () => {
    localStorage["playfield.v1"] ??= '{"best/blocks/marathon":900}';
  });
  const first = await topOut(page);
  assert.match(await textOf(panel(page, "Game over")), new RegExp(`Best 900 ${900 - first} short of your best .* Keys/piece 1.00 Finesse faults 0 `));
  for (const [width, height] of [[390, 844], [844, 390], [1280, 764]]) {
    await page.setViewportSize({ width, height });
    await page.waitForFunction(() => {
      const [picture, result] = ["canvas", ".panel"].map((selector) => document.querySelector(selector).getBoundingClientRect());
      return picture.height > 200 && (picture.right <= result.left + 1 || picture.bottom <= result.top + 1);
    });
  }
  const second = await topOut(page, LEFT, RIGHT);
  assert.match(await textOf(panel(page, "Game over")), /Keys\/piece 3.00 Finesse faults [1-9]/);

  await page.reload(); // which must not add the game again
  await namedButton(page, "History").click();
  const games = panel(page, "History").getByRole("listitem");
  await games.nth(1).waitFor();
  assert.deepEqual(await games.locator("strong").allInnerTexts(), [String(second), String(first)]);
  await page.getByText(`Average of the last 2: ${Math.round((first + second) / 2)}`).waitFor();
  await page.setViewportSize({ width: 320, height: 568 });
  assert.deepEqual(await page.evaluate(layoutProblems), []);
  const { result } = await downloadRecording(page, () => namedButton(games.last(), "Download replay").click());
  assert.equal(result.players[0].score, first);

  await namedButton(games.last(), "Watch replay").click();
  await page.getByRole("status", { name: "Game over" }).getByText("1.00").waitFor();
  await namedButton(page, "Back").click();
  await namedButton(games.first(), "Delete").click();
  await namedButton(page, "Delete for good").click();
  await page.getByText("Games: 1").waitFor();
  assert.deepEqual(await games.locator("strong").allInnerTexts(), [String(first)]);
  await namedButton(page, "Clear this mode's history").click();
  await namedButton(page, "Delete for good").click();
  await page.getByText("No games yet").waitFor();
  assert.equal(await page.evaluate(() => JSON.parse(localStorage["playfield.v1"])["best/blocks/marathon"]), 900);
});

test("a result is worded for whoever sees it, and says what could not be stored", async (t) => {
  const page = await openPage(t, browser, (await serve(t, ["play", "blocks", "--set", "mode=sprint"])).url, STILL, () => {
    Storage.prototype.setItem = IDBObjectStore.prototype.put = () => {
      throw new DOMException("", "QuotaExceededError");
    };
  });
  await topOut(page);
  const shown = () => textOf(page.getByRole("dialog"));
  await page.getByText("storage is full, so the history cannot be kept").waitFor();

  const race = (...ticks) => pretend(page, {}, { won: true, ticks: ticks.at(-1), splits: ticks.map((ticks, i) => ({ label: `${i + 1}0 lines`, ticks })) });
  await race(600, 1200);
  assert.match(await shown(), /New best! 0:20.00 .*20 lines 0:20.00 0:10.00 This best score could not be stored/);
  await race(630, 1110);
  assert.match(await shown(), /1.50 s faster than your old best .*10 lines 0:10.50 0:10.50 \+0.50 20 lines 0:18.50 0:08.00 −1.50/);
  await race(630, 1170);
  assert.match(await shown(), /Best time 0:18.50 1.00 s behind your best .* ±0.00 .* \+1.00/);

  const match = { players: ["1P", "<b>Ann"], people: 2, practice: true };
  for (const [own, title, columns] of [
    [[1], "You win!", "1P You"], [[0], "<b>Ann wins", "You <b>Ann"], [[0, 1], "<b>Ann wins", "1P <b>Ann"], [undefined, "<b>Ann wins", "1P <b>Ann"],
  ]) {
    await pretend(page, { ...match, own }, { winner: 1, won: own?.[0] === 1, scores: [3, 5], figures: [], sections: [], splits: [] });
    const text = await textOf(panel(page, title));
    assert.ok(text.includes(`${columns} Score 3 5`) && !/Practice|Best time/.test(text), text);
  }
});

test("a replay shows its result at its last frame only, and its keys go on working", async (t) => {
  const recording = join(root, "games/testdata/blocks-1-versus.json");
  const page = await openPage(t, browser, (await serve(t, ["view", recording])).url, STILL);
  const result = page.getByRole("status", { name: "expert (1P) wins" });
  await page.waitForFunction(() => window.latest.timeline);
  assert.equal(await page.evaluate(() => window.latest.replayResult), undefined);
  await page.keyboard.press("End");
  await result.getByRole("row", { name: "Sent 98 101" }).waitFor();
  await page.waitForFunction(() => document.querySelector("canvas").getBoundingClientRect().width < 900);
  assert.deepEqual(await page.evaluate(layoutProblems), []);
  await page.keyboard.press("ArrowLeft");
  await result.waitFor({ state: "hidden" });
  await page.waitForSelector(`canvas[data-frame="${JSON.parse(readFileSync(recording)).checks.at(-1).tick - 1}"]`);
});
