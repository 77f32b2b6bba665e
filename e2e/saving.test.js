// Saving projects in the browser: reloads, versions, two tabs, failing storage, and the stored format.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { eventually } from "./eventually.js";
import { launch, namedButton, openPage, panel, root, roundTrip, serve, waitForPlay } from "./harness.js";

const browser = await launch();
after(() => browser.close());
const { url } = await serve({ after }, ["play"]);

const LAPTOP = { viewport: { width: 1366, height: 768 } };
const editor = (page) => page.locator(".editor textarea");
const saved = (page) => page.locator("#save-status[data-state=saved]").waitFor();
const showsCode = (page, pattern) => eventually(async () => assert.match(await editor(page).inputValue(), pattern));

async function openStudio(t, init) {
  const page = await openPage(t, browser, `${url}#studio`, LAPTOP, init);
  await showsCode(page, /Coins/);
  return page;
}

async function type(page, text, key = "Control+End") {
  await editor(page).waitFor();
  await editor(page).press(key);
  await page.keyboard.insertText(text);
}

async function anotherTab(page) {
  const tab = await page.context().newPage();
  await tab.goto(`${url}#studio`);
  return tab;
}

/** Makes IndexedDB refuse writes while sessionStorage.full is set, and any text that says "huge". */
function fillable() {
  const { put } = IDBObjectStore.prototype;
  IDBObjectStore.prototype.put = function (...args) {
    if (sessionStorage.full || String(args[0]).includes("huge")) throw new DOMException("full", "QuotaExceededError");
    return put.apply(this, args);
  };
}
const setFull = (page, full) => page.evaluate((full) => (sessionStorage.full = full ? "yes" : ""), full);

/** Puts records in the database, and returns all that it then has. */
const database = (page, records = {}, version = 1) => page.evaluate(async ([records, version]) => {
  const result = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
  const request = indexedDB.open("playfield.studio", version);
  request.onupgradeneeded = ({ oldVersion }) => oldVersion || [["projects", { keyPath: "id" }], ["versions", { keyPath: ["id", "number"] }],
    ["contents"], ["damaged", { autoIncrement: true }]].forEach((store) => request.result.createObjectStore(...store));
  const db = await result(request);
  const all = {};
  for (const name of db.objectStoreNames) {
    const store = db.transaction(name, "readwrite").objectStore(name);
    for (const { key, value, bytes } of records[name] ?? []) store.put(bytes ? Uint8Array.from(bytes) : value, key);
    all[name] = await result(store.getAll());
  }
  db.close();
  return all;
}, [records, version]);

test("the last keystroke survives a reload and a closed tab, even in an endless loop", async (t) => {
  const page = await openStudio(t);
  await waitForPlay(page);
  const match = await page.evaluate(() => window.latest.state.match);
  await page.reload();
  await showsCode(page, /Coins/);
  await roundTrip(page);
  assert.equal(await page.evaluate(() => window.latest.state.match), match);
  assert.deepEqual((await database(page)).projects, [], "an unchanged starter is not stored");

  await type(page, "\nwhile True: pass");
  await page.reload();
  await showsCode(page, /while True: pass$/);
  await page.waitForFunction(() => window.latest.state?.studio?.fault);
  await type(page, " # last");
  await page.close();
  const tab = await anotherTab(page);
  await showsCode(tab, /pass # last$/);
  await saved(tab);
  assert.equal((await database(tab)).projects.length, 1);
  await namedButton(tab, "Back").click();
  await namedButton(tab, "Make a game").click();
  await showsCode(tab, /pass # last$/);
  await tab.goto(`${url}?again#blocks`);
  await namedButton(tab, "Play").waitFor();
});

test("going back to a version can be undone", async (t) => {
  const page = await openStudio(t);
  await type(page, "# mine");
  const goBackTo = async (reason, changedLine) => {
    await namedButton(page, "Versions").click();
    await panel(page, "Versions").getByText(reason).click();
    await page.locator(changedLine).getByText("# mine").waitFor();
    await namedButton(page, "Go back to this version").click();
  };
  await goBackTo("The start", ".versions del");
  await showsCode(page, /"center"\)\n$/);
  await goBackTo("Before going back", ".versions ins");
  await showsCode(page, /# mine$/);
});

test("a tab follows another, and a conflict keeps both changes", async (t) => {
  const first = await openStudio(t, fillable);
  await type(first, "# one");
  await saved(first);
  const second = await anotherTab(first);
  await showsCode(second, /# one$/);
  await type(second, " two");
  await showsCode(first, /# one two$/);

  // The first tab can write nothing, so its change stays unknown to the second.
  await setFull(first, true);
  await first.evaluate(() => Object.defineProperty(window, "localStorage", { value: null }));
  await type(first, " first");
  await type(second, " second");
  await saved(second);
  await first.evaluate(() => sessionStorage.removeItem("full"));
  for (const tab of [first, second]) {
    await tab.getByText("Both changes are kept: the other is in game_conflict1.py.").waitFor();
    await showsCode(tab, /two first$/);
  }
  await namedButton(second, "game_conflict1.py").click();
  await showsCode(second, /two second$/);
});

test("full storage is said, with a download, and saving resumes", async (t) => {
  const first = await openStudio(t, fillable);
  await type(first, "# kept");
  await saved(first);
  await first.context().addInitScript(fillable);
  const page = await anotherTab(first);
  await first.close();
  await setFull(page, true);
  await type(page, " at risk");
  await page.getByText("Your changes are not being saved. The browser's storage is full.").waitFor();
  const [download] = await Promise.all([page.waitForEvent("download"), namedButton(page, "Download My game").click()]);
  assert.equal(download.suggestedFilename(), "My-game.zip");

  const warnings = [];
  page.on("dialog", (dialog) => warnings.push(dialog.type()) && dialog.accept());
  await page.reload();
  assert.deepEqual(warnings, ["beforeunload"]);
  await showsCode(page, /# kept at risk$/);
  await page.locator("#save-failure").waitFor();
  await setFull(page, false);
  await saved(page);
  assert.ok(await page.locator("#save-failure").isHidden());
  assert.ok((await database(page)).contents.some((text) => text.endsWith("at risk")));

  await type(page, " huge");
  await page.locator("#save-failure").waitFor();
  await type(page, "# small", "Control+a");
  await page.getByText("Earlier versions are not being kept.").waitFor();
  await saved(page);
});

test("projects are made, renamed, duplicated, deleted and restored, and keep their scores and storage apart", async (t) => {
  const page = await openStudio(t);
  const click = (name) => namedButton(page, name).click();
  const values = () => page.evaluate(() => Object.entries(JSON.parse(localStorage["playfield.v1"])).filter(([name]) => name.includes("game.py")));
  const script = (n) => `import pgzrun\nprint("found", storage.get("n"))\nstorage["n"] = ${n}\nstorage.save()\ndef draw():\n    screen.clear()\ndef update():\n    pass\n`;
  await click("Projects");
  await click("Empty Pygame Zero game");
  await showsCode(page, /Your game goes here/);
  await waitForPlay(page);
  await type(page, script(7), "Control+a");
  await page.keyboard.press("Control+Enter");
  await namedButton(page, "Restart").click();
  await eventually(async () => assert.match(String(await values()), /^project\/\w+\/setting\/game.py\/storage,.*7/));

  await click("Projects");
  await click("Rename: My game");
  await page.keyboard.insertText("<b>Cats");
  await page.keyboard.press("Enter");
  await click("Duplicate: <b>Cats");
  await namedButton(page, "Rename: <b>Cats (copy)").waitFor();
  await click("Delete: <b>Cats");
  await eventually(async () => assert.equal((await values()).length, 2));
  assert.doesNotMatch(await page.locator("#studio .log").textContent(), /found 7/);
  await click("Restore: <b>Cats");
  await page.getByRole("button", { name: /^<b>Cats [^(]/ }).click();
  await page.locator("#studio .log").getByText("found 7").waitFor();

  await click("Projects");
  await click("Delete: <b>Cats (copy)");
  await click("Delete for good: <b>Cats (copy)");
  await click("Delete for good");
  await eventually(async () => assert.equal((await values()).length, 1));
  assert.deepEqual((await database(page)).projects.map(({ details }) => details.name), ["<b>Cats"]);
});

test("format 1 opens, damage is put aside, and a newer version's data is left alone", async (t) => {
  const fixture = JSON.parse(readFileSync(join(root, "e2e/testdata/studio-storage-1.json"), "utf8"));
  const page = await openPage(t, browser, url, LAPTOP);
  await database(page, fixture.indexedDB);
  await page.evaluate((items) => Object.assign(localStorage, items), fixture.localStorage);
  await namedButton(page, "Make a game").click();
  await showsCode(page, /# applied\n# only in the journal\n$/);
  await waitForPlay(page);
  await saved(page);
  const { projects: [head], versions, contents } = await database(page);
  assert.equal(versions.length, 2);
  assert.equal(contents.filter((content) => typeof content !== "string").length, 1, "the picture is stored once");

  const [, entry] = Object.entries(fixture.localStorage).find(([key]) => key.includes("journal"));
  const outcomes = await page.evaluate(async (entry) => {
    const { parseEntry } = await import("./studio/tools/storage/journal.js");
    const { mergeEdit, newHead } = await import("./studio/tools/storage/records.js");
    const mutants = [...entry].flatMap((_, i) => ["", "7", '"', "null", "[]"].map((text) => entry.slice(0, i) + text + entry.slice(i + 1)));
    return [...new Set(mutants.map(parseEntry).map((edit) => (edit?.files ? mergeEdit(newHead("", "browser", { files: [] }, 0), edit, false).format : edit)))];
  }, entry);
  assert.deepEqual(new Set(outcomes), new Set([null, "newer", 1]), "a mutated journal entry is refused, or can be merged");

  const newer = { id: "newer", format: 2, anything: [1] };
  await database(page, { projects: [{ value: { ...head, files: "lost" } }, { value: newer }] });
  await page.reload();
  await page.getByText("Some saved data was damaged").waitFor();
  await showsCode(page, /# applied\n$/);
  await namedButton(page, "Projects").click();
  await panel(page, "Projects").getByText("A newer Playfield has saved projects here.").waitFor();
  const [download] = await Promise.all([page.waitForEvent("download"), namedButton(page, "Download the damaged data").click()]);
  assert.match(readFileSync(await download.path(), "utf8"), /only in the journal/);
  await page.keyboard.press("Escape");

  const upgraded = await database(page, {}, 2);
  assert.deepEqual(upgraded.projects.find(({ id }) => id === "newer"), newer);
  await type(page, "# too late");
  await page.getByText("Your changes are not being saved. A newer Playfield").waitFor();
  assert.deepEqual(await database(page, {}, 2), upgraded);
});
