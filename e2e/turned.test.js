// A stage that is turned on an upright phone, and the controls that turn with it.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { downloadRecording, launch, objects, phone, startGame, touchDriver, waitForTicks } from "./harness.js";

const browser = await launch();
after(() => browser.close());

const waitForTurn = (page, turned) => page.waitForFunction((turned) => {
  const { stage, frame } = window.latest;
  return Boolean(stage.stage.scene.turned) === turned && Boolean(frame.frame.object_list.find(({ name }) => name === "player").angle) === turned;
}, turned);

/** Waits until the fighter has moved some way on the screen, and returns the signs of that move. */
async function movement(page) {
  const [from] = await objects(page, "player");
  const move = await page.waitForFunction((from) => {
    const { x, y } = window.latest.frame.frame.object_list.find(({ name }) => name === "player");
    return Math.hypot(x - from.x, y - from.y) >= 12 && [x - from.x, y - from.y].map((distance) => Math.trunc(distance / 8) && Math.sign(distance));
  }, from);
  return (await move.jsonValue()).map((sign) => sign + 0);
}

test("upright, Shooter fills the phone, and touches, keys and a gamepad follow the screen", async (t) => {
  const page = await startGame(t, browser, phone(390, 844), "shooter", "--seed", "1");
  await waitForTurn(page, true);
  await page.waitForFunction(() => document.querySelector("#stage canvas").getBoundingClientRect().height > innerHeight * 0.65);

  const touch = await touchDriver(page);
  await touch("up");
  assert.deepEqual(await movement(page), [0, -1]);
  await touch();
  assert.deepEqual((await downloadRecording(page)).file.players[0].inputs.filter((line) => line.includes("!")), ["1 right !right"]);

  await page.keyboard.down("ArrowLeft");
  assert.deepEqual(await movement(page), [-1, 0]);
  await page.keyboard.up("ArrowLeft");
  await downloadRecording(page);

  await page.evaluate(() => {
    const pad = { index: 0, id: "pad", connected: true, mapping: "standard", axes: [1, 0], buttons: [] };
    navigator.getGamepads = () => [pad];
    dispatchEvent(Object.assign(new Event("gamepadconnected"), { gamepad: pad }));
  });
  assert.deepEqual(await movement(page), [1, 0]);
});

test("a thumb that holds up keeps the fighter going up while the phone is turned", async (t) => {
  const page = await startGame(t, browser, phone(390, 844), "shooter", "--seed", "1");
  await waitForTurn(page, true);
  const lastHeld = async () => (await downloadRecording(page)).file.players[0].inputs.at(-1).split(" ")[1];
  const touch = await touchDriver(page);
  await touch("up");
  assert.deepEqual(await movement(page), [0, -1]);

  await page.setViewportSize({ width: 844, height: 390 });
  await waitForTurn(page, false);
  await waitForTicks(page, 3);
  assert.equal(await lastHeld(), "up");

  await page.setViewportSize({ width: 390, height: 844 });
  await waitForTurn(page, true);
  await waitForTicks(page, 3);
  assert.equal(await lastHeld(), "right");
});
