// Image and sound files as real programs save them.

import assert from "node:assert/strict";
import { copyFileSync, cpSync, mkdtempSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { DESKTOP, launch, openPage, playfield, root, scratch, serve } from "./harness.js";

const browser = await launch();
after(() => browser.close());

const testdata = join(root, "internal/render/media/testdata");

/** Writes a script beside a copy of one folder of the test data, and returns its path. */
function writeScript(folder, text) {
  const target = mkdtempSync(join(scratch, "media-"));
  cpSync(join(testdata, folder), target, { recursive: true });
  writeFileSync(join(target, "game.star"), text);
  return join(target, "game.star");
}

/**
 * Runs in the page: returns the names of the images that the canvas draws unlike the rasteriser's picture.
 * Decoders of lossy formats interpolate colours differently, so those may differ where two blocks meet.
 */
async function differingImages({ png, names }) {
  const [{ Painter }, { loadImages }] = await Promise.all([import("./painter.js"), import("./assets.js")]);
  const { stage } = window.latest.stage;
  const { width, height } = stage.scene;
  const [mine, other] = [0, 1].map(() => Object.assign(document.createElement("canvas"), { width, height }));
  const painter = new Painter(mine);
  painter.images = await loadImages(stage);
  painter.paint(stage, window.latest.frame.frame, { panX: 0, panY: 0, zoom: 1, toggles: true });
  other.getContext("2d").drawImage(await createImageBitmap(new Blob([Uint8Array.from(atob(png), (c) => c.charCodeAt(0))])), 0, 0);
  const isEdge = (at) => at % 16 === 0 || at % 16 === 15;
  return names.filter((name, n) => {
    const [a, b] = [mine, other].map((canvas) => canvas.getContext("2d").getImageData(n % 12 * 50, Math.floor(n / 12) * 50, 48, 48).data);
    const isLossy = /\.jpg$|lossy/.test(name);
    return a.some((value, i) => Math.abs(value - b[i]) > (isLossy ? 8 : 1) && !(isLossy && (isEdge((i >> 2) % 48) || isEdge(Math.floor(i / 4 / 48)))));
  });
}

test("the canvas and the rasteriser draw every kind of image file alike", async (t) => {
  const names = readdirSync(join(testdata, "images"));
  const script = writeScript("images", `NAMES = ${JSON.stringify(names)}
def draw():
    rect(0, 0, 640, 480, "gray")
    for n, name in enumerate(NAMES):
        image(name, n % 12 * 50, n // 12 * 50)
`);
  playfield("run", script, "--ticks=1", "--record", `${script}.json`);
  playfield("render", `${script}.json`, "-o", `${script}.png`);
  const page = await openPage(t, browser, (await serve(t, ["play", script])).url);
  await page.waitForFunction(() => window.latest.frame);
  assert.deepEqual(await page.evaluate(differingImages, { png: readFileSync(`${script}.png`, "base64"), names }), []);
  assert.ok(await page.locator("#toast").isHidden());
});

test("the browser decodes the sounds that Playfield passes, and none of those that it calls silent", async (t) => {
  const page = await openPage(t, browser, (await serve(t, ["play", "blocks"])).url);
  const decodes = (data) => new OfflineAudioContext(1, 1, 44100)
    .decodeAudioData(Uint8Array.from(atob(data), (c) => c.charCodeAt(0)).buffer).then(() => true, () => false);
  for (const folder of ["sounds", "silent"]) {
    for (const name of readdirSync(join(testdata, folder))) {
      assert.equal(await page.evaluate(decodes, readFileSync(join(testdata, folder, name), "base64")), folder === "sounds", name);
    }
  }
});

for (const call of ["sound", "music"]) {
  test(`the terminal and the page name a file that ${call}() cannot play`, async (t) => {
    const server = await serve(t, ["play", writeScript("silent", `def update():\n    ${call}("adpcm_ms.wav")\n`)]);
    const page = await openPage(t, browser, server.url);
    await page.locator("#toast", { hasText: "This browser cannot play adpcm_ms.wav. Use MP3" }).waitFor();
    assert.match(server.log(), /"adpcm_ms.wav" stays silent: it is a WAV with Microsoft ADPCM/);
  });
}

test("the page names an image that the browser cannot decode", async (t) => {
  const script = writeScript("sounds", 'def draw():\n    image("hero.webp", 0, 0)\n');
  copyFileSync(join(testdata, "images/lossy.webp"), join(script, "../hero.webp"));
  const page = await openPage(t, browser, (await serve(t, ["play", script])).url, DESKTOP, () => {
    const decode = window.createImageBitmap;
    window.createImageBitmap = async (blob, options) => (await blob.text()).includes("WEBP") ? Promise.reject(new Error("no WebP")) : decode(blob, options);
  });
  await page.locator("#toast", { hasText: "This browser cannot show hero.webp. Use PNG" }).waitFor();
});

test("an iPhone's audio session is for playback only while the sound is on", async (t) => {
  const page = await openPage(t, browser, (await serve(t, ["play", "blocks"])).url, DESKTOP, () => {
    navigator.audioSession = { type: "auto" };
  });
  assert.equal(await page.evaluate(() => navigator.audioSession.type), "playback");
  await page.getByRole("button", { name: "Settings", exact: true }).first().click();
  await page.getByLabel("Sound", { exact: true }).last().click();
  assert.equal(await page.evaluate(() => navigator.audioSession.type), "ambient");
});
