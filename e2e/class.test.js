// The class server: a teacher's and two students' whole paths through one assignment.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { assertUsable, file, follow, namedLink, openClassPage, serveClass, submit } from "./classharness.js";
import { launch, namedButton, phone } from "./harness.js";

const browser = await launch();
after(() => browser.close());

const ANN = "Ann <b>Lee</b>";
const WEIGHTS = '{"weights": [-2.18, 2.42, -2.17, -3.31, 0.95, -2.22, -0.81, -9.65, 1.27]}';
const BROKEN = "class MLPlay:\n    def update(self, scene_info, keyboard):\n        print('<img src=x>')\n        return 1 / 0\n";

/** Presses Tab until a control has the focus. */
async function tabTo(page, control) {
  for (let presses = 0; !await control.evaluate((element) => element === document.activeElement); presses++) {
    assert.ok(presses < 40, `Tab does not reach ${control}`);
    await page.keyboard.press("Tab");
  }
}

async function pressEnterOn(page, control) {
  await tabTo(page, control);
  await Promise.all([page.waitForEvent("load"), page.keyboard.press("Enter")]);
}

async function signIn(page, code) {
  await page.getByLabel("Your sign-in code").fill(code);
  await pressEnterOn(page, namedButton(page, "Sign in"));
}

async function upload(page, name, text) {
  await page.getByLabel("Your bot").setInputFiles(file(name, text));
  await pressEnterOn(page, namedButton(page, "Hand in"));
}

test("a class goes from its list to its grades", async (t) => {
  const { url, link } = await serveClass(t);
  const teacher = await openClassPage(t, browser, link);
  const ann = await openClassPage(t, browser, url, phone(320, 568));
  const bo = await openClassPage(t, browser, url);
  const visited = { teacher: [], ann: [] };
  let codes;

  await t.test("the teacher imports the list, and prints the codes", async () => {
    await submit(teacher, "Sign in");
    await follow(teacher, namedLink(teacher, "Import the class list"));
    await teacher.getByLabel("Class list").setInputFiles(file("class.csv", `Name,ID\n${ANN},a1\n陳波,b2\nCy,c3\n`));
    await submit(teacher, "Import the class list");
    await submit(teacher, "Make their codes");
    await teacher.emulateMedia({ media: "print" });
    assert.deepEqual(await teacher.getByRole("heading").allTextContents(), [ANN, "陳波", "Cy"]);
    await teacher.emulateMedia({ media: "screen" });
    codes = await teacher.locator(".code").allTextContents();

    await follow(teacher, namedLink(teacher, "Students").first());
    visited.teacher.push(teacher.url());
    await follow(teacher, namedLink(teacher, "陳波"));
    visited.teacher.push(teacher.url());
    await submit(teacher, "Replace the code");
    await signIn(bo, codes[1]);
    await bo.getByText("That code is wrong, or no longer works.").waitFor();
    codes[1] = await teacher.locator(".code").textContent();
  });

  await t.test("the teacher sets an assignment from the form, which keeps what was typed after a mistake", async () => {
    await teacher.goto(url);
    await follow(teacher, namedLink(teacher, "New assignment"));
    visited.teacher.push(teacher.url());
    const fields = { title: "Week 3", deadline: "2020-01-01T08:00", game: "blocks", seeds: "2", ticks: "200", bot_timeout: "30s", knockout: "2", settings1: "mode=versos" };
    for (const [name, value] of Object.entries(fields)) await teacher.locator(`[name=${name}]`).fill(value);
    await submit(teacher, "Save");
    await teacher.getByRole("alert").getByText("versos").waitFor();
    await teacher.locator("[name=settings1]").fill("mode=versus");
    await submit(teacher, "Save");
    await teacher.getByText("Closed Deadline: 2020-01-01 08:00 (UTC+08:00)").waitFor();
    visited.teacher.push(teacher.url());
    for (const name of [ANN, "陳波"]) {
      await follow(teacher, namedLink(teacher, name));
      await teacher.getByLabel("Extension until").fill("2099-01-01T08:00");
      await submit(teacher, "Save");
      await follow(teacher, namedLink(teacher, "The whole class"));
    }
  });

  await t.test("a student on a phone, by keyboard, gets a traceback, mends the bot and chooses a version", async () => {
    await signIn(ann, codes[0].toLowerCase());
    visited.ann.push(ann.url());
    await ann.getByLabel("Your nickname").fill("<i>Otter");
    await pressEnterOn(ann, namedButton(ann, "Save"));
    await pressEnterOn(ann, namedLink(ann, "Week 3"));
    visited.ann.push(ann.url());
    await upload(ann, "ml_play.py", BROKEN);
    await ann.getByRole("status").getByText("Check failed").waitFor();
    assert.match((await ann.locator("pre").allTextContents()).join("\n"), /line 4, in update[^]*ZeroDivisionError[^]*<img src=x>/);
    await teacher.getByText("Handed in: 1 of 3. Failing: 1.").waitFor();

    for (const name of ["second.json", "third.json"]) {
      await upload(ann, name, WEIGHTS);
      await ann.getByRole("status").getByText("Check passed").waitFor();
    }
    await pressEnterOn(ann, ann.getByRole("region", { name: "Version 2" }).getByRole("button", { name: "Make this one count" }));
    await ann.getByRole("region", { name: "Version 2" }).getByText("Counts", { exact: true }).waitFor();
    await ann.getByText("There are not enough opponents yet.").waitFor();
    await tabTo(ann, namedLink(ann, "second.json"));
  });

  await t.test("another hands in from the studio, and the first one's page follows without losing its focus", async () => {
    await signIn(bo, codes[1]);
    await namedLink(bo, "Studio").click();
    await bo.locator("canvas[data-frame]").waitFor({ timeout: 600_000 }); // the server may have to compile it
    await namedButton(bo, "Projects").click();
    await bo.getByRole("group", { name: /bot/i }).getByRole("button", { name: "Blocks", exact: true }).click();
    await bo.locator("#studio").getByText("MLPlay").first().waitFor();
    await namedButton(bo, "Hand in").click();
    await namedButton(bo, "Week 3").click();
    await bo.getByText("Version 1 is stored.").waitFor();
    await bo.goto(new URL(await namedLink(bo, "See its result").getAttribute("href"), url).href);
    await bo.getByRole("status").getByText("Check passed").waitFor();

    await ann.getByText("Matches played: 4 of 4").waitFor();
    assert.equal(await ann.evaluate(() => document.activeElement.textContent), "second.json");
  });

  await t.test("a student watches a match, and follows the leaderboard", async () => {
    await bo.getByText("Matches played: 4 of 4").waitFor();
    await bo.getByText("Matches", { exact: true }).click();
    await namedLink(bo, "Watch").first().click();
    await bo.waitForFunction(() => Number(document.querySelector("canvas")?.dataset.frame) > 5);
    await bo.getByText("<i>Otter").first().waitFor();
    await bo.goBack();
    await follow(bo, namedLink(bo, "Leaderboard"));
    visited.ann.push(bo.url());
    assert.equal(await bo.getByRole("row").count(), 3);
    await bo.getByRole("row").getByText("<i>Otter").waitFor();
    assert.doesNotMatch(await bo.content(), /Ann|Lee/);
  });

  await t.test("every page fits a small phone, in every language", async () => {
    await follow(teacher, namedLink(teacher, "Edit the assignment"));
    visited.teacher.push(teacher.url());
    await teacher.setViewportSize({ width: 320, height: 568 });
    for (const [page, addresses] of [[teacher, visited.teacher], [ann, visited.ann]]) {
      for (const [name, tag] of Object.entries({ Deutsch: "de", Español: "es", Português: "pt", 繁體中文: "zh-Hant", English: "en" })) {
        await submit(page, name);
        for (const address of addresses) {
          await page.goto(address);
          assert.equal(await page.locator("html").getAttribute("lang"), tag);
          await assertUsable(page);
        }
      }
    }
    await teacher.setViewportSize({ width: 1280, height: 720 });
  });

  await t.test("the teacher runs the final, downloads and shows the grades, and projects the knockout", async () => {
    await teacher.goto(visited.teacher[3]);
    await teacher.getByLabel("Close the hand-ins now").check();
    await submit(teacher, "Run the final");
    const [download] = await Promise.all([teacher.waitForEvent("download"), namedLink(teacher, "grades.csv").click()]);
    const rows = readFileSync(await download.path(), "utf8").trim().split("\r\n").map((row) => row.split(","));
    assert.deepEqual(rows.map(([name]) => name), ["Name", ANN, "陳波", "Cy"]);
    assert.match(rows[1][2], /^(50|100)$/);
    assert.equal(rows[3][2], "");

    await ann.goto(visited.ann[1]);
    assert.equal(await ann.getByLabel("Your bot").count(), 0);
    await submit(teacher, "Show each student their grade");
    await ann.getByText(`${rows[1][2]}%`, { exact: true }).waitFor();

    await namedLink(teacher, "Knockout, with nicknames").click();
    await teacher.locator("#bracket").getByText("<i>Otter").first().waitFor();
    await teacher.keyboard.press("Enter");
    await teacher.frameLocator("iframe").locator("canvas[data-frame]").waitFor();
    assert.doesNotMatch(await teacher.content() + await teacher.frames()[1].content(), /Ann|陳波/);
  });
});
