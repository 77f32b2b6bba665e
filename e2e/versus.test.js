import assert from "node:assert/strict";
import { after, test } from "node:test";
import { startGame, DESKTOP, launch, namedButton, objects, panel, phone, waitForPlay, downloadRecording, serve, waitForTicks, openPage } from "./harness.js";

const browser = await launch();
after(() => browser.close());

const waitForObject = (page, name) => page.waitForFunction((name) => window.latest.frame.frame.object_list.some((o) => o.name === name), name);

test("a person picks versus and a speed, and the expert buries them", async (t) => {
  const page = await openPage(t, browser, (await serve(t, ["play", "blocks"])).url);
  await page.getByLabel("Versus").click();
  await namedButton(page, "Settings").click();
  await page.getByLabel("Bot speed").selectOption("10");
  await namedButton(page, "Done").click();
  await namedButton(page, "Play").click();
  await waitForPlay(page);
  await waitForObject(page, "garbage");
  while (!(await page.evaluate(() => window.latest.state.ending))) {
    await page.keyboard.press("Space");
    await waitForTicks(page, 6);
  }
  await panel(page, "expert wins").waitFor();
  const { file, result, observation } = await downloadRecording(page);
  assert.equal(file.settings.speed, "10");
  assert.deepEqual(result.players.map(({ name }) => name), ["player", "expert"]);
  assert.ok(result.players[1].score > result.players[0].score && observation.opponent.sent > 0);
  assert.ok(await page.evaluate(() => window.soundsPlayed.includes("alarm")));
});

test("a perfect clear sends ten lines to the bot that is named", async (t) => {
  const page = await startGame(t, browser, DESKTOP, "blocks", "--set", "mode=versus", "--set", "queue=OOOOO", "--bot", "idle");
  for (const shift of [-4, -2, 0, 2, 4]) {
    for (let i = 0; i < Math.abs(shift); i++) await page.keyboard.press(shift < 0 ? "ArrowLeft" : "ArrowRight");
    await page.keyboard.press("Space");
  }
  await waitForObject(page, "garbage");
  assert.equal((await objects(page, "garbage")).length, 10);
  const { result, observation } = await downloadRecording(page);
  assert.deepEqual([result.players[1].name, observation.sent, observation.opponent.garbage], ["idle", 10, 10]);
});

test("two bots play each other", async (t) => {
  const { url } = await serve(t, ["play", "blocks", "--set", "mode=versus", "--set", "speed=10", "--seed", "1", "--bot", "expert", "--bot", "random"]);
  const page = await openPage(t, browser, url);
  await namedButton(page, "Play").click();
  await panel(page, "expert wins").waitFor();
});

test("on a phone, both wells show, and the picture is as tall as a sideways screen", async (t) => {
  const page = await startGame(t, browser, phone(844, 390), "blocks", "--set", "mode=versus");
  await namedButton(page, "Hard drop").tap();
  await page.waitForFunction(() => window.latest.frame.frame.object_list.filter((o) => o.name === "stack").length === 2);
  await page.waitForFunction(() => document.querySelector("canvas").clientHeight === innerHeight);
});


test("a person chooses a difficulty level and two rounds to win, and loses both", async (t) => {
  const page = await openPage(t, browser, (await serve(t, ["play", "blocks"])).url);
  await page.getByLabel("Versus").click();
  await page.getByLabel("Player 2").selectOption("difficulty beginner");
  await page.getByLabel("Rounds to win", { exact: true }).fill("2");
  await namedButton(page, "Play").click();
  await waitForPlay(page);
  assert.deepEqual((await objects(page, "player")).map((o) => o.content), ["1P", "Beginner"]);
  const HARD_DROP = 3;
  const topOut = () => page.evaluate((presses) => window.socket.send(JSON.stringify({ type: "input", presses })), Array(30).fill(HARD_DROP));
  await topOut();
  await page.waitForFunction(() => window.soundsPlayed.includes("go"));
  assert.equal((await objects(page, "win")).length, 1);
  await topOut();
  await panel(page, "Beginner wins").getByRole("row", { name: "Rounds 0 2" }).waitFor();
  const { file, observation } = await downloadRecording(page);
  assert.deepEqual([file.settings.first_to, observation.round, observation.opponent.wins], ["2", 2, 2]);
});
