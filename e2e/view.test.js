import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { request } from "node:http";
import { join } from "node:path";
import { after, test } from "node:test";
import { eventually } from "./eventually.js";
import { launch, namedButton, phone, waitForPaint, waitForPlay, downloadRecording, sampler, serve, waitForTicks, openPage } from "./harness.js";

const browser = await launch();
after(() => browser.close());

/** The page position of a point of the sampler's stage. */
async function pagePosition(page, x, y) {
  const box = await page.locator("canvas").boundingBox();
  return [box.x + ((x + 0.5) * box.width) / 320, box.y + ((y + 0.5) * box.height) / 200];
}

/** Returns the tooltip's text for a point of the stage. */
async function tooltipAt(page, x, y) {
  await page.mouse.move(...(await pagePosition(page, x + 1, y)));
  await page.mouse.move(...(await pagePosition(page, x, y)));
  return (await page.getByRole("tooltip").innerText()).replaceAll("\n", "; ");
}

async function pausedAtStart(t, device) {
  const page = await openPage(t, browser, (await serve(t, ["view", sampler])).url, device);
  await page.waitForSelector('canvas[data-frame="3"]');
  await page.keyboard.press("Home");
  await page.waitForSelector('canvas[data-frame="1"]');
  return page;
}

test("keys, buttons, drag and wheel move a paused view, and pointing names an object", async (t) => {
  const page = await pausedAtStart(t);
  assert.equal(await tooltipAt(page, 25, 25), "<b>ball</b>; rect at (20, 20), 40 × 30; pointer (25, 25)");
  assert.match(await tooltipAt(page, 2, 2), /^debug/);
  for (const key of "hjji") await page.keyboard.press(key);
  assert.equal(await tooltipAt(page, 2, 2), "pointer (-18, -8)");
  await page.keyboard.press("0");
  assert.match(await tooltipAt(page, 2, 2), /^debug/);

  await page.mouse.move(...(await pagePosition(page, 100, 100)));
  await page.mouse.down();
  await page.mouse.move(...(await pagePosition(page, 130, 90)), { steps: 3 });
  await page.mouse.up();
  assert.match(await tooltipAt(page, 55, 15), /^<b>ball.*pointer \(25, 25\)/);
  await page.mouse.wheel(0, -600 * Math.LN2);
  await eventually(async () => assert.match(await tooltipAt(page, 75, 15), /pointer \(35, 25\)/));
  await namedButton(page, "Reset view").click();
  await namedButton(page, "View controls").click();
  for (let i = 0; i < 4; i++) await namedButton(page, "Zoom in").click();
  assert.match(await tooltipAt(page, 0, 190), /pointer \(80, 145\)/);
  await page.keyboard.down("u");
  // Each step of the zoom hides the tooltip, so it is read in the same task that moves the pointer.
  await page.waitForFunction(([clientX, clientY]) => {
    document.querySelector("canvas").dispatchEvent(new PointerEvent("pointermove", { clientX, clientY, bubbles: true }));
    return Number(/pointer \((-?\d+)/.exec(document.querySelector("[role=tooltip]").textContent)[1]) < 78;
  }, await pagePosition(page, 0, 190));
  await page.keyboard.up("u");

  await page.keyboard.press("End");
  await page.locator("#stream table").waitFor();
  assert.match(await page.locator("#stream").innerText(), /finish after 3 frames\s+player_num\s+1P\s+<i>2P<\/i>/);
});

test("two fingers pinch", async (t) => {
  const page = await pausedAtStart(t, phone(390, 800));
  const cdp = await page.context().newCDPSession(page);
  for (const [type, apart] of [["touchStart", 30], ["touchMove", 45], ["touchMove", 60]]) {
    const places = [await pagePosition(page, 159.5 - apart, 99.5), await pagePosition(page, 159.5 + apart, 99.5)];
    await cdp.send("Input.dispatchTouchEvent", { type, touchPoints: places.map(([x, y], id) => ({ x, y, id })) });
  }
  await cdp.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  await namedButton(page, "Reset view").waitFor();
  await waitForPaint(page); // the toolbar has moved the picture
  await page.touchscreen.tap(...(await pagePosition(page, 60, 100)));
  assert.match(await page.getByRole("tooltip").innerText(), /pointer \(1(09|10), (99|100)\)/);
});

test("a game starts with its debug layers hidden, and keeps the keys bound to it", async (t) => {
  const bind = () => localStorage.setItem("playfield.v1", '{"keys/blocks":{"left":["KeyJ"]}}');
  const page = await openPage(t, browser, (await serve(t, ["play", "blocks"])).url, undefined, bind);
  await page.keyboard.press("Enter");
  await waitForPlay(page);
  await page.keyboard.press("j");
  await waitForTicks(page, 3);
  assert.equal((await downloadRecording(page)).observation.x, 3);
  assert.equal(await namedButton(page, "Reset view").isVisible(), false);
  assert.equal(await page.evaluate(() => window.latest.frame.frame.toggle_with_bias.length), 0);
  for (const key of "hl") await page.keyboard.press(key);
  await namedButton(page, "Hide debug layers").waitFor();
  await page.waitForFunction(() => window.latest.frame.frame.toggle_with_bias.length > 0);
});

/** Connects as MLGame does, with no Origin. Returns a function that sends one message. */
async function streamTo(t, address) {
  const headers = { Connection: "Upgrade", Upgrade: "websocket", "Sec-WebSocket-Version": 13, "Sec-WebSocket-Key": btoa("0123456789abcdef") };
  const [, socket] = await once(request(address.replace("ws", "http"), { headers }).end(), "upgrade");
  socket.on("error", () => {});
  t.after(() => socket.destroy());
  return (type, data) => {
    const text = Buffer.from(JSON.stringify({ type, data }).padEnd(126));
    socket.write(Buffer.concat([Buffer.from([0x81, 0xfe, text.length >> 8, text.length & 255, 0, 0, 0, 0]), text]));
  };
}

test("a live stream is followed, can be paused, and shows its errors and result as text", async (t) => {
  const server = await serve(t, ["view", "--listen"]);
  const address = (await server.lines.next()).value;
  const page = await openPage(t, browser, server.url);
  const send = await streamTo(t, address);
  const init = JSON.parse(readFileSync(join(sampler, "init.json")));
  init.sounds[0].file_path = join(sampler, "beep.wav");
  send("game_info", { ...init, assets: [], musics: [] });
  const frames = (from, to) => {
    for (let frame = from; frame <= to; frame++) send("game_progress", { frame, sounds: [{ type: "sound", sound_id: "beep" }] });
  };
  frames(1, 500);
  await page.waitForSelector('canvas[data-frame="500"]');
  await page.keyboard.press("p");
  await namedButton(page, "Play").waitFor();
  frames(501, 510);
  await page.waitForFunction(() => window.latest.timeline.frames === 510);
  assert.equal(await page.locator("canvas").getAttribute("data-frame"), "500");
  await page.keyboard.press("End");
  await page.waitForFunction(() => !window.latest.state.paused && window.latest.timeline.position === 509);
  frames(511, 2000);
  await page.waitForSelector('canvas[data-frame="2000"]');
  assert.ok(await page.evaluate(() => window.soundsPlayed.includes("beep")));

  send("game_error", { message: "<script>alert(1)</script>", error_type: "AI_EXEC_ERROR", frame: 9 });
  send("game_result", { frame_used: 510, state: "FINISH", attachment: [{ player: "1P", score: 3 }] });
  await page.getByText("AI_EXEC_ERROR at frame 9: <script>alert(1)</script>").waitFor();
  await page.getByText("FINISH after 510 frames").waitFor();
  assert.equal(JSON.parse((await server.lines.next()).value).frame_used, 510);

  const refused = await page.evaluate((address) => new Promise((resolve) => {
    Object.assign(new (Object.getPrototypeOf(WebSocket))(address), { onopen: () => resolve(false), onerror: () => resolve(true) });
  }), address);
  assert.equal(refused, true, "a page may not send a stream");
});
