// The painter's short cuts: painting only what has changed, and pixel art at its own size.

import assert from "node:assert/strict";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { launch, openPage, playfield, sampler, scratch, serve } from "./harness.js";

const browser = await launch();
after(() => browser.close());

/**
 * Runs in the page: edits a scene at random, and after each edit compares a canvas that has had
 * every frame with one that is painted afresh. Returns the first difference, and how many frames were painted only in part.
 */
async function editAtRandom({ scale, pixelArt }) {
  const [{ Painter }, { defaultCamera }, { decodeBitmaps }] = await Promise.all([import("./painter.js"), import("./canvas.js"), import("./bitmaps.js")]);
  let seed = 1;
  const random = (below) => ((seed = (seed * 48271) % 2147483647) / 2147483647) * below;
  const pick = (...items) => items[Math.floor(random(items.length))];
  const color = () => pick("#FF4020", "#20C0FF80", "#FFFFFF", "#60FF60");
  const sheet = new ImageData(Uint8ClampedArray.from({ length: 16 * 16 * 4 }, () => random(256)), 16);
  const images = new Map([["sheet", await createImageBitmap(sheet)]]);
  const newShape = () => {
    const [x, y, width, height] = [random(340) - 20, random(260) - 20, random(40), random(40)];
    const points = [{ x, y }, { x: x + width, y: y + 3 }, { x: x - 9, y: y + height }];
    const text = { type: "text", x, y, content: pick("Åg 12", "fj", "分數"), "font-style": pick("8px Playfield", "italic 21px Times BOLD"), align: pick("left", "center", "right") };
    return { color: color(), fade: pick(0, 0, 0.4), ...pick(
      { type: "rect", x, y, width, height, style: pick(undefined, { stroke: 2 }, { stroke: 0, gradient: "#000080", clip: [40, 40, 200, 120] }) },
      { type: "disc", x, y, radius: width / 2 },
      { type: "line", x1: x, y1: y, x2: x + width, y2: y - height, width: pick(1, 7) },
      { type: pick("polygon", "aapolygon"), points, style: pick(undefined, { stroke: 9 }) },
      { type: "image", image_id: pick("sheet", "own", "missing"), x, y, width, height, angle: pick(0, 0.7), centered: pick(true, false) },
      { type: "tiles", image_id: "sheet", x, y, width: 8, height: 8, source: [0, 0, 8, 8], columns: 2, cells: [1, 2, 0, 3, pick(1, 2)] },
      text,
      { ...text, style: { stroke: 2, shadow: [5, -4], shadow_color: "#808080", angle: pick(0, 2) } },
    ) };
  };
  const stage = { scene: { width: 320, height: 240, color: "#102030", bias_x: 0, bias_y: 0, pixel_art: pixelArt }, background: [newShape(), newShape()] };
  const bitmap = (red) => [{ image_id: "own", width: 1, height: 1, pixels: btoa(String.fromCharCode(0, red, 0, 0, 255)) }];
  let frame = { background: [], object_list: Array.from({ length: 30 }, newShape), toggle: [], toggle_with_bias: [], foreground: [newShape()], game_sys_info: {} };
  const newPainter = () => {
    const canvas = Object.assign(document.createElement("canvas"), { width: 320 * scale, height: 240 * scale });
    return { context: canvas.getContext("2d", { alpha: false, willReadFrequently: true }), painter: Object.assign(new Painter(canvas), { images }) };
  };
  const [kept, fresh] = [newPainter(), newPainter()];
  const pixels = ({ context }) => context.getImageData(0, 0, 320 * scale, 240 * scale).data;
  let partial = 0;
  for (let step = 0; step < 80; step++) {
    frame = structuredClone({ ...frame, bitmaps: step % 20 ? [{ image_id: "own" }] : bitmap(step) });
    const shapes = pick(frame.object_list, frame.object_list, frame.foreground);
    const at = Math.floor(random(shapes.length));
    pick(
      () => shapes.splice(at, 1),
      () => shapes.splice(at, 0, newShape(), newShape()),
      () => shapes.splice(at, 1, newShape()),
      () => shapes.push(...shapes.splice(at, 1)),
      () => Object.assign(shapes[at] ?? {}, { color: color() }),
    )();
    if (step % 25 === 24) frame.game_sys_info = { view_center_coordinate: [random(20), random(20)] };
    decodeBitmaps(frame, kept.frame);
    kept.frame = frame;
    // A mark that only a whole paint is sure to remove. It is put back as it was afterwards.
    const corner = kept.context.getImageData(0, 0, 1, 1);
    kept.context.putImageData(new ImageData(Uint8ClampedArray.of(1, 2, 3, 255), 1), 0, 0);
    kept.painter.paint(stage, frame, defaultCamera());
    if (kept.context.getImageData(0, 0, 1, 1).data.join() === "1,2,3,255") {
      partial++;
      kept.context.putImageData(corner, 0, 0);
    }
    fresh.painter.paint({ ...stage }, frame, defaultCamera());
    const [a, b] = [pixels(kept), pixels(fresh)];
    for (let i = 0; i < a.length; i++) {
      if (Math.abs(a[i] - b[i]) > 8) return { difference: `step ${step}, at ${(i >> 2) % (320 * scale)}, ${Math.floor((i >> 2) / (320 * scale))}: ${a[i]}, not ${b[i]}` };
    }
  }
  return { partial };
}

test("painting only what has changed gives the same picture as painting everything", async (t) => {
  const page = await openPage(t, browser, (await serve(t, ["view", sampler])).url);
  // At these scales no pixel's centre lies on the border between two of a tile's, where either would be right.
  for (const options of [{ scale: 1, pixelArt: true }, { scale: 1.375 }, { scale: 0.5 }]) {
    const { difference, partial } = await page.evaluate(editAtRandom, options);
    assert.equal(difference, undefined, JSON.stringify(options));
    assert.ok(partial > 40, `only ${partial} frames were painted in part`);
  }
});

test("cached tiles look as drawn ones do, as they scroll, change and resize", async (t) => {
  const page = await openPage(t, browser, (await serve(t, ["view", sampler])).url);
  const wrongSteps = await page.evaluate(async () => {
    const [{ Painter }, { defaultCamera }] = await Promise.all([import("./painter.js"), import("./canvas.js")]);
    const sheet = new ImageData(Uint8ClampedArray.from({ length: 16 * 16 * 4 }, (_, i) => (i % 4 < 3 ? i * 37 % 251 : 255 * Math.sign(i % 7))), 16);
    const images = new Map([["sheet", await createImageBitmap(sheet)]]);
    const [cached, plain] = [true, false].map((pixel_art) => {
      const canvas = Object.assign(document.createElement("canvas"), { width: 80, height: 60 });
      const painter = Object.assign(new Painter(canvas), { images });
      const stage = { scene: { width: 80, height: 60, color: "#102030", pixel_art }, background: [] };
      return (frame) => {
        painter.paint(stage, frame, defaultCamera());
        return canvas.getContext("2d").getImageData(0, 0, 80, 60).data.join();
      };
    });
    return Array.from({ length: 60 }, (_, step) => step).filter((step) => {
      const [x, y] = [5 * step - 100, Math.round(40 * Math.sin(step / 5))];
      const [left, top, columns] = [Math.floor(x / 8), Math.floor(y / 8), 7 + (step >> 4) + (step % 2)];
      const cells = Array.from({ length: columns * 8 - 3 }, (_, i) => {
        const n = Math.abs((left + (i % columns)) * 7 + (top + Math.floor(i / columns)) * 13 + (step >> 3));
        return (n % 4) | ((n % 3) << 14);
      });
      const tiles = { type: "tiles", image_id: "sheet", x: 8 * left, y: 8 * top, width: 8, height: 8, source: [0, 0, 8, 8], columns, cells };
      const frame = { background: [], object_list: [tiles], foreground: [], game_sys_info: { view_center_coordinate: [-x, -y] } };
      return cached(frame) !== plain(frame);
    });
  });
  assert.deepEqual(wrongSteps, []);
});

test("pixel art is painted at its own size with exact letters, unless its text or the view needs more", async (t) => {
  const folder = join(scratch, "pixels");
  mkdirSync(folder);
  const letters = String.fromCharCode(...Array.from({ length: 256 }, (_, i) => i)).match(/[ -~¡ª«°·º»¿À-öø-ÿ]{1,32}/g);
  const text = (content, x, y, font, align) => ({ type: "text", content, x, y, color: "#FFC040", "font-style": font, align });
  const sharp = letters.flatMap((line, i) => [text(line, 2, 4 + 12 * i, "8px Playfield"), text(line, 380, 4 + 12 * i + 100, "8px Playfield BOLD", "right")]);
  sharp.push(text("Äg1", 301, 20, "24px Playfield", "center"), text("il", 301, 60, "8px Playfield", "center"), text("i1", 301, 80, "8px Playfield", "center"));
  writeFileSync(join(folder, "init.json"), JSON.stringify({ scene: { width: 384, height: 280, color: "#102030", pixel_art: true } }));
  writeFileSync(join(folder, "frames.jsonl"), [sharp, sharp, [text("分數", 9, 9, "8px Playfield")]].map((object_list, frame) => JSON.stringify({ frame, object_list })).join("\n"));
  const reference = join(scratch, "pixels.png");
  playfield("render", folder, "-o", reference, "--frame=1");
  const page = await openPage(t, browser, (await serve(t, ["view", folder])).url);
  const show = async (tick) => {
    await page.evaluate((tick) => [{ type: "pause", paused: true }, { type: "seek", tick }].forEach((r) => window.socket.send(JSON.stringify(r))), tick);
    await page.waitForSelector(`canvas[data-frame="${tick}"]`);
  };
  /** Resolves once the canvas has the stage's size, or has not. Each poll asks for a paint. */
  const waitForOwnSize = (wanted) => page.waitForFunction((wanted) => {
    dispatchEvent(new Event("resize"));
    return (document.querySelector("canvas").width === 384) === wanted;
  }, wanted);

  await show(1);
  await waitForOwnSize(true);
  const wrong = await page.evaluate(async (png) => {
    const other = new OffscreenCanvas(384, 280);
    other.getContext("2d").drawImage(await createImageBitmap(new Blob([Uint8Array.from(atob(png), (c) => c.charCodeAt(0))])), 0, 0);
    const [a, b] = [document.querySelector("canvas"), other].map((canvas) => new Uint32Array(canvas.getContext("2d").getImageData(0, 0, 384, 280).data.buffer));
    return [...a].flatMap((pixel, i) => (pixel === b[i] ? [] : [`${i % 384},${Math.floor(i / 384)}`]));
  }, readFileSync(reference, "base64"));
  assert.deepEqual(wrong.slice(0, 20), []);
  assert.ok((await page.locator("canvas").boundingBox()).width > 2 * 384);

  await page.setViewportSize({ width: 600, height: 764 });
  await waitForOwnSize(false);
  await page.setViewportSize({ width: 1280, height: 764 });
  await waitForOwnSize(true);
  await show(2);
  await waitForOwnSize(false);
});
