// Bots that are programs: the examples, and watching one live.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { startGame, build, DESKTOP, launch, namedButton, panel, playfield, waitForPlay, root, scratch } from "./harness.js";

const browser = await launch();
after(() => browser.close());

const example = (name) => join(root, "examples/bots", name);
const result = (...args) => JSON.parse(playfield("run", ...args, "--json"));

test("the example bot plays the same game in each language", () => {
  const commands = [`python3 "${example("gunner.py")}"`, `node "${example("gunner.js")}"`, `"${build("./examples/bots/gunner")}"`];
  const results = commands.map((command) => result("shooter", "--bot", `exec:${command}`, "--ticks", "1500"));
  assert.deepEqual(results.map(({ players }) => players[0].error), [undefined, undefined, undefined]);
  assert.equal(new Set(results.map(({ hash }) => hash)).size, 1);
  assert.ok(results[0].players[0].score > 0);
});

test("the manual's bot clears lines", () => {
  const file = join(scratch, "manual.py");
  writeFileSync(file, /```python\n([^]*?)```/.exec(readFileSync(join(root, "docs/bots.md"), "utf8"))[1]);
  const [{ observation, error }] = result("blocks", "--bot", file).players;
  assert.equal(error, undefined);
  assert.ok(observation.lines > 0);
});

test("a bot's printing shows beside the game, and its drawing on a layer that H hides", async (t) => {
  const page = await startGame(t, browser, DESKTOP, "shooter", "--seed", "1", "--bot", example("aimer.py"));
  await page.getByRole("log").getByText(/going for the/).first().waitFor();
  await page.waitForFunction(() => window.latest.frame.frame.toggle_with_bias[0]?.color === "#00FF88");
  const sighted = (want) => page.waitForFunction((want) => {
    const canvas = document.querySelector("canvas");
    return new Uint32Array(canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data.buffer).includes(0xff88ff00) === want;
  }, want);
  await sighted(true);
  await page.keyboard.press("KeyP");
  await sighted(true);
  await page.keyboard.press("KeyH");
  await sighted(false);
});

test("a bot hears the keys that are held, and its traceback stays text", async (t) => {
  const file = join(scratch, "keys.py");
  writeFileSync(file, `import pygame
class MLPlay:
    def update(self, info, keyboard):
        if pygame.K_LEFT in keyboard and pygame.K_a in keyboard:
            raise ValueError("<img src=x onerror=alert(1)>")
`);
  const page = await startGame(t, browser, DESKTOP, "rings", "--bot", file);
  await page.keyboard.down("ArrowLeft");
  await page.keyboard.down("KeyA");
  await panel(page, "Game over").getByText("keys.py forfeited: ValueError: <img src=x onerror=alert(1)>").waitFor();
  assert.match(await page.getByRole("log").textContent(), /File "keys\.py", line 5, in update/);
});

test("the page says which bot it is waiting for, shows its prints, and stays usable", async (t) => {
  const [file, gate] = ["slow.py", "gate"].map((name) => join(scratch, name));
  writeFileSync(file, `import os, time
print("importing")
while not os.path.exists(${JSON.stringify(gate)}):
    time.sleep(0.01)
class MLPlay:
    def update(self, info, keyboard):
        if info["frame"] == 20:
            print("stuck")
            time.sleep(999)
`);
  const page = await startGame(t, browser, DESKTOP, "blocks", "--bot", file, "--bot-timeout", "0");
  await page.getByText("Waiting for slow.py to start…").waitFor();
  await page.getByRole("log").getByText("importing").waitFor();
  writeFileSync(gate, "");
  await page.getByText("Waiting for slow.py to move…").waitFor();

  await page.reload();
  await page.getByRole("log").getByText("stuck").waitFor();
  await namedButton(panel(page, "Paused"), "Restart").click();
  await waitForPlay(page);
  await page.getByText("Waiting for slow.py to move…").waitFor();
  await namedButton(page, "Pause").click();
  await panel(page, "Paused").waitFor();
});
