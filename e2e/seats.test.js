import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { DESKTOP, downloadRecording, launch, namedButton, openPage, panel, phone, scratch, serve, waitForPlay, waitForTicks } from "./harness.js";

const browser = await launch();
after(() => browser.close());

const VERSUS = ["play", "blocks", "--set", "mode=versus", "--set", "queue=OOOO"];
/** A push lasts two frames, which on a busy machine is longer than the usual repeat delay. */
const NO_REPEAT = ["--set", "das=500"];
const open = async (t, args, init, device = DESKTOP) => openPage(t, browser, (await serve(t, args)).url, device, init);
const seat = (page, number) => page.getByLabel(`Player ${number}`, { exact: true });

async function press(page, ...keys) {
  for (const key of keys) await page.keyboard.press(key);
}

async function play(page) {
  await namedButton(page, "Play").click();
  await waitForPlay(page);
}

/** The recording so far, and the bottom row of each player's well, with "#" for any piece. */
async function recorded(page) {
  await waitForTicks(page, 2);
  const recording = await downloadRecording(page);
  return { ...recording, floors: recording.result.players.map(({ observation }) => observation.board.at(-1).replace(/\w/g, "#")) };
}

/** Runs in the page, and defines `plug`, `unplug` and `push`. */
function fakePads() {
  const pads = [];
  const polled = () => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
  navigator.getGamepads = () => pads;
  window.plug = (index, { mapping = "standard", axes = [0, 0] } = {}) => {
    pads[index] = { index, id: `${mapping} pad`, mapping, axes, buttons: Array.from({ length: 16 }, () => ({ pressed: false })) };
    dispatchEvent(Object.assign(new Event("gamepadconnected"), { gamepad: pads[index] }));
    return polled();
  };
  window.unplug = (index) => {
    pads[index] = null;
    return polled();
  };
  // An input is a button's number, or an axis and its value.
  window.push = async (index, ...inputs) => {
    for (const input of inputs) {
      const [target, key, value] = Array.isArray(input) ? [pads[index].axes, ...input] : [pads[index].buttons[input], "pressed", true];
      for (const next of [value, target[key]]) {
        target[key] = next;
        await polled();
      }
    }
  };
}

const pads = (page, name, ...args) => page.evaluate(([name, args]) => window[name](...args), [name, args]);
const [SOUTH, RIGHT_TRIGGER, START, UP, LEFT, RIGHT] = [0, 7, 9, 12, 14, 15];

test("two people at one keyboard each have their own seat, keys and handling, which are remembered", async (t) => {
  const page = await open(t, VERSUS);
  await seat(page, 2).selectOption("person");
  assert.deepEqual(await page.getByRole("row", { name: "Move left" }).locator("kbd").allTextContents(), ["A", "←"]);
  await namedButton(page, "Settings").click();
  await namedButton(page, "Player 2: Hard drop, key 1: ↑").click();
  await press(page, "KeyG");
  await namedButton(page, "Player 1: Hold, key 1: none").waitFor();
  await page.getByRole("region", { name: "Player 2, from" }).getByLabel("Repeat delay (DAS)", { exact: true }).fill("400");

  await page.reload();
  await play(page);
  await press(page, "KeyA", "ArrowRight", "KeyA", "ArrowUp", "Space", "ArrowRight", "ArrowRight", "KeyW", "KeyG");
  const { floors, file } = await recorded(page);
  assert.deepEqual(floors, ["..##......", ".......##."]);
  assert.equal(file.settings.das, "166,400");

  await press(page, "KeyP");
  await namedButton(page, "Settings").click();
  await page.getByRole("region", { name: "Player 2, from" }).getByLabel("Repeat delay (DAS)", { exact: true }).fill("300");
  await namedButton(page, "Done").click();
  await namedButton(page, "Restart").first().click();
  await waitForPlay(page);
  assert.equal((await recorded(page)).file.settings.das, "166,300");
  assert.equal(await page.evaluate(() => JSON.parse(localStorage.getItem("playfield.v1"))["keys/blocks"]), undefined);
});

test("a stored bot speed is a level of its own, and a named level replaces it", async (t) => {
  const page = await open(t, VERSUS, () => localStorage.length || localStorage.setItem("playfield.v1", '{"setting/blocks/speed":"4"}'));
  await page.getByText("Bot speed: 4").waitFor();
  await play(page);
  assert.equal((await recorded(page)).file.settings.speed, "4");
  await page.evaluate(() => window.socket.send('{"type":"open","game":"blocks"}'));
  await seat(page, 2).focus();
  await press(page, "ArrowRight", "ArrowRight"); // past "Person here"
  await play(page);
  const { speed } = await page.evaluate(() => window.latest.arcade.games.find(({ name }) => name === "blocks").difficulties[0].settings);
  assert.equal((await recorded(page)).file.settings.speed.split(",").at(-1), speed);
});

test("each gamepad stays with its person, and one that is unplugged pauses the match", async (t) => {
  const page = await open(t, [...VERSUS, ...NO_REPEAT], fakePads);
  await seat(page, 2).selectOption("person");
  await pads(page, "plug", 0);
  const devices = () => Promise.all([1, 2].map((number) => page.getByLabel(`Player ${number} plays with`).inputValue()));
  assert.deepEqual(await devices(), ["", "0"]);
  assert.deepEqual(await page.getByRole("row", { name: "Hard drop" }).locator("kbd").allTextContents(), ["Space", "D-pad ↑"]);
  await pads(page, "plug", 1);
  assert.deepEqual(await devices(), ["0", "1"]);
  await play(page);
  await pads(page, "push", 0, LEFT);
  await pads(page, "unplug", 0);
  await panel(page, "Paused").waitFor();
  await page.getByText("Player 1 has lost their gamepad").waitFor();
  await pads(page, "push", 1, START);
  await waitForPlay(page);
  await pads(page, "push", 1, RIGHT, RIGHT, UP);
  await press(page, "KeyA");
  await pads(page, "plug", 2);
  await pads(page, "push", 2, LEFT, UP);
  assert.deepEqual((await recorded(page)).floors, [".##.......", "......##.."]);
});

test("a gamepad's buttons, triggers and axes can be bound, are remembered, and can be reset", async (t) => {
  const page = await open(t, ["play", "blocks", "--set", "queue=OOO", ...NO_REPEAT], fakePads);
  const plugIn = async () => {
    await pads(page, "plug", 0);
    await pads(page, "plug", 1, { mapping: "", axes: [0, 0, -1, 1.29] });
  };
  await namedButton(page, "Settings").click();
  await plugIn();
  await namedButton(page, "Hard drop, button 1: D-pad ↑").first().focus();
  await pads(page, "push", 0, SOUTH, RIGHT_TRIGGER);
  await namedButton(page, "Hard drop, button 1: D-pad ↑").click();
  await pads(page, "push", 1, [2, 1]);
  await namedButton(page, "Hard drop, button 1: Axis 3+").waitFor();

  await page.reload();
  await play(page);
  await plugIn();
  await pads(page, "push", 0, UP, LEFT, LEFT, RIGHT_TRIGGER);
  await pads(page, "push", 1, [3, -0.43], [2, 1]); // the hat switch to the right, and the trigger
  assert.deepEqual((await recorded(page)).floors, ["..##.##..."]);
  await pads(page, "push", 0, START);
  await namedButton(page, "Settings").click();
  await namedButton(page, "Reset buttons").first().click();
  await namedButton(page, "Hard drop, button 1: D-pad ↑").waitFor();
  await namedButton(page, "Hard drop, button 1: Axis 3+").waitFor();
});

test("a phone says who has the touch buttons, and shows only the controls that a mode uses", async (t) => {
  const page = await open(t, VERSUS, null, phone(390, 844));
  await seat(page, 2).selectOption("person");
  await page.getByText("The touch buttons are for Player 1 only").waitFor();
  await page.getByLabel("Classic").tap();
  await namedButton(page, "Settings").tap();
  const counts = (...names) => Promise.all(names.map((name) => page.getByRole("button", { name }).count()));
  assert.deepEqual([await counts(/^Hold, key/, /^Hard drop, key/), await page.locator(".legend").getByText("Hold").count()], [[0, 2], 0]);
  await namedButton(page, "Done").tap();
  await play(page);
  assert.deepEqual(await counts("Hold", "Hard drop"), [0, 1]);
});

test("the studio seats a person wherever there is no bot, and each one's keys have the script's names", async (t) => {
  const file = join(scratch, "four.star");
  writeFileSync(file, `PLAYERS = 4

def setup():
    game.log = []
    game.scores = [0, 0, 0, 0]

def on_key(key, player):
    if key == "up" or key == "space":
        game.log.append(key + str(player))

def update():
    if typed(0).strip():
        game.log.append(typed(0))
`);
  const page = await open(t, ["play", file, "--bot", "idle"]);
  await waitForPlay(page);
  assert.deepEqual(await page.locator(".seat-keys kbd").allTextContents(), ["W", "V", "↑", ".", "I", "U"]);
  for (const key of ["KeyI", "Period", "KeyW", "KeyQ", "Numpad8", "ArrowUp", "KeyV"]) {
    await press(page, key);
    await waitForTicks(page, 2);
  }
  assert.deepEqual((await downloadRecording(page)).observation.log, ["up2", "space1", "up0", "up1", "space0"]);
});

test("a bot from the command line is shown in its seat, and cannot be changed", async (t) => {
  const page = await open(t, [...VERSUS, "--bot", "idle"]);
  await page.getByText("Set by --bot").waitFor();
  assert.deepEqual([await seat(page, 1).count(), await seat(page, 2).count()], [1, 0]);
});
