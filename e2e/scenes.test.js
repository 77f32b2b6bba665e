import assert from "node:assert/strict";
import { cpSync, existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { launch, playfield, root, roundTrip, sampler, scratch, serve, openPage } from "./harness.js";

const browser = await launch();
after(() => browser.close());

/**
 * Runs in the page: paints the present frame at its own size, and returns the
 * share of pixels that the two painters agree on. For smoothed edges, a pixel
 * need only lie between the other's neighbours.
 */
async function agreement([png, camera]) {
  const [{ Painter }, { loadImages }] = await Promise.all([import("./painter.js"), import("./assets.js")]);
  const { stage } = window.latest.stage;
  const { width, height } = stage.scene;
  const [mine, other] = [0, 1].map(() => Object.assign(document.createElement("canvas"), { width, height }));
  const painter = new Painter(mine);
  painter.images = await loadImages(stage);
  painter.paint(stage, window.latest.frame.frame, camera);
  other.getContext("2d").drawImage(await createImageBitmap(new Blob([Uint8Array.from(atob(png), (c) => c.charCodeAt(0))])), 0, 0);
  const [a, b] = [mine, other].map((canvas) => canvas.getContext("2d").getImageData(0, 0, width, height).data);
  const between = (value, picture, i) => {
    const around = [-1, 0, 1].flatMap((dy) => [-1, 0, 1].map((dx) => picture[i + 4 * (dy * width + dx)] ?? picture[i]));
    return value >= Math.min(...around) - 8 && value <= Math.max(...around) + 8;
  };
  const wrong = new Set();
  for (let i = 0; i < a.length; i++) {
    if (Math.abs(a[i] - b[i]) > 8 && !between(a[i], b, i) && !between(b[i], a, i)) wrong.add(i >> 2);
  }
  return 1 - wrong.size / (width * height);
}

async function compare(t, source, checks) {
  const page = await openPage(t, browser, (await serve(t, ["view", source])).url);
  for (const { index, view: { pan = [0, 0], zoom = 1, toggles_visible: toggles = true } = {} } of checks) {
    const path = join(scratch, "frame.png");
    playfield("render", source, "-o", path, `--frame=${index}`, `--pan=${pan}`, `--zoom=${zoom}`, toggles ? "--show-toggles" : "--hide-toggles");
    await page.evaluate((tick) => [{ type: "pause", paused: true }, { type: "seek", tick }].forEach((r) => window.socket.send(JSON.stringify(r))), index);
    await page.waitForFunction((index) => window.latest.state.paused && window.latest.timeline.position === index, index);
    await roundTrip(page); // the frame is sent after the timeline message
    const share = await page.evaluate(agreement, [readFileSync(path, "base64"), { panX: pan[0], panY: pan[1], zoom, toggles }]);
    const hasText = await page.evaluate(() => JSON.stringify(window.latest.frame).includes('"type":"text"'));
    assert.ok(share >= (hasText ? 0.99 : 0.999), `frame ${index}: ${(100 * share).toFixed(2)}% of pixels agree`);
  }
}

test("the canvas agrees with the rasteriser on every kind of object", (t) =>
  compare(t, sampler, [{ index: 0 }, { index: 1 }, { index: 2 }, { index: 0, view: { pan: [12, -7], zoom: 1.3, toggles_visible: false } }]));

test("the canvas agrees with the rasteriser on styles, bitmaps and a stage's own font", async (t) => {
  const folder = join(scratch, "styles");
  cpSync(join(root, "e2e/testdata/styles"), folder, { recursive: true });
  const font = await fetch(new URL("pixel-bold.ttf", (await serve(t, ["view", sampler])).url));
  writeFileSync(join(folder, "own.ttf"), Buffer.from(await font.arrayBuffer()));
  await compare(t, folder, [{ index: 0 }, { index: 1 }, { index: 2 }, { index: 0, view: { pan: [12, -7], zoom: 1.3 } }]);
});

for (const { name } of JSON.parse(playfield("games", "--json"))) {
  test(`the canvas agrees with the rasteriser on ${name}`, (t) => {
    const recording = readdirSync(join(root, "games/testdata")).find((file) => file.startsWith(name));
    return compare(t, join(root, "games/testdata", recording), [{ index: 60, view: { toggles_visible: false } }]);
  });
}

const corpus = join(root, "../shared/testdata/mlgame/corpus");
if (!existsSync(corpus)) {
  test("MLGame's corpus", { skip: `${corpus} is absent` });
} else {
  for (const name of readdirSync(corpus)) {
    test(`the canvas agrees with the rasteriser on the corpus's ${name}`, (t) =>
      compare(t, join(corpus, name), JSON.parse(readFileSync(join(corpus, name, "case.json"))).checks));
  }
}
