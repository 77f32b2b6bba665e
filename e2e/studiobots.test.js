// Bots in the studio: starting one, watching it, looking back, and scoring it.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { launch, namedButton, openPage, panel, playfield, scratch, serve, waitForPlay } from "./harness.js";

const browser = await launch();
after(() => browser.close());

/** Opens the studio, and chooses among the new bots. */
async function newBot(t, name) {
  const page = await openPage(t, browser, `${(await serve(t, ["play"])).url}#studio`, { viewport: { width: 1366, height: 768 } });
  await waitForPlay(page);
  await namedButton(page, "Projects").click();
  await page.getByRole("group", { name: /bot/i }).getByRole("button", { name, exact: true }).click();
  return page;
}

const editor = (page) => page.locator("#studio textarea");
const waitForGame = (page, name) => page.waitForFunction((name) => window.latest.state.game === name && window.latest.state.botsOnly, name);

async function runCode(page, code) {
  await editor(page).fill(code);
  await page.keyboard.press("Control+Enter");
}

test("a Blocks bot is scored as playfield run scores it, and a seed can be watched", async (t) => {
  const page = await newBot(t, "Blocks");
  await waitForGame(page, "blocks");
  const code = await editor(page).inputValue();
  await namedButton(page, "Score over 20 seeds").click();
  const table = panel(page, "Score over 20 seeds");
  await table.getByText(/^Mean: /).waitFor();
  const column = async (n) => (await table.locator(`td:nth-child(${n})`).allTextContents()).map((text) => Number(text.replaceAll(",", "")));
  const scores = await column(2);
  assert.equal(await table.locator("code").textContent(), "playfield run blocks --bot bot.py --games 20 --ticks 30000");
  const file = join(scratch, "starter_bot.py");
  writeFileSync(file, code);
  const results = playfield("run", "blocks", "--bot", file, "--seed", "17", "--games", "3", "--json").trim().split("\n");
  assert.deepEqual(scores.slice(17), results.map((line) => JSON.parse(line).players[0].score));

  await namedButton(page, "Watch seed 13").click();
  await page.waitForFunction(() => window.latest.state.seed === "13" && !window.latest.state.paused);
  assert.equal(await page.getByRole("textbox", { name: "Seed" }).inputValue(), "13");

  await editor(page).fill(code.replace("return min(", "return max(")); // scoring applies it
  await namedButton(page, "Score over 20 seeds").click();
  await table.getByText(/^Mean: .* Previous: /).waitFor();
  assert.deepEqual(await column(3), scores);
  assert.notDeepEqual(await column(2), scores);
});

test("an error halts a bot, earlier moves can be looked at, and scoring can be stopped", async (t) => {
  const page = await newBot(t, "Shooter");
  await waitForGame(page, "shooter");
  const code = `class MLPlay:
    def update(self, scene_info, keyboard):
        if scene_info["frame"] == 20:
            return scene_info["enemys"]
        return "up" if scene_info["frame"] < 10 else "down"
`;
  await runCode(page, code);
  await page.getByText("Did you mean \"enemies\"?").waitFor();
  await page.getByText("Tick 21 failed").waitFor();
  await namedButton(page, "Previous key press").click();
  await page.waitForFunction(() => window.latest.tickInfo.tick === 11);
  assert.match(await page.locator("#studio .below").innerText(), /answer 'up' → 'down'/);

  await runCode(page, code.replace("return scene_info[\"enemys\"]", "pass").replace("        if", "        sum(range(2_000_000))\n        if"));
  await page.waitForFunction(() => window.latest.timeline.position > 21);
  await namedButton(page, "Score over 20 seeds").click();
  await page.waitForFunction(() => window.latest.botScores?.tick > 0);
  await namedButton(page, "Stop").click();
  await page.waitForFunction(() => !window.latest.botScores.running);
  await namedButton(page, "Score again").waitFor();
});

test("a bot plays a copy of one of the user's games, and the row changes the game", async (t) => {
  const page = await newBot(t, "A script…");
  await page.getByRole("group", { name: "Your games" }).getByRole("button", { name: "My game" }).click();
  await waitForGame(page, "game.py");
  await page.getByText(/The first thing I see: \{'SPEED'|The first thing I see: \{'WIDTH'/).first().waitFor();
  await page.getByLabel("The bot's game").selectOption("shooter");
  await waitForGame(page, "shooter");
  await page.getByLabel("Mode").selectOption("endless");
  await page.waitForFunction(() => window.latest.state.mode === "endless");
});
