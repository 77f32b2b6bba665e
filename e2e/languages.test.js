// The page's translations, and choosing among them.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { begin, DESKTOP, fingers, launch, named, panel, phone, playing, recorded, root, serve, ticks, visit } from "./harness.js";

const browser = await launch();
after(() => browser.close());

/** The text of a folder's own files of one kind, tests aside. */
function sources(folder, ending) {
  const names = readdirSync(join(root, folder)).filter((name) => name.endsWith(ending) && !name.includes("_test"));
  return names.map((name) => readFileSync(join(root, folder, name), "utf8")).join("\n");
}

const code = sources("internal/web/page/web", ".js");
const givenTo = (callee) => [...code.matchAll(new RegExp(`\\b${callee}\\(("(?:[^"\\\\]|\\\\.)*")`, "g"))].map(([, literal]) => JSON.parse(literal));
const places = (text) => [...text.matchAll(/\{\w+\}/g)].map(String).sort();

for (const name of readdirSync(join(root, "internal/web/page/web/languages"))) {
  test(`${name} translates every phrase of the page, and no other`, async () => {
    const { default: table } = await import(`../internal/web/page/web/languages/${name}`);
    const used = new Set(givenTo("t"));
    assert.deepEqual([...used].filter((phrase) => !Object.hasOwn(table, phrase)), [], "these have no translation");
    assert.deepEqual(Object.keys(table).filter((phrase) => !used.has(phrase)), [], "these are not used");
    for (const [phrase, entry] of Object.entries(table)) {
      for (const text of typeof entry === "string" ? [entry] : Object.values(entry)) {
        assert.ok(text, phrase);
        assert.deepEqual(places(text), places(phrase), phrase);
      }
    }
  });
}

const lang = (page) => page.locator("html").getAttribute("lang");
const stored = (page) => page.evaluate(() => JSON.parse(localStorage.getItem("playfield.v1")));
const lastInput = async (page) => (await recorded(page)).file.players[0].inputs.at(-1);

/** Changes the languages that the browser asks for. */
function prefer(page, ...tags) {
  return page.evaluate((tags) => {
    Object.defineProperty(navigator, "languages", { value: tags, configurable: true });
    dispatchEvent(new Event("languagechange"));
  }, tags);
}

/** Does something that changes the language, and waits for the host's words too. */
async function switching(page, change) {
  await page.evaluate(() => delete window.seen.arcade);
  await change();
  await page.waitForFunction(() => window.seen.arcade);
}

test("the page starts in the first of the browser's languages that it has", async (t) => {
  const page = await visit(t, browser, (await serve(t, [])).url, { ...DESKTOP, locale: "de-AT" });
  await named(page, "Replay öffnen").waitFor();
  await page.getByText("Von einem KI-Modell übersetzt.").waitFor();
  const cases = { "fr,es-MX,de": "es", "pt-PT": "pt", "zh-TW": "zh-Hant", "en-GB,de": "en", "zh-Hant-HK": "zh-Hant", "ja,ko": "en", "zh-CN": "zh-Hant" };
  for (const [wanted, tag] of Object.entries(cases)) {
    await prefer(page, ...wanted.split(","));
    assert.equal(await lang(page), tag, wanted);
  }
  await named(page, "開啟重播").waitFor();
});

test("a choice on the front page is remembered beside older data, until it is Automatic again", async (t) => {
  const older = () => (localStorage["playfield.v1"] ??= '{"best/blocks/endless":1234567,"sound":false,"language":"constructor"}');
  const page = await visit(t, browser, (await serve(t, [])).url, { ...DESKTOP, locale: "es-ES" }, older);
  await page.keyboard.press("ArrowUp");
  await page.keyboard.press("ArrowUp"); // passing through the list changes nothing
  await page.keyboard.press("ArrowDown");
  assert.equal(await lang(page), "es");
  for (let i = 0; i < 2; i++) await switching(page, () => page.keyboard.press("ArrowRight"));
  assert.equal(await lang(page), "de");
  await page.reload();
  await page.getByRole("link", { name: / 1\.234\.567/ }).waitFor();
  assert.deepEqual(await stored(page), { "best/blocks/endless": 1234567, sound: false, language: "de" });
  await page.getByLabel("Sprache").selectOption({ label: "Automatisch" });
  await named(page, "Abrir repetición").waitFor();
  assert.deepEqual(await stored(page), { "best/blocks/endless": 1234567, sound: false });
});

test("a change in the settings keeps the game, its mode, keys and practice, and the recording verifies", async (t) => {
  const page = await visit(t, browser, (await serve(t, ["play", "blocks", "--set", "mode=marathon"])).url);
  await page.locator("[value=endless]").check();
  await named(page, "Practice").click();
  await page.locator("[name=queue]").fill("IOT");
  await named(page, "Start practice").click();
  await playing(page);
  await page.keyboard.press("Space");
  await ticks(page, 3);
  await page.keyboard.press("Escape");
  await named(page, "Settings").click();
  await named(page, "Hard drop, key 1: Space").click();
  await page.keyboard.press("KeyB");
  const before = (await recorded(page)).result;

  await switching(page, () => page.getByRole("combobox", { name: "Language" }).selectOption("zh-Hant"));
  const drop = await page.evaluate(() => window.seen.arcade.games[0].actions.find(({ name }) => name === "hard_drop").label);
  await panel(page, "設定").getByRole("button", { name: `${drop}，按鍵 1：B` }).waitFor();
  assert.deepEqual((await recorded(page)).result, before);

  await named(page, "完成").click();
  await named(page, "繼續").click();
  await playing(page);
  await page.keyboard.press("KeyB");
  await ticks(page, 3);
  assert.equal((await recorded(page)).observation.pieces, 2);

  await page.keyboard.press("Escape");
  await named(page, "結束").click();
  await named(page, "選單").click();
  assert.ok(await page.locator("[value=endless]").isChecked());
  await named(page, "練習").click();
  await switching(page, () => page.evaluate(async () => (await import("./language.js")).chooseLanguage("de")));
  assert.equal(await panel(page, "Übung").locator("[name=queue]").inputValue(), "IOT");
  await page.locator("[name=seed]").fill("x");
  await named(page, "Übung starten").click();
  await page.getByText('Der Seed "x" ist keine ganze Zahl ab 0').waitFor();
});

test("a change during play pauses nothing, and keys and fingers stay down until they are lifted", async (t) => {
  const page = await begin(t, browser, phone(390, 800), "shooter");
  const touch = await fingers(page);
  await touch("fire");
  await page.keyboard.down("ArrowLeft");
  await switching(page, () => prefer(page, "pt-BR"));
  await ticks(page, 5);
  assert.match(await lastInput(page), /^\d+ left\+fire$/);
  await named(page, "Pausar").waitFor();
  await page.getByRole("img", { name: "O jogo" }).waitFor();
  const fire = await page.evaluate(() => window.seen.arcade.games[0].actions.find(({ name }) => name === "fire").label);
  assert.equal(await page.locator("[data-action=fire]").getAttribute("aria-label"), fire);

  await touch();
  await page.keyboard.up("ArrowLeft");
  await ticks(page, 5);
  assert.match(await lastInput(page), /^\d+ -$/);
});

test("plurals and numbers follow the language", async (t) => {
  const page = await visit(t, browser, (await serve(t, [])).url, { ...DESKTOP, locale: "de-DE" });
  const texts = await page.evaluate(async () => {
    const [{ fromHost }, { clock }] = await Promise.all([import("./hostwords.js"), import("./dom.js")]);
    return [...["FINISH after 1 frames", "FINISH after 2 frames", "$& {reason} forfeited: late", "no such file"].map(fromHost), clock(3723, 60)];
  });
  assert.deepEqual(texts, ["FINISH nach 1 Bild", "FINISH nach 2 Bildern", "$& {reason} ist ausgeschieden: late", "no such file", "1:02,05"]);
});
