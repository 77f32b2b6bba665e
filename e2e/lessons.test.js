// The lessons, with their text beside the code.

import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { eventually } from "./eventually.js";
import { launch, namedButton, openPage, panel, playfield, root, scratch, serve } from "./harness.js";

const browser = await launch();
after(() => browser.close());

const code = (page) => page.locator("#studio textarea");
const waitForCode = (page, text) => page.waitForFunction((text) => document.querySelector("#studio textarea:not([readonly])")?.value.includes(text), text);
const heading = (page, name) => page.locator("#lesson").getByRole("heading", { name, exact: true });

/** Waits until the pane is scrolled to a heading. */
const waitUntilAtTop = (page, name) => page.waitForFunction((name) => {
  const found = [...document.querySelectorAll("#lesson h3")].findLast((heading) => heading.textContent === name);
  return found && Math.abs(found.getBoundingClientRect().top - document.querySelector("#lesson .text").getBoundingClientRect().top) < 2;
}, name);

test("the starter leads to the lessons, and one that was begun keeps its code and its place", async (t) => {
  const page = await openPage(t, browser, `${(await serve(t, ["play"])).url}#studio`);
  await waitForCode(page, "Press Lessons");
  await namedButton(page, "Lessons").click();
  const guides = readdirSync(join(root, "docs/lessons")).filter((name) => name.endsWith(".md"));
  assert.equal(await panel(page, "Lessons").locator(".body button").count(), guides.length);
  await namedButton(page, "1. A square that moves").click();
  await waitForCode(page, "# Lesson 1");
  await code(page).fill(`${await code(page).inputValue()}# my own line\n`);
  await heading(page, "Pseudocode").evaluate((element) => element.scrollIntoView());
  assert.equal(await page.locator("#lesson article").getAttribute("lang"), "en");

  await namedButton(page, "Next lesson").click();
  await waitForCode(page, "# Lesson 2");
  await page.getByText('"Fire a bullet" has become two rules.').waitFor();
  await page.reload();
  await namedButton(page, "Previous lesson").click();
  await waitForCode(page, "# my own line");
  await waitUntilAtTop(page, "Pseudocode");
  await page.setViewportSize({ width: 820, height: 1180 });
  await waitUntilAtTop(page, "Pseudocode");

  await namedButton(page, "Projects").click();
  await page.getByRole("group", { name: /lesson/i }).getByRole("button", { name: "2. Five bullets" }).click();
  await waitForCode(page, "# Lesson 2");
  await eventually(async () => {
    const projects = await page.evaluate(async () => (await (await import("./studio/tools/storage/library.js")).listProjects()).projects);
    assert.deepEqual(projects.map(({ name }) => name).sort(), ["1. A square that moves", "2. Five bullets", "2. Five bullets 2"]);
  });
});

test("a lesson's file has its text too, and says how to get the next one", async (t) => {
  const path = playfield("new", "--lesson", "3", join(scratch, "field.py")).trim();
  const page = await openPage(t, browser, (await serve(t, ["play", path])).url);
  await namedButton(page, "Lesson").click();
  await heading(page, "3. A playfield").waitFor();
  await namedButton(page, "Next lesson").click();
  await page.getByText("playfield new --lesson 4 blocks.py").waitFor();
  assert.match(await code(page).inputValue(), /^# Lesson 3/);
});
