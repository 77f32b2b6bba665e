// The studio's editor, as a learner uses it.

import assert from "node:assert/strict";
import { mkdtempSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { launch, namedButton, openPage, panel, phone, scratch, serve, waitForPaint, waitForPlay } from "./harness.js";
import { layoutProblems } from "./layoutproblems.js";

const browser = await launch();
after(() => browser.close());

const LAPTOP = { viewport: { width: 1366, height: 768 } };

const GAME = `box = obj(x=10)

def update():
    if held("right"):
        box.x += 1

def draw():
    rect(box.x, 0, 9, 9, "red")`;

const line = (page, number) => page.locator(`.listing li[data-line="${number}"]`);
const hasFocus = (input) => input.evaluate((input) => input === document.activeElement);
const waitForBox = (page, color) => page.waitForFunction((color) => window.latest.frame.frame.object_list[0]?.color === color, color);
const waitForPause = (page) => page.waitForFunction(() => window.latest.state.paused);

/** Puts the caret after a piece of the text. */
const caretAfter = (input, piece) => input.evaluate((input, piece) => {
  input.focus();
  input.selectionStart = input.selectionEnd = input.value.indexOf(piece) + piece.length;
}, piece);

async function openArcadeStudio(t, device = LAPTOP) {
  const page = await openPage(t, browser, `${(await serve(t, ["play"])).url}#studio`, device);
  await waitForPlay(page);
  return { page, input: page.getByRole("textbox", { name: "The code of game.py" }) };
}

async function openFolder(t, files) {
  const folder = mkdtempSync(join(scratch, "game"));
  const save = (name, content) => writeFileSync(join(folder, name), content);
  for (const [name, content] of Object.entries(files)) save(name, content);
  const page = await openPage(t, browser, (await serve(t, ["play", join(folder, "game.py")])).url, LAPTOP);
  const input = page.locator(".editor textarea");
  await page.locator(".editor textarea:read-write").waitFor();
  return { page, input, save };
}

test("typing pauses the game and never steers it, and Ctrl+Enter runs the change", async (t) => {
  const { page, input } = await openArcadeStudio(t);
  await input.fill(GAME);
  await namedButton(page, "Run").click();
  await waitForBox(page, "#FF0000");
  await waitForPlay(page);
  await page.locator(".run:not(.needed)").waitFor();
  await line(page, 4).getByText("false").waitFor();

  await caretAfter(input, "update():");
  await page.keyboard.press("ArrowRight");
  await page.keyboard.press("ArrowLeft");
  await page.keyboard.type("\nif ticks() < 0:\npass");
  await waitForPause(page);
  await line(page, 6).getByText("false").waitFor();
  assert.equal(await line(page, 5).textContent(), "        pass");
  assert.deepEqual([await line(page, 4).getAttribute("class"), await line(page, 6).getAttribute("class")], ["", "ran"]);

  await page.keyboard.type(" +");
  await page.keyboard.press("Control+Enter");
  await page.locator('.error-line[data-line="5"]').waitFor();
  await page.keyboard.press("Control+z");
  await page.locator(".error-line").waitFor({ state: "detached" });
  await page.keyboard.press("Control+s");
  await line(page, 4).getByText("false").waitFor();
  await waitForPlay(page);
  assert.ok(await hasFocus(input));
  assert.equal(await page.evaluate(() => window.latest.frame.frame.object_list[0].x), 10);

  await page.keyboard.press("Escape");
  await page.keyboard.down("ArrowRight");
  await page.waitForFunction(() => window.latest.frame.frame.object_list[0].x > 10);
  await input.click();
  await page.waitForFunction(() => !window.latest.tickInfo.held);

  await input.fill(`${GAME}\nafter(0.1, win)`);
  await page.keyboard.press("Control+Enter");
  await waitForPlay(page);
  await namedButton(page, "Restart").click();
  await panel(page, "Complete!").waitFor();
  assert.ok(await hasFocus(input));
  await input.click();
});

test("completion, help, an input method, find, and a script that is not UTF-8", async (t) => {
  const { page, input } = await openArcadeStudio(t);
  await caretAfter(input, "import random");
  await page.keyboard.type("\nrect(1, scre");
  const word = await page.locator(".listing li", { hasText: "rect(1, scre" }).boundingBox();
  const option = await page.getByRole("option", { name: "screen" }).boundingBox();
  assert.ok(Math.abs(option.y - word.y - word.height) < 3, "the list is under the word");
  await page.locator("#code-help b", { hasText: "y" }).waitFor();
  await input.fill("");
  await page.keyboard.type("ima");
  await page.locator("#code-help", { hasText: "Draws a picture" }).waitFor();
  await page.keyboard.press("Tab");
  await page.keyboard.type('("roc');
  await page.getByRole("option", { name: "rock", exact: true }).click();
  await page.keyboard.type('")\nkeyboard.spa');
  await page.keyboard.press("Tab");
  await page.keyboard.type(" # ");
  const cdp = await page.context().newCDPSession(page);
  for (const text of ["ㄋ", "ㄋㄧ", "你好"]) await cdp.send("Input.imeSetComposition", { text, selectionStart: text.length, selectionEnd: text.length });
  await page.locator(".composing", { hasText: "你好" }).waitFor();
  await cdp.send("Input.insertText", { text: "你好" });
  const text = 'image("rock")\nkeyboard.space # 你好';
  assert.equal(await input.inputValue(), text);

  await page.keyboard.press("Control+f");
  await page.keyboard.type("A");
  await page.getByRole("search").getByText("1/3").waitFor();
  await page.getByLabel("Replace with").fill("$&");
  await namedButton(page, "Replace all").click();
  assert.equal(await input.inputValue(), text.replaceAll("a", () => "$&"));
  await page.keyboard.press("Escape");
  await page.keyboard.press("Control+z");
  await page.keyboard.press("Control+z");
  assert.equal(await input.inputValue(), text.replace("你好", ""));

  await page.keyboard.press("Escape");
  await page.keyboard.press("Tab");
  assert.equal(await page.evaluate(() => document.activeElement.ariaLabel), "State and printed output");

  await page.evaluate(() => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File(["# coding: latin-1\n# caf", new Uint8Array([0xe9])], "old.py"));
    dispatchEvent(new DragEvent("drop", { dataTransfer }));
  });
  await page.locator(".code nav").getByText("old.py").click();
  await page.getByText("old.py is not in UTF-8").waitFor();
  assert.equal(await page.locator(".editor textarea").isEditable(), false);
});

test("each file keeps its undo, and an outside edit leaves the caret and the view on their lines", async (t) => {
  const long = `import old\n${Array.from({ length: 300 }, (_, i) => `n${i} = ${i}\n`).join("")}`;
  const { page, input, save } = await openFolder(t, { "game.py": long, "old.py": "# other\n" });
  await caretAfter(input, "n200 = 200");
  await page.keyboard.type("0");
  await namedButton(page, "old.py").click();
  await page.keyboard.type("# an");
  await line(page, 1).getByText("# an# other").waitFor();
  await page.keyboard.press("Control+z");
  await page.keyboard.press("Control+z");
  await namedButton(page, "game.py").click();
  await page.keyboard.press("Control+z");
  assert.equal(await input.inputValue(), long);

  await waitForPaint(page);
  const { y } = await line(page, 202).boundingBox();
  assert.ok(await page.locator(".listing li").count() < 60);
  save("game.py", `# one\n# two\n${long}# three\n`);
  await line(page, 204).getByText("n200").waitFor();
  assert.equal((await line(page, 204).boundingBox()).y, y);
  await page.keyboard.type("1");
  assert.match(await input.inputValue(), /^n200 = 2001$/m);
});

test("on a tablet, a tap lands on the letter that is shown, and nothing is covered either way up", async (t) => {
  const { page, input } = await openArcadeStudio(t, phone(820, 1180));
  await input.fill(`${"\n".repeat(150)}\tx = "${"「你好」，。😀->\t".repeat(12)}" if 1 else 2${" ".repeat(20)}\n\n`);
  for (const [width, height] of [[820, 1180], [1180, 820]]) {
    await page.setViewportSize({ width, height });
    await input.evaluate((input) => input.scrollTo(1e6, 1e6));
    await waitForPaint(page);
    const box = await line(page, 151).getByText("else").boundingBox();
    await page.touchscreen.tap(box.x + 1, box.y + box.height / 2);
    assert.equal(await input.evaluate((input) => input.value.substr(input.selectionStart, 4)), "else");
    assert.deepEqual(await page.evaluate(layoutProblems), []);
    assert.ok(await page.locator("[data-action=left]").isVisible());
  }
  await page.locator("#stage canvas").tap();
  assert.equal(await hasFocus(input), false);
});
