import assert from "node:assert/strict";
import { copyFileSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { DESKTOP, launch, openPage, sampler, scratch, serve, waitForPaint, waitForPlay, waitForTicks } from "./harness.js";

const browser = await launch();
after(() => browser.close());

const GAME = `import pygame
WIDTH = HEIGHT = 100
music.play("beep")
music.set_volume(0.5)
dot = pygame.Surface((2, 2))
dot.set_at((0, 0), "red")

def update():
    if keyboard.left:
        music.stop()
    if keyboard.right:
        tone.play("A4", 30)
        lose()

def draw():
    screen.blit(pygame.transform.scale(dot, (100, 100)), (0, 0))
`;

/** Runs in the page, and keeps the set of sources that have started and have not been stopped. */
function spy() {
  window.sounding = new Set();
  for (const { prototype } of [AudioBufferSourceNode, OscillatorNode]) {
    const { start, stop, connect } = prototype;
    prototype.connect = function (node) {
      this.output = node;
      return connect.call(this, node);
    };
    prototype.start = function (...args) {
      window.sounding.add(this);
      start.apply(this, args);
    };
    prototype.stop = function (when) {
      if (when < this.context.currentTime + 1) window.sounding.delete(this);
      stop.call(this, when);
    };
  }
}

test("a game's voices follow pausing and its end, and a bitmap is sent once", async (t) => {
  const folder = join(scratch, "voices");
  mkdirSync(join(folder, "music"), { recursive: true });
  copyFileSync(join(sampler, "beep.wav"), join(folder, "music/beep.wav"));
  writeFileSync(join(folder, "game.py"), GAME);
  const page = await openPage(t, browser, (await serve(t, ["play", join(folder, "game.py")])).url, DESKTOP, spy);
  const sounding = (count) => page.waitForFunction((count) => window.sounding.size === count, count);
  const pause = (paused) => page.evaluate((paused) => window.socket.send(JSON.stringify({ type: "pause", paused })), paused);
  await waitForPlay(page);
  await page.keyboard.press("Shift");
  await sounding(1);
  assert.deepEqual(await page.evaluate(() => [...window.sounding].map(({ loop, output }) => [loop, output.gain.value])), [[true, 0.5]]);

  await waitForTicks(page, 3);
  await waitForPaint(page);
  assert.deepEqual(await page.evaluate(() => window.latest.frame.frame.bitmaps), [{ image_id: "surface 1" }]);
  assert.deepEqual(await page.evaluate(() => [...document.querySelector("#stage canvas").getContext("2d").getImageData(5, 5, 1, 1).data]), [255, 0, 0, 255]);

  await pause(true);
  await sounding(0);
  await pause(false);
  await sounding(1);
  await page.keyboard.down("ArrowLeft");
  await sounding(0);
  await page.keyboard.down("ArrowRight");
  await page.waitForFunction(() => window.latest.state.ending && [...window.sounding].some((source) => source.frequency?.value === 440));
});
