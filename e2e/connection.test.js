import assert from "node:assert/strict";
import { after, test } from "node:test";
import { launch, panel, waitForPlay, downloadRecording, serve, currentTick, waitForTicks, openPage } from "./harness.js";
import { relay } from "./relay.js";

const browser = await launch();
after(() => browser.close());

async function startGame(t, url) {
  const page = await openPage(t, browser, url);
  for (const key of ["Enter", "Space"]) await page.keyboard.press(key);
  await waitForPlay(page);
  await waitForTicks(page, 5);
  return page;
}

for (const fault of ["cut", "silence"]) {
  test(`after a ${fault} the page says so, and the game resumes where it was`, async (t) => {
    const line = await relay(t, (await serve(t, ["play", "blocks"])).url);
    const page = await startGame(t, line.url);
    line[fault]();
    await page.getByText("Connection lost").waitFor();
    const last = await currentTick(page);
    line.up = true;
    await panel(page, "Paused").waitFor();
    assert.equal(await page.getByText("Connection lost").isVisible(), false);
    assert.equal((await downloadRecording(page)).result.ticks, last);
    for (const key of ["Enter", "Space"]) await page.keyboard.press(key);
    await waitForTicks(page, 5);
    assert.equal((await downloadRecording(page)).observation.pieces, 2);
  });
}

test("a reload keeps the game, and a restarted server says that it is gone", async (t) => {
  const server = await serve(t, ["play", "blocks"]);
  const page = await startGame(t, server.url);
  await page.reload();
  await panel(page, "Paused").waitFor();
  assert.equal((await downloadRecording(page)).observation.pieces, 1);
  await server.stop();
  await serve(t, ["play", "blocks"], { addr: new URL(server.url).host });
  await page.getByText("cannot be resumed").waitFor();
  await panel(page, "Blocks").waitFor();
});

test("a frozen page skips frames and the game goes on", async (t) => {
  const page = await startGame(t, (await serve(t, ["play", "blocks"])).url);
  const leap = await page.evaluate(() => new Promise((resolve) => {
    let before = window.latest.frame.frame.frame;
    window.socket.addEventListener("message", () => {
      const now = window.latest.frame.frame.frame;
      if (now - before > 30) resolve(now - before);
      before = now;
    });
    for (const until = performance.now() + 2000; performance.now() < until;);
  }));
  assert.ok(leap > 30);
});

test("with --lan the page works under its token, and the QR code is printed", async (t) => {
  const server = await serve(t, ["play", "blocks", "--lan"]);
  assert.match(server.url, /^http:\/\/127\.0\.0\.1:\d+\/\w{20,}\/$/);
  assert.equal((await downloadRecording(await startGame(t, server.url))).observation.pieces, 1);
  assert.match(server.log(), /█/);
});
