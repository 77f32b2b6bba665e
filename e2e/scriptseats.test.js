// A script for two in the studio.

import assert from "node:assert/strict";
import { join } from "node:path";
import { after, test } from "node:test";
import { launch, openPage, playfield, scratch, serve, waitForPlay } from "./harness.js";

const browser = await launch();
after(() => browser.close());

test("the studio says who has which keys, and whose key is down", async (t) => {
  const file = join(scratch, "pong.py");
  playfield("new", "--lesson", "7", file);
  const page = await openPage(t, browser, (await serve(t, ["play", file])).url);
  await waitForPlay(page);
  assert.deepEqual(await page.locator(".seat-keys > span").allTextContents(), ["player 0WupSdownVspace", "player 1↑up↓down.space"]);
  await page.keyboard.down("KeyW");
  await page.keyboard.down("ArrowDown");
  await page.locator("#studio .status", { hasText: /0: up.*1: down/ }).waitFor();
});
