import assert from "node:assert/strict";
import { after, test } from "node:test";
import { eventually } from "./eventually.js";
import { startGame, DESKTOP, touchDriver, launch, namedButton, waitForPaint, panel, phone, playfield, waitForPlay, downloadRecording, roundTrip, serve, waitForTicks, openPage } from "./harness.js";

const browser = await launch();
after(() => browser.close());

test("touch buttons appear by capability, not by size", async (t) => {
  const { url } = await serve(t, ["play", "blocks"]);
  for (const [device, visible] of [[{ viewport: { width: 360, height: 640 } }, false], [{ ...DESKTOP, hasTouch: true }, true]]) {
    const page = await openPage(t, browser, url, device);
    await namedButton(page, "Play").click();
    await waitForPlay(page);
    assert.equal(await namedButton(page, "Hard drop").isVisible(), visible);
  }
});

test("buttons repeat while held and work several at once", async (t) => {
  const page = await startGame(t, browser, phone(390, 800), "blocks", "--set", "queue=IO");
  const touch = await touchDriver(page);
  await touch("left");
  await touch("left", "rotate_cw");
  await touch("left");
  await waitForTicks(page, 30);
  await touch("left", "hard_drop");
  await touch();
  await waitForTicks(page, 3);
  const { observation } = await downloadRecording(page);
  assert.deepEqual(observation.board.slice(-5), ["..........", ...Array(4).fill("I.........")]);
  assert.equal(observation.pieces, 1);
});

test("a thumb slides from left to right, but never onto hard drop", async (t) => {
  const page = await startGame(t, browser, phone(390, 800), "blocks");
  const cdp = await page.context().newCDPSession(page);
  for (const [type, action] of [["touchStart", "left"], ["touchMove", "hard_drop"], ["touchMove", "right"]]) {
    const box = await page.locator(`[data-action=${action}]`).boundingBox();
    await cdp.send("Input.dispatchTouchEvent", { type, touchPoints: [{ x: box.x + box.width / 2, y: box.y + box.height / 2 }] });
    await waitForTicks(page, 4);
  }
  const { file, observation } = await downloadRecording(page);
  assert.match(file.players[0].inputs.at(-1), /^\d+ right$/);
  assert.equal(observation.pieces, 0);
});

test("a cancelled touch lets go of its own action only, and quick taps neither zoom nor select", async (t) => {
  const page = await startGame(t, browser, phone(390, 800), "blocks");
  for (const [action, type, pointerId] of [["left", "pointerdown", 7], ["soft_drop", "pointerdown", 8], ["soft_drop", "pointercancel", 8]]) {
    await page.locator(`[data-action=${action}]`).dispatchEvent(type, { pointerId, pointerType: "touch" });
  }
  await waitForTicks(page, 5);
  assert.match((await downloadRecording(page)).file.players[0].inputs.at(-1), /^\d+ left$/);

  for (let i = 0; i < 6; i++) await namedButton(page, "Turn right").tap();
  await waitForTicks(page, 3);
  assert.equal((await downloadRecording(page)).file.players[0].inputs.map((run) => run.split("!")[1]).join().match(/rotate_cw/g).length, 6);
  assert.deepEqual(await page.evaluate(() => [visualViewport.scale, getSelection().toString()]), [1, ""]);
});

/** Lists what is off the screen, too small for a finger, scrolling, or blurred. */
function layoutProblems() {
  const found = [];
  for (const element of document.querySelectorAll("canvas, button, a, .modes label")) {
    const box = element.getBoundingClientRect();
    const name = element.ariaLabel ?? element.textContent;
    if (!box.width) continue;
    if (box.left < -0.5 || box.top < -0.5 || box.right > innerWidth + 0.5 || box.bottom > innerHeight + 0.5) found.push(`${name} is off the screen`);
    if (Math.min(box.width, box.height) < 39.5) found.push(`${name} is too small`);
    const isEnlargedSharply = getComputedStyle(element).imageRendering === "pixelated";
    if (element.tagName === "CANVAS" && !isEnlargedSharply && Math.abs(element.width - box.width * devicePixelRatio) > 1) found.push("the canvas is blurred");
  }
  for (const element of document.querySelectorAll("html, main, .panel")) {
    if (element.scrollHeight > element.clientHeight + 1 || element.scrollWidth > element.clientWidth + 1) found.push(`${element.id || element.className} scrolls`);
  }
  return found;
}

const sizes = [[320, 568], [568, 320], [390, 844], [844, 390], [768, 1024]];

async function fitsEverywhere(page, what) {
  for (const [width, height] of sizes) {
    await page.setViewportSize({ width, height });
    await waitForPaint(page); // the page has sent its new orientation
    await roundTrip(page); // the host has replied with the stage for it
    await waitForPaint(page);
    // Panels may still be sliding in.
    await eventually(async () => assert.deepEqual(await page.evaluate(layoutProblems), [], `${what} at ${width}x${height}`));
  }
}

test("the front page fits every screen", async (t) => {
  await fitsEverywhere(await openPage(t, browser, (await serve(t, [])).url, phone(320, 568)), "the front page");
});

for (const { name, actions } of JSON.parse(playfield("games", "--json"))) {
  test(`${name} fits every screen, also when turned mid-game`, async (t) => {
    const page = await openPage(t, browser, (await serve(t, ["play", name])).url, phone(320, 568));
    await fitsEverywhere(page, "the start screen");
    await namedButton(page, "Play").tap();
    await waitForPlay(page);
    const match = await page.evaluate(() => window.latest.state.match);
    await fitsEverywhere(page, "the game");
    for (const action of actions) assert.equal(await namedButton(page, action.label).getAttribute("data-action"), action.name);
    await namedButton(page, "Pause").tap();
    await panel(page, "Paused").waitFor();
    await fitsEverywhere(page, "the pause");
    assert.equal(await page.evaluate(() => window.latest.state.match), match);
  });
}

test("a game can be lost, watched and played again by touch", async (t) => {
  const page = await startGame(t, browser, phone(320, 568), "blocks");
  const touch = await touchDriver(page);
  while (!(await page.evaluate(() => window.latest.state.ending))) {
    await touch("hard_drop");
    await touch();
    await waitForTicks(page, 2);
  }
  await panel(page, "Game over").waitFor();
  await fitsEverywhere(page, "game over");
  await namedButton(page, "Watch replay").tap();
  await page.getByLabel("Seek").waitFor();
  await fitsEverywhere(page, "the viewer");
  await namedButton(page, "Back").tap();
  await namedButton(page, "Play again").tap();
  await waitForPlay(page);
});
