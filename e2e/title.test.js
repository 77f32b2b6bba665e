// The start screen, and the demonstration beside it.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { currentTick, DESKTOP, launch, namedButton, openPage, roundTrip, serve, waitForPlay, waitForTicks } from "./harness.js";

const browser = await launch();
after(() => browser.close());

/** Runs in the page: keeps the last request for a demonstration. */
function spyOnRequests() {
  const { send } = Object.getPrototypeOf(WebSocket.prototype);
  Object.getPrototypeOf(WebSocket.prototype).send = function (text) {
    if (text.includes('"demo"')) window.demo = JSON.parse(text);
    send.call(this, text);
  };
}

const waitForDemo = (page, mode, paused) => page.waitForFunction(([mode, paused]) => window.demo?.mode === mode && window.demo.paused === paused, [mode, paused]);

test("bots play the chosen mode in silence, for as long as they can be seen", async (t) => {
  const page = await openPage(t, browser, (await serve(t, ["play", "blocks"])).url, DESKTOP, spyOnRequests);
  const canvas = page.locator("#stage canvas");
  await canvas.waitFor();
  await page.getByRole("radio", { name: "Versus" }).check();
  await waitForDemo(page, "versus", false);
  await roundTrip(page);
  await waitForTicks(page, 45);
  assert.deepEqual(await page.evaluate(() => window.soundsPlayed), []);

  await namedButton(page, "Settings").click();
  await waitForDemo(page, "versus", true);
  assert.ok(await canvas.isHidden());
  await page.keyboard.press("Escape");
  await waitForDemo(page, "versus", false);
  await page.evaluate(() => {
    Object.defineProperty(document, "hidden", { value: true });
    document.dispatchEvent(new Event("visibilitychange"));
  });
  await waitForDemo(page, "versus", true);
});

test("a mode for practice is on the start screen only if it has been asked for", async (t) => {
  const { url } = await serve(t, ["play", "blocks"]);
  const page = await openPage(t, browser, url, { ...DESKTOP, reducedMotion: "reduce" });
  await page.locator("#stage canvas").waitFor();
  assert.equal(await page.getByRole("radio", { name: "Research" }).count(), 0);
  assert.equal(await currentTick(page), 0);
  await page.evaluate(() => localStorage.setItem("playfield.v1", '{"setting/blocks/mode":"research"}'));
  await page.reload();
  await page.getByRole("radio", { name: "Research", checked: true }).waitFor();
  await namedButton(page, "Play").click();
  await waitForPlay(page);
  assert.deepEqual(await page.evaluate(() => [window.latest.state.mode, window.latest.state.practice]), ["research", false]);
});
