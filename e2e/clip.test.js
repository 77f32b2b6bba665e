// What zooming out shows beyond the stage.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { eventually } from "./eventually.js";
import { DESKTOP, launch, namedButton, openPage, sampler, serve, startGame, waitForPaint } from "./harness.js";

const browser = await launch();
after(() => browser.close());

/** Runs in the page: counts the colours in a box, given in fractions of the canvas. */
function countColors([left, top, width, height]) {
  const canvas = document.querySelector("canvas");
  const { data } = canvas.getContext("2d").getImageData(left * canvas.width, top * canvas.height, width * canvas.width, height * canvas.height);
  return new Set(new Uint32Array(data.buffer)).size;
}

async function press(page, name, times) {
  for (let i = 0; i < times; i++) await namedButton(page, name).click();
  await waitForPaint(page);
}

for (const game of ["rings", "shooter"]) {
  test(`${game} at half size has nothing around its stage`, async (t) => {
    const page = await startGame(t, browser, DESKTOP, game, "--seed", "1");
    await page.waitForFunction(() => window.latest.frame.frame.frame > 0);
    await page.keyboard.press("Escape");
    await page.waitForFunction(() => window.latest.state.paused);
    // The HUD and the banners do not follow the camera, so they are left out.
    await page.evaluate(async () => {
      const { prototype } = (await import("./painter.js")).Painter;
      const { paint } = prototype;
      prototype.paint = function (stage, frame, camera) {
        paint.call(this, stage, { ...frame, foreground: [] }, camera);
      };
    });
    await press(page, "View controls", 1);
    await press(page, "Zoom out", 2);
    assert.ok((await page.evaluate(countColors, [0.26, 0.26, 0.48, 0.48])) > 5);
    for (const margin of [[0, 0, 1, 0.24], [0, 0.76, 1, 0.24], [0, 0, 0.24, 1], [0.76, 0, 0.24, 1]]) {
      assert.equal(await page.evaluate(countColors, margin), 1, String(margin));
    }
  });
}

test("MLGame's scenes show the world beyond their stage", async (t) => {
  const page = await openPage(t, browser, (await serve(t, ["view", sampler])).url);
  await page.waitForSelector('canvas[data-frame="3"]');
  await page.evaluate(() => {
    const wall = { type: "rect", x: -1000, y: -1000, width: 3000, height: 3000, color: "#123456" };
    const frame = { ...window.latest.frame.frame, object_list: [wall], toggle: [], toggle_with_bias: [], foreground: [] };
    window.socket.dispatchEvent(new MessageEvent("message", { data: JSON.stringify({ type: "frame", frame }) }));
  });
  await press(page, "View controls", 1);
  await press(page, "Zoom out", 2);
  await eventually(async () => assert.equal(await page.evaluate(countColors, [0, 0, 1, 1]), 1));
});

test("zooming a game opens no seams between its objects", async (t) => {
  const page = await openPage(t, browser, (await serve(t, [])).url);
  const counts = await page.evaluate(async () => {
    const { Painter } = await import("./painter.js");
    const canvas = Object.assign(document.createElement("canvas"), { width: 210, height: 210 });
    const stripes = Array.from({ length: 10 }, (_, i) => ({ type: "rect", x: 0, y: 7 * i, width: 70, height: 7, color: "#FFFFFF" }));
    const stage = { scene: { width: 70, height: 70, color: "#000000", bias_x: 0, bias_y: 0 }, background: stripes };
    const frame = { background: [], object_list: [], foreground: [], game_sys_info: {} };
    return [0.5, 0.75, 1.25].map((zoom) => {
      new Painter(canvas).paint(stage, frame, { panX: 0, panY: 0, zoom, toggles: false, clip: true });
      return new Set(new Uint32Array(canvas.getContext("2d").getImageData(60, 60, 90, 90).data.buffer)).size;
    });
  });
  assert.deepEqual(counts, [1, 1, 1]);
});
