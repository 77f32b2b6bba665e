// Opens the localStorage that a release's own page wrote. Add a file with each release, and never replace one.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { DESKTOP, launch, namedButton, panel, waitForPlay, downloadRecording, root, serve, waitForTicks, openPage } from "./harness.js";

const browser = await launch();
after(() => browser.close());

/** Serves a command, and opens it in a browser that holds what release 2dc4a5b stored. */
async function visitWithStorage(t, ...args) {
  const stored = readFileSync(join(root, "internal/testutil/compat/testdata/releases/2dc4a5b/local-storage.json"), "utf8");
  const localStorage = Object.entries(JSON.parse(stored)).map(([name, value]) => ({ name, value }));
  const { url } = await serve(t, args);
  const storageState = { cookies: [], origins: [{ origin: new URL(url).origin, localStorage }] };
  return openPage(t, browser, url, { ...DESKTOP, storageState });
}

/** Finds the stored language, German, and changes it to English. */
async function leaveGerman(page) {
  const language = page.getByLabel("Sprache", { exact: true });
  assert.equal(await language.inputValue(), "de");
  await language.selectOption("en");
  await namedButton(page, "Settings").waitFor();
}

async function openGame(page, title) {
  await page.getByRole("link", { name: title }).click();
  await panel(page, title).waitFor();
}

test("a release's language, best scores and switches are kept, also after the next write", async (t) => {
  const page = await visitWithStorage(t);
  await leaveGerman(page);
  await page.reload();
  for (const name of [/Blocks.* Marathon 102 Sprint 1:00\.50 Ultra 154$/, /Shooter.* Endless 1,?350$/, /Rings.* Act 1 0:42\.25$/]) {
    await page.getByRole("link", { name }).waitFor();
  }
  await namedButton(page, "Settings").click();
  const switches = { Sound: false, Music: false, "Colour-blind safe": true, "Reduce motion": true, "Touch buttons": true };
  for (const [name, on] of Object.entries(switches)) {
    assert.equal(await page.getByRole("checkbox", { name, exact: true }).isChecked(), on, name);
  }
});

test("a release's mode, handling and keys are shown, and are played with", async (t) => {
  const page = await visitWithStorage(t);
  await leaveGerman(page);
  await openGame(page, "Blocks");
  await page.getByRole("radio", { name: "Ultra", checked: true }).waitFor({ state: "attached" });
  await page.getByText("Best 154").waitFor();
  await namedButton(page, "Settings").click();
  for (const key of ["Move left, key 1: P", "Move right, key 1: →", "Move right, key 2: Page Down", "Turn left, key 1: none", "Pause, key 1: none"]) {
    await namedButton(page, key).waitFor();
  }
  await namedButton(page, "Done").click();
  await namedButton(page, "Play").click();
  await waitForPlay(page);
  await waitForTicks(page, 2);
  const before = await downloadRecording(page);
  await page.keyboard.press("KeyP");
  await waitForTicks(page, 3);
  const { file, observation } = await downloadRecording(page);
  assert.equal(observation.x, before.observation.x - 1);
  assert.deepEqual([file.settings.mode, file.settings.das, file.settings.arr], ["ultra", "120", "0"]);
});

test("a release's mode and keys are kept for each game", async (t) => {
  const page = await visitWithStorage(t);
  await leaveGerman(page);
  await openGame(page, "Shooter");
  await page.getByRole("radio", { name: "Endless", checked: true }).waitFor({ state: "attached" });
  await namedButton(page, "Settings").click();
  await namedButton(page, "Fire, key 2: F").waitFor();
  await namedButton(page, "Pause, key 1: P").waitFor();
});

test("a release's choice of what a save does in the studio is kept", async (t) => {
  const page = await visitWithStorage(t, "play", join(root, "examples/lessons/1-square.star"));
  assert.equal(await page.locator("select:has(option[value=replay])").inputValue(), "replay");
});
