import assert from "node:assert/strict";
import { after, test } from "node:test";
import { DESKTOP, launch, namedButton, objects, panel, waitForPlay, downloadRecording, roundTrip, serve, currentTick, waitForTicks, openPage } from "./harness.js";

const browser = await launch();
after(() => browser.close());

async function startBlocks(t, ...flags) {
  const page = await openPage(t, browser, (await serve(t, ["play", "blocks", ...flags])).url);
  await page.keyboard.press("Enter");
  await waitForPlay(page);
  return page;
}

async function press(page, ...keys) {
  for (const key of keys) await page.keyboard.press(key);
}

async function topOut(page) {
  while (!(await page.evaluate(() => window.latest.state.ending))) {
    await press(page, "Space");
    await waitForTicks(page, 2);
  }
  await panel(page, "Game over").waitFor();
}

const stored = (page) => page.evaluate(() => JSON.parse(localStorage.getItem("playfield.v1")));
const column = async (page) => Math.min(...(await objects(page, "piece")).map(({ x }) => (x - 480) / 32));

test("from the front page to a best score and its replay, by keyboard alone", async (t) => {
  const page = await openPage(t, browser, (await serve(t, [])).url);
  await press(page, "Enter");
  await panel(page, "Blocks").waitFor();
  await press(page, "ArrowRight", "Enter");
  await waitForPlay(page);
  await topOut(page);
  await page.waitForSelector("#overlay:not(.cooldown)");
  await press(page, "Space"); // a player who is still dropping must not restart
  assert.match(await panel(page, "Game over").innerText(), /New best!/);

  const { result, file } = await downloadRecording(page, () => press(page, "ArrowDown", "ArrowDown", "Enter"));
  assert.equal(result.status, "over");
  assert.equal(file.settings.mode, "endless");
  assert.equal((await stored(page))["best/blocks/endless"], result.players[0].score);

  await press(page, "ArrowUp", "Enter");
  await page.getByLabel("Seek").waitFor();
  await press(page, "Escape");
  await page.waitForFunction(() => window.latest.state.paused);
  await press(page, "Escape");
  await panel(page, "Game over").waitFor();
  await press(page, "Escape");
  await page.reload();
  await page.getByText(`Best ${result.players[0].score}`).waitFor();
  await press(page, "Escape");
  await page.getByRole("link", { name: /Endless \d+/ }).waitFor();
});

test("every tap counts once, in order, and a held key repeats", async (t) => {
  const page = await startBlocks(t, "--set", "queue=IOTJ");
  await page.evaluate(() => { // all within one tick
    for (const code of ["ArrowLeft", "ArrowLeft", "Space", "KeyC", "KeyA", "Space"]) {
      for (const type of ["keydown", "keyup"]) document.body.dispatchEvent(new KeyboardEvent(type, { code, key: "Process", bubbles: true }));
    }
  });
  await page.keyboard.down("ArrowRight");
  await waitForTicks(page, 30);
  await press(page, "Space");
  await waitForTicks(page, 2);
  const { observation } = await downloadRecording(page);
  assert.deepEqual(observation.board.slice(-3), ["...TTT....", "....T..J..", ".IIII..JJJ"]);
  assert.equal(observation.hold, "O");
});

test("P, Esc, the button and losing focus all pause, and no key stays held", async (t) => {
  const unpaused = await startBlocks(t);
  const page = await startBlocks(t, "--set", "queue=OO");
  const ways = [() => press(page, "KeyP"), () => press(page, "Escape"), () => namedButton(page, "Pause").click()];
  for (const toggle of ways) {
    await toggle();
    await panel(page, "Paused").waitFor();
    await roundTrip(page);
    const before = await currentTick(page);
    await waitForTicks(unpaused, 10);
    await roundTrip(page);
    assert.equal(await currentTick(page), before);
    await press(page, "Enter");
    await waitForPlay(page);
  }
  await page.keyboard.down("ArrowLeft");
  await waitForTicks(page, 2);
  await page.evaluate(() => dispatchEvent(new Event("blur")));
  await panel(page, "Paused").waitFor();
  await press(page, "KeyP");
  await waitForPlay(page);
  await press(page, "Space");
  await waitForTicks(page, 30);
  assert.equal(await column(page), 4);
});

test("a key held through a pause works, and quitting keeps the score", async (t) => {
  const page = await startBlocks(t);
  await press(page, "KeyP");
  await panel(page, "Paused").waitFor();
  await page.keyboard.down("ArrowLeft");
  await namedButton(page, "Resume").click();
  await waitForTicks(page, 30);
  assert.equal(await column(page), 0);
  await press(page, "Space");
  await waitForTicks(page, 2);
  await press(page, "KeyP");
  await namedButton(page, "Quit").click();
  await page.getByText(/New best! \d\d/).waitFor();
});

test("keys can be bound, handling is recorded, and both are remembered", async (t) => {
  const azerty = () => Object.defineProperty(navigator, "keyboard", { value: { getLayoutMap: async () => new Map([["KeyZ", "w"]]) } });
  const page = await openPage(t, browser, (await serve(t, ["play", "blocks", "--set", "queue=OO"])).url, DESKTOP, azerty);
  await namedButton(page, "Settings").click();
  await namedButton(page, "Turn left, key 1: W").waitFor();
  await namedButton(page, "Move left, key 1: ←").click();
  await press(page, "KeyP");
  await namedButton(page, "Pause, key 1: none").waitFor();
  await namedButton(page, "Move right, key 2: none").click();
  await press(page, "PageDown");
  await page.getByLabel("Repeat rate (ARR)", { exact: true }).fill("0");
  await page.getByLabel("Repeat delay (DAS)", { exact: true }).fill("900");
  await page.reload();
  await namedButton(page, "Play").click();
  await waitForPlay(page);
  await page.evaluate(() => addEventListener("keydown", (event) => (window.prevented = event.defaultPrevented)));
  await press(page, "KeyP", "KeyP", "KeyP", "ArrowLeft", "PageDown");
  await waitForTicks(page, 3);
  assert.equal(await page.evaluate(() => window.prevented), true);
  assert.equal(await column(page), 2);
  const { arr, das } = (await downloadRecording(page)).file.settings;
  assert.deepEqual([arr, das], ["0", "500"]);
});

test("practice takes a fumen, a queue and a seed, undoes, and sets no best", async (t) => {
  const page = await openPage(t, browser, (await serve(t, ["play", "blocks"])).url);
  await namedButton(page, "Practice").click();
  await page.getByLabel("Board").fill("<b>GGG");
  await namedButton(page, "Start practice").click();
  await page.getByText(/line 1: '<' is not a cell/).waitFor();
  await page.getByLabel("Board").fill("v115@RhwwIeD8BeD8JeAgH");
  await page.getByLabel("Queue").fill("oi");
  await page.getByRole("textbox", { name: "Seed" }).fill("42");
  await press(page, "Enter");
  await waitForPlay(page);
  for (const key of ["Space", "Space", "Backspace"]) {
    await press(page, key);
    await waitForTicks(page, 3);
  }
  const { result, observation } = await downloadRecording(page);
  assert.deepEqual([result.seed, observation.pieces, observation.piece, observation.board.at(-1)], [42, 1, "I", "T...OO...."]);
  await page.reload();
  await panel(page, "Paused").waitFor();
  await press(page, "KeyR");
  await page.waitForFunction(() => window.latest.frame?.frame.object_list.some((o) => o.name === "SCORE" && o.content === "0"));
  assert.equal((await downloadRecording(page)).file.settings.queue, "OI");
  await topOut(page);
  assert.equal((await stored(page))?.["best/blocks/marathon"], undefined);
});

test("a sprint's best is the lowest finished time", async (t) => {
  const page = await openPage(t, browser, (await serve(t, ["play", "blocks"])).url);
  const verdicts = await page.evaluate(async () => {
    const { BestScore } = await import("./results/best.js");
    const best = new BestScore(window.latest.arcade.games[0], "sprint");
    return [[false, 100], [true, 4000], [true, 5000], [true, 3630]].map(([won, ticks]) => [best.submit({ won, ticks, score: ticks }).isNewBest, best.text]);
  });
  assert.deepEqual(verdicts, [[false, ""], [true, "1:06.66"], [false, "1:06.66"], [true, "1:00.50"]]);
});

const storages = {
  blocked: () => {
    for (const name of ["localStorage", "sessionStorage"]) Object.defineProperty(window, name, { get: () => { throw new Error("blocked"); } });
  },
  full: () => (Storage.prototype.setItem = () => { throw new DOMException("full", "QuotaExceededError"); }),
  garbled: () => localStorage.setItem("playfield.v1", '{"best/blo'),
  "wrongly typed": () => localStorage.setItem("playfield.v1",
    '{"best/blocks/marathon":"x","keys/blocks":{"left":7,"hard_drop":[1]},"setting/blocks/das":"9999","setting/blocks/mode":{},"sound":3}'),
};
for (const [name, spoil] of Object.entries(storages)) {
  test(`${name} storage does not stop play`, async (t) => {
    const page = await openPage(t, browser, (await serve(t, ["play", "blocks"])).url, DESKTOP, spoil);
    await press(page, "Enter");
    await waitForPlay(page);
    await topOut(page);
    assert.match(await panel(page, "Game over").innerText(), /New best! \d+/);
  });
}

test("sound plays, mutes, and comes back after the system suspends it", async (t) => {
  const spy = () => {
    window.started = 0;
    const { start } = AudioBufferSourceNode.prototype;
    AudioBufferSourceNode.prototype.start = function (...args) {
      window.audio = this.context;
      window[this.loop ? "music" : "started"] = this.loop || window.started + 1;
      start.apply(this, args);
    };
  };
  const page = await openPage(t, browser, (await serve(t, ["play", "blocks"])).url, DESKTOP, spy);
  await press(page, "Enter");
  await page.waitForFunction(() => window.music && window.audio.state === "running");
  await press(page, "ArrowLeft");
  await page.waitForFunction(() => window.started === 1);
  await press(page, "KeyM", "ArrowLeft");
  await page.waitForFunction(() => window.soundsPlayed.length === 2);
  await waitForTicks(page, 5);
  assert.equal(await page.evaluate(() => window.started), 1);
  await page.evaluate(() => window.audio.suspend());
  await press(page, "KeyM");
  await page.waitForFunction(() => window.audio.state === "running");
});

test("reduced motion leaves effects out, and the colour-blind option repaints the pieces", async (t) => {
  const { url } = await serve(t, ["play", "blocks", "--set", "queue=IO", "--set", "board=GGG....GGG"]);
  const most = {};
  for (const reducedMotion of ["no-preference", "reduce"]) {
    const page = await openPage(t, browser, url, { ...DESKTOP, reducedMotion });
    await page.evaluate(() => window.socket.addEventListener("message", () => {
      if (window.latest.state.screen === "play") window.most = Math.max(window.most ?? 0, window.latest.frame.frame.object_list.filter((o) => o.type === "rect").length);
    }));
    await press(page, "Enter", "Space");
    await waitForPlay(page);
    await waitForTicks(page, 20);
    most[reducedMotion] = await page.evaluate(() => window.most);
    await press(page, "KeyP");
    await namedButton(page, "Settings").click();
    const picture = await page.locator("canvas").evaluate((canvas) => canvas.toDataURL());
    await page.getByLabel("Colour-blind safe").check();
    await page.waitForFunction((before) => document.querySelector("canvas").toDataURL() !== before, picture);
  }
  assert.ok(most["no-preference"] >= most.reduce + 10, JSON.stringify(most));
});

test("a gamepad works the menus and the game", async (t) => {
  const plugIn = () => {
    window.pad = { mapping: "standard", index: 0, axes: [0, 0], buttons: Array.from({ length: 16 }, () => ({ pressed: false })) };
    navigator.getGamepads = () => [null, window.pad];
  };
  const page = await openPage(t, browser, (await serve(t, ["play", "blocks", "--set", "queue=T"])).url, DESKTOP, plugIn);
  const push = (button) => page.evaluate(async (button) => {
    for (const pressed of [true, false]) {
      window.pad.buttons[button].pressed = pressed;
      await new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
    }
  }, button);
  await push(0);
  await waitForPlay(page);
  await push(1);
  await page.evaluate(() => (window.pad.axes = [-0.7, -0.7]));
  await waitForTicks(page, 30);
  await push(12);
  await push(9);
  await panel(page, "Paused").waitFor();
  assert.deepEqual((await downloadRecording(page)).observation.board.slice(-4), ["..........", "T.........", "TT........", "T........."]);
});
