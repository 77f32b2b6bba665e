// A script's errors on the page: their translations, and what the game does around them.

import assert from "node:assert/strict";
import { mkdtempSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { parseMessage, translateMessage } from "../internal/web/page/web/studio/faults/faultmatch.js";
import { COLUMNS, PHRASES } from "../internal/web/page/web/studio/faults/faultphrases.js";
import { DESKTOP, launch, namedButton, openPage, root, scratch, serve, waitForPlay } from "./harness.js";

const browser = await launch();
after(() => browser.close());

const corpus = readFileSync(join(root, "internal/script/fault/testdata/messages.tsv"), "utf8").trimEnd().split("\n").map((line) => {
  const [count, ...texts] = line.split("\t");
  return { count: Number(count), texts };
});
const translated = corpus.filter(({ texts }) => texts.every(parseMessage));

test("each phrase is part of a message that the host sends, and keeps its placeholders", () => {
  const used = new Set(translated.flatMap(({ texts }) => texts.flatMap(parseMessage)).map(({ phrase }) => phrase));
  assert.deepEqual(PHRASES.filter((phrase) => !used.has(phrase)).map(([english]) => english), [], "has the host's wording changed?");
  const placeholders = (text) => [...text.matchAll(/\{\w+\}/g)].map(String).sort();
  for (const phrase of PHRASES) {
    assert.equal(new Set(phrase).size > 3 && phrase.length, COLUMNS.length, phrase[0]);
    for (const text of phrase) assert.deepEqual(placeholders(text), placeholders(phrase[0]), text);
  }
  for (const text of translated.flatMap(({ texts }) => texts)) assert.equal(translateMessage(text, "en"), text);
});

test("most typical mistakes are translated in full", (t) => {
  const mistakes = (messages) => messages.reduce((sum, { count }) => sum + count, 0);
  const share = mistakes(translated) / mistakes(corpus);
  t.diagnostic(`${mistakes(translated)} of ${mistakes(corpus)} mistakes (${Math.round(100 * share)}%), with ${PHRASES.length} phrases`);
  assert.ok(share > 0.5);
});

test("a user's text is copied as it is, and a message with an unknown sentence is not translated", () => {
  for (const text of ["$& {x} <b>", "a. Check the spelling. b", ""]) {
    assert.equal(translateMessage(`There is no colour called "${text}".`, "de"), `Es gibt keine Farbe namens "${text}".`);
  }
  assert.equal(translateMessage("There is nothing called a.b. Did you mean a.c?", "zh-Hant"), "沒有叫做 a.b 的東西。你是指 a.c 嗎？");
  assert.equal(translateMessage("There is nothing called a. Something else.", "de"), null);
  assert.equal(translateMessage("Write the words and, or.", "de"), null);
});

const GAME = `def on_key(key):
    if key == "space":
        print("pressed")
    if key == "x":
        lose()
def draw():
    rect(0, 0, 9, 9, "red")
`;

test("errors come in the page's language, also on the menu, and a mended game waits for its window", async (t) => {
  const file = join(mkdtempSync(join(scratch, "faults")), "game.py");
  writeFileSync(file, GAME);
  const page = await openPage(t, browser, (await serve(t, ["play", file])).url, { ...DESKTOP, locale: "de-DE" });
  await waitForPlay(page);
  writeFileSync(file, GAME.replace("draw():", "draw()"));
  await page.locator(".script-error [lang=de]", { hasText: "Am Ende dieser Zeile fehlt ein Doppelpunkt." }).waitFor();
  writeFileSync(file, `${GAME}x = 2j\n`);
  await page.locator(".script-error [lang=en]", { hasText: "complex number" }).waitFor();

  await page.evaluate(() => dispatchEvent(new Event("blur")));
  writeFileSync(file, GAME.replace("red", "blue"));
  await page.waitForFunction(() => !window.latest.state.studio.fault);
  assert.equal(await page.evaluate(() => window.latest.state.paused), true);
  await page.evaluate(() => dispatchEvent(new Event("focus")));
  await page.keyboard.press("KeyP");
  await waitForPlay(page);

  await page.keyboard.press("Space");
  await page.locator(".log", { hasText: "pressed" }).waitFor();
  await page.keyboard.press("KeyP");
  await namedButton(page, "Voriger Tastendruck").click();
  await page.locator(".tick-output", { hasText: "pressed" }).waitFor();
  await page.keyboard.press("Home");
  await page.waitForFunction(() => window.latest.timeline.position === 0);
  await page.keyboard.press("KeyP");
  await page.locator(".log", { hasText: "pressed" }).waitFor({ state: "detached" });

  await waitForPlay(page);
  await page.keyboard.press("KeyX");
  await namedButton(page, "Menü").click();
  writeFileSync(file, `${GAME}prnt(1)\n`);
  await page.locator(".start .fault", { hasText: "game.py, Zeile 8" }).getByText("Meintest du print?").waitFor();
  await page.locator(".listing", { hasText: "prnt" }).waitFor();
  await page.locator(".editor textarea").fill(GAME);
  await namedButton(page, "Starten").click();
  await waitForPlay(page);
  await page.keyboard.press("KeyX");
  await namedButton(page, "Menü").waitFor();
  await page.keyboard.press("Control+Enter");
  await waitForPlay(page);
});
