// Keys, typed text and mouse buttons on their way from the page to a script, and what a script keeps between games.

import assert from "node:assert/strict";
import { mkdtempSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { downloadRecording, launch, openPage, scratch, serve, waitForPlay, waitForTicks } from "./harness.js";

const browser = await launch();
after(() => browser.close());

async function play(t, name, text) {
  const file = join(mkdtempSync(join(scratch, "events")), name);
  writeFileSync(file, text);
  const page = await openPage(t, browser, (await serve(t, ["play", file])).url);
  await waitForPlay(page);
  await page.waitForFunction(() => window.latest.frame);
  return page;
}

/** Downloads the recording, which is also replayed, and returns the state at its end. */
async function finalState(page) {
  await waitForTicks(page, 3);
  return (await downloadRecording(page)).observation;
}

const LOGGER = `log = []

def on_key_down(key, unicode):
    log.append("+" + key.name + unicode.strip())
    if key == keys.ESCAPE or key == keys.TAB:
        log.pop()
        log.append(key.name)

def on_key_up(key):
    log.append("-" + key.name)

def on_mouse_down(button):
    log.append("+" + button.name)

def on_mouse_up(button):
    log.append("-" + button.name)

def update():
    pass
`;

test("keys and buttons reach a Pygame Zero game in order, and replay", async (t) => {
  const page = await play(t, "game.py", LOGGER);
  for (const key of ["ShiftRight+Comma", "Tab", "F2", "Escape"]) await page.keyboard.press(key);
  await page.evaluate(() => {
    // These all fall in one tick.
    for (const [type, code, key] of [["keydown", "KeyA", "a"], ["keydown", "Semicolon", "ö"], ["keyup", "KeyA"], ["keyup", "Semicolon"]]) {
      dispatchEvent(new KeyboardEvent(type, { code, key }));
    }
  });
  const canvas = page.locator("#stage canvas").first();
  for (const button of ["left", "right", "middle"]) await canvas.click({ button });
  await page.mouse.wheel(0, 120);
  await waitForTicks(page, 10);
  assert.equal((await finalState(page)).log.join(" "), "+RSHIFT +COMMA< -COMMA -RSHIFT TAB -TAB +F2 -F2 ESCAPE -ESCAPE "
    + "+Aa +SEMICOLONö -A -SEMICOLON +LEFT -LEFT +RIGHT -RIGHT +MIDDLE -MIDDLE +WHEEL_DOWN -WHEEL_DOWN");
  await page.getByText("To pause, press Shift+Esc.").waitFor();
  await page.keyboard.press("Shift+Escape");
  await page.waitForFunction(() => window.latest.state.paused);
});

test("a Starlark script reads releases, typed text and the right button, and Esc still pauses", async (t) => {
  const page = await play(t, "game.star", `def setup():
    game.text = ""

def update():
    game.text += typed()
    if released("comma"):
        game.text += "!"
    if pressed("mouse_right"):
        game.text += "?"
`);
  await page.keyboard.type("Hi,");
  await waitForTicks(page, 3);
  await page.locator("#stage canvas").first().click({ button: "right" });
  assert.equal((await finalState(page)).text, "Hi,!?");
  await page.keyboard.press("Escape");
  await page.waitForFunction(() => window.latest.state.paused);
});

test("storage lasts from one game to the next, and is in the recording", async (t) => {
  const page = await play(t, "game.py", `games = storage["games"] = storage.get("games", 0) + 1

def update():
    pass
`);
  for (const games of [1, 2, 3]) {
    await page.waitForFunction((games) => window.latest.kept?.value === `{"games":${games}}`, games);
    if (games < 3) await page.keyboard.press("KeyR");
  }
  const { file, observation } = await downloadRecording(page);
  assert.deepEqual([file.settings, observation.games], [{ storage: '{"games":2}' }, 3]);
});
