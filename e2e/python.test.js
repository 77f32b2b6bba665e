// A Pygame Zero game in the studio, and as a site.

import assert from "node:assert/strict";
import { mkdtempSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { downloadRecording, launch, namedButton, openPage, playfield, scratch, serve, waitForPlay, waitForTicks } from "./harness.js";
import { serveStatic } from "./static.js";

const browser = await launch();
after(() => browser.close());

const GAME = `import math
import random
import pgzrun

SPEED = 2
score = 0

class Ship(Actor):
    def steer(self):
        if keyboard.up:
            self.y -= SPEED
        else:
            self.x += math.sin(random.random())

ship = Ship("ship", (100, 300))

def on_key_down(key):
    global score
    if key == keys.SPACE:
        score += 1

def update():
    ship.steer()

def draw():
    screen.fill("navy")
    ship.draw()
    screen.draw.text(f"{score} at speed {SPEED}", (10, 10))

pgzrun.go()
`;

function write(text) {
  const file = join(mkdtempSync(join(scratch, "game")), "game.py");
  writeFileSync(file, text);
  return file;
}

async function exportAndPlay(t, text) {
  const file = write(text);
  playfield("export", file, "-o", join(file, "../site"));
  const page = await openPage(t, browser, (await serveStatic(t, join(file, "../site"))).url);
  await namedButton(page, "Play").click();
  await waitForPlay(page);
  return page;
}

const line = (page, number) => page.locator(`.listing li[data-line="${number}"]`);
const waitForText = (page, text) => page.waitForFunction((text) => window.latest.frame.frame.object_list.some((o) => o.content === text), text);

test("the studio traces a Pygame Zero game, and keeps its state over a save and a mistake", async (t) => {
  const file = write(GAME);
  const page = await openPage(t, browser, (await serve(t, ["play", file])).url);
  await waitForPlay(page);
  await waitForTicks(page, 5);
  await page.keyboard.press("Space");
  await waitForText(page, "1 at speed 2");
  await page.keyboard.press("Escape");
  await namedButton(page, "Previous key press").click();
  await page.locator(".status", { hasText: "pressed space" }).waitFor();
  assert.equal(await line(page, 19).locator(".outcomes").textContent(), "true");
  assert.match(await line(page, 12).getAttribute("class"), /ran/);
  assert.doesNotMatch(await line(page, 11).getAttribute("class") ?? "", /ran/);
  assert.match(await page.locator(".tree").textContent(), /(?<!game\.)score 0 → 1/);

  await page.keyboard.press("KeyP");
  await waitForPlay(page);
  writeFileSync(file, GAME.replace("SPEED = 2", "SPEED = 7").replace("ship.steer()", "ship.stear()"));
  await page.getByText("Did you mean .steer?").waitFor();
  writeFileSync(file, GAME.replace("SPEED = 2", "SPEED = 7"));
  await waitForText(page, "1 at speed 7");
  await waitForTicks(page, 70);
  assert.equal((await downloadRecording(page)).result.players[0].score, 1);
});

test("as a site it plays a match that verifies on the command line", async (t) => {
  const page = await exportAndPlay(t, GAME);
  await page.keyboard.press("Space");
  await waitForTicks(page, 70);
  assert.equal((await downloadRecording(page)).observation.score, 1);
});

test("the deepest nesting that the limits allow fits on a Worker's stack", async (t) => {
  const page = await exportAndPlay(t, `class Deep:
    def __init__(self, n):
        try:
            self.inner = Deep(n + 1)
        except ValueError:
            pass
def chain(n):
    yield from chain(n + 1)
def by_key(n):
    return sorted([n], key=by_key)
def both(n):
    nested = []
    for _ in range(2000 if n > 990 else 0):
        nested = [nested]
    return repr(nested) if nested else both(n + 1)
def on_key_down(key):
    if key == keys.A: Deep(0)
    if key == keys.B: next(chain(0))
    if key == keys.C: by_key(0)
    if key == keys.D: both(0)
def update():
    pass
`);
  for (const [key, place] of [["a", "game.py:4"], ["b", "game.py:8"], ["c", "game.py:10"], ["d", "game.py:15"]]) {
    await page.locator("#toast").evaluate((toast) => (toast.hidden = true));
    await page.keyboard.press(key);
    await page.getByText(place).filter({ visible: true }).first().waitFor();
    await page.getByRole("button", { name: /^Play( again)?$/ }).click();
    await waitForPlay(page);
  }
});
