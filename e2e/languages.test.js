// The page's translations, and choosing among them.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { startGame, DESKTOP, touchDriver, launch, namedButton, panel, phone, waitForPlay, downloadRecording, root, serve, waitForTicks, openPage } from "./harness.js";

const browser = await launch();
after(() => browser.close());

/** Joins the text of a folder's files with one extension, except tests and the translations. */
function sources(folder, ending) {
  const names = readdirSync(join(root, folder), { recursive: true }).filter((name) => name.endsWith(ending) && !/_test|^languages/.test(name));
  return names.map((name) => readFileSync(join(root, folder, name), "utf8")).join("\n");
}

const code = sources("internal/web/page/web", ".js");
const literalArguments = (callee) => [...code.matchAll(new RegExp(`\\b${callee}\\(("(?:[^"\\\\]|\\\\.)*")`, "g"))].map(([, literal]) => JSON.parse(literal));
const placeholders = (text) => [...text.matchAll(/\{\w+\}/g)].map(String).sort();

for (const name of readdirSync(join(root, "internal/web/page/web/languages"))) {
  test(`${name} translates every phrase of the page, and no other`, async () => {
    const { default: table } = await import(`../internal/web/page/web/languages/${name}`);
    const used = new Set(literalArguments("t"));
    assert.deepEqual([...used].filter((phrase) => !Object.hasOwn(table, phrase)), [], "these have no translation");
    assert.deepEqual(Object.keys(table).filter((phrase) => !used.has(phrase)), [], "these are not used");
    for (const [phrase, entry] of Object.entries(table)) {
      for (const text of typeof entry === "string" ? [entry] : Object.values(entry)) {
        assert.ok(text, phrase);
        assert.deepEqual(placeholders(text), placeholders(phrase), phrase);
      }
    }
  });
}

const lang = (page) => page.locator("html").getAttribute("lang");
const stored = (page) => page.evaluate(() => JSON.parse(localStorage.getItem("playfield.v1")));
const lastInput = async (page) => (await downloadRecording(page)).file.players[0].inputs.at(-1);

/** Changes the languages that the browser asks for. */
function setBrowserLanguages(page, ...tags) {
  return page.evaluate((tags) => {
    Object.defineProperty(navigator, "languages", { value: tags, configurable: true });
    dispatchEvent(new Event("languagechange"));
  }, tags);
}

/** Does something that changes the language, and waits for the host's translated texts too. */
async function changeLanguage(page, change) {
  await page.evaluate(() => delete window.latest.arcade);
  await change();
  await page.waitForFunction(() => window.latest.arcade);
}

test("the page starts in the first of the browser's languages that it has", async (t) => {
  const page = await openPage(t, browser, (await serve(t, [])).url, { ...DESKTOP, locale: "de-AT" });
  await namedButton(page, "Replay öffnen").waitFor();
  await page.getByText("Von einem KI-Modell übersetzt.").waitFor();
  const cases = { "fr,es-MX,de": "es", "pt-PT": "pt", "zh-TW": "zh-Hant", "en-GB,de": "en", "zh-Hant-HK": "zh-Hant", "ja,ko": "en", "zh-CN": "zh-Hant" };
  for (const [wanted, tag] of Object.entries(cases)) {
    await setBrowserLanguages(page, ...wanted.split(","));
    assert.equal(await lang(page), tag, wanted);
  }
  await namedButton(page, "開啟重播").waitFor();
});

test("a choice on the front page is remembered beside older data, until it is Automatic again", async (t) => {
  const older = () => (localStorage["playfield.v1"] ??= '{"best/blocks/endless":1234567,"sound":false,"language":"constructor"}');
  const page = await openPage(t, browser, (await serve(t, [])).url, { ...DESKTOP, locale: "es-ES" }, older);
  await page.keyboard.press("ArrowUp");
  await page.keyboard.press("ArrowUp"); // passing through the list changes nothing
  await page.keyboard.press("ArrowDown");
  assert.equal(await lang(page), "es");
  for (let i = 0; i < 2; i++) await changeLanguage(page, () => page.keyboard.press("ArrowRight"));
  assert.equal(await lang(page), "de");
  await page.reload();
  await page.getByRole("link", { name: / 1\.234\.567/ }).waitFor();
  assert.deepEqual(await stored(page), { "best/blocks/endless": 1234567, sound: false, language: "de" });
  await page.getByLabel("Sprache").selectOption({ label: "Automatisch" });
  await namedButton(page, "Abrir repetición").waitFor();
  assert.deepEqual(await stored(page), { "best/blocks/endless": 1234567, sound: false });
});

test("a change in the settings keeps the game, its mode, keys and practice, and the recording verifies", async (t) => {
  const page = await openPage(t, browser, (await serve(t, ["play", "blocks", "--set", "mode=marathon"])).url);
  await page.locator("[value=endless]").check();
  await namedButton(page, "Practice").click();
  await page.locator("[name=queue]").fill("IOT");
  await namedButton(page, "Start practice").click();
  await waitForPlay(page);
  await page.keyboard.press("Space");
  await waitForTicks(page, 3);
  await page.keyboard.press("Escape");
  await namedButton(page, "Settings").click();
  await namedButton(page, "Hard drop, key 1: Space").click();
  await page.keyboard.press("KeyB");
  const before = (await downloadRecording(page)).result;

  await changeLanguage(page, () => page.getByRole("combobox", { name: "Language" }).selectOption("zh-Hant"));
  const drop = await page.evaluate(() => window.latest.arcade.games[0].actions.find(({ name }) => name === "hard_drop").label);
  await panel(page, "設定").getByRole("button", { name: `${drop}，按鍵 1：B` }).waitFor();
  assert.deepEqual((await downloadRecording(page)).result, before);

  await namedButton(page, "完成").click();
  await namedButton(page, "繼續").click();
  await waitForPlay(page);
  await page.keyboard.press("KeyB");
  await waitForTicks(page, 3);
  assert.equal((await downloadRecording(page)).observation.pieces, 2);

  await page.keyboard.press("Escape");
  await namedButton(page, "結束").click();
  await namedButton(page, "選單").click();
  assert.ok(await page.locator("[value=endless]").isChecked());
  await namedButton(page, "練習").click();
  await changeLanguage(page, () => page.evaluate(async () => (await import("./language.js")).chooseLanguage("de")));
  assert.equal(await panel(page, "Übung").locator("[name=queue]").inputValue(), "IOT");
  await page.locator("[name=seed]").fill("x");
  await namedButton(page, "Übung starten").click();
  await page.getByText('Der Seed "x" ist keine ganze Zahl ab 0').waitFor();
});

test("a change during play pauses nothing, and keys and fingers stay down until they are lifted", async (t) => {
  const page = await startGame(t, browser, phone(390, 800), "shooter");
  const touch = await touchDriver(page);
  await touch("fire");
  await page.keyboard.down("ArrowLeft");
  await changeLanguage(page, () => setBrowserLanguages(page, "pt-BR"));
  await waitForTicks(page, 5);
  assert.match(await lastInput(page), /^\d+ up\+fire$/); // the picture is turned, so left on the screen is up in the game
  await namedButton(page, "Pausar").waitFor();
  await page.getByRole("img", { name: "O jogo" }).waitFor();
  const fire = await page.evaluate(() => window.latest.arcade.games[0].actions.find(({ name }) => name === "fire").label);
  assert.equal(await page.locator("[data-action=fire]").getAttribute("aria-label"), fire);

  await touch();
  await page.keyboard.up("ArrowLeft");
  await waitForTicks(page, 5);
  assert.match(await lastInput(page), /^\d+ -$/);
});

test("plurals and numbers follow the language", async (t) => {
  const page = await openPage(t, browser, (await serve(t, [])).url, { ...DESKTOP, locale: "de-DE" });
  const texts = await page.evaluate(async () => {
    const [{ hostText }, { formatTime }] = await Promise.all([import("./hosttext.js"), import("./dom.js")]);
    const messages = [
      { id: "streamResult", args: { status: "FINISH", count: 1 } },
      { id: "streamResult", args: { status: "FINISH", count: 2 } },
      { id: "forfeited", args: { name: "$& {reason}", reason: "late" } },
      { id: "verbatim", args: { text: "no such file" } },
    ];
    return [...messages.map(hostText), formatTime(3723, 60)];
  });
  assert.deepEqual(texts, ["FINISH nach 1 Bild", "FINISH nach 2 Bildern", "$& {reason} ist ausgeschieden: late", "no such file", "1:02,05"]);
});
