import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { launch, namedButton, playfield, root, roundTrip, scratch, serve, openPage } from "./harness.js";

const browser = await launch();
after(() => browser.close());

const game = join(root, "internal/mlgame/runner/testdata/catch");
const follower = join(game, "ml/follow.py");

const run = (t, flags, ...parameters) => serve(t, ["mlgame", ...flags, game, ...parameters]);
const frames = (page) => page.evaluate(() => window.latest.timeline.frames);

test("a watched game waits for its page, is held by a pause, and is the game that --nd plays", async (t) => {
  const flags = ["-1", "--json", "--seed", "3", "-i", follower];
  const server = await run(t, [...flags, "-f", "60"], "--apples", "8");
  const unwatched = playfield("mlgame", "--nd", ...flags, game, "--apples", "8");
  assert.doesNotMatch(server.log(), /last apple/);
  const unpaused = await openPage(t, browser, (await run(t, ["-f", "60", "-i", follower], "--apples", "1000")).url);
  await unpaused.waitForFunction(() => window.latest.timeline);
  const page = await openPage(t, browser, server.url);
  await page.waitForFunction(() => window.latest.timeline?.frames > 5);
  await page.keyboard.press("Escape");
  await namedButton(page, "Play").waitFor();
  await unpaused.waitForFunction((seen) => window.latest.timeline.frames > seen + 30, await frames(unpaused));
  await roundTrip(page);
  const { position } = await page.evaluate(() => window.latest.timeline);
  assert.ok((await frames(page)) <= position + 5);
  await namedButton(page, "Play").click();
  await page.getByText("FINISH after 160 frames").waitFor();
  assert.equal((await server.lines.next()).value, unwatched.trim());
  await page.close();
  assert.ok((await server.lines.next()).done, "the command ends with its page");
});

test("held keys reach a bot, and its traceback reaches the page", async (t) => {
  const bot = join(scratch, "keys.py");
  writeFileSync(bot, "class MLPlay:\n  def update(self, info, keyboard):\n    assert not keyboard, f'held {keyboard}'\n");
  const page = await openPage(t, browser, (await run(t, ["-i", bot, "-i", follower], "-a", "1000")).url);
  await page.waitForFunction(() => window.latest.timeline?.frames > 0);
  await page.keyboard.down("ArrowLeft");
  await page.getByText("AssertionError: held [1073741904]").waitFor();
  await page.waitForFunction((seen) => window.latest.timeline.frames > seen + 5, await frames(page));
});

test("--ws_url sends the run to a listener", async (t) => {
  const listener = await serve(t, ["view", "--listen"]);
  playfield("mlgame", "--nd", "-1", "--ws_url", (await listener.lines.next()).value, "-i", follower, game);
  assert.equal(JSON.parse((await listener.lines.next()).value).frame_used, 60);
});
