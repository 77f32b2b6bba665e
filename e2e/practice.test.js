// The practice form: its painted board, its modes and its links.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { cellsBetween, readPainting, writePainting } from "../internal/web/page/web/title/gridtext.js";
import { DESKTOP, downloadRecording, launch, namedButton, openPage, phone, serve, waitForPlay } from "./harness.js";

const browser = await launch();
after(() => browser.close());

async function openPractice(t, device) {
  const page = await openPage(t, browser, (await serve(t, ["play", "blocks"])).url, { ...device, reducedMotion: "reduce" });
  await namedButton(page, "Practice").click();
  return page;
}

const board = (page) => page.getByRole("textbox", { name: "Board" });
const waitForPainted = (page, letters) => page.waitForFunction((letters) =>
  [...document.querySelectorAll(".cells[aria-disabled=false] .filled")].map((cell) => cell.dataset.letter).join("") === letters, letters);

/** The middle of a cell, counted from the bottom left. */
async function cell(page, column, row) {
  const { x, y, width, height } = await page.locator(".cells i").nth((22 - row) * 10 + column).boundingBox();
  return { x: x + width / 2, y: y + height / 2 };
}

async function shownLink(page) {
  await namedButton(page, "Fumen link").click();
  const url = await page.getByRole("link", { name: "Open the link" }).getAttribute("href");
  await page.keyboard.press("Escape");
  return url;
}

test("a grid's text keeps its heading, and a fast stroke leaves no gaps", () => {
  const grid = { columns: 3, rows: 3, cells: [{ letter: "." }, { letter: "A" }] };
  for (const text of ["", "#Q", "..A", "#Q\nA..\n...", "A..\n.A.\n..A"]) assert.equal(writePainting(grid, readPainting(grid, text)), text);
  assert.deepEqual(readPainting(grid, "#Q=\n.A."), { heading: ["#Q="], cells: [...".......A."] });
  assert.deepEqual([cellsBetween(3, 8, 0), cellsBetween(3, 3, 5)], [[8, 4, 0], [3, 4, 5]]);
});

test("a board is painted by mouse and keys, follows its text, and leaves as a link", async (t) => {
  const page = await openPractice(t, DESKTOP);
  await board(page).fill("v115@RhwwIeD8BeD8JeAgH");
  await waitForPainted(page, "TGGGGGGGG");
  await page.getByRole("radio", { name: "I", exact: true }).check();
  const [from, to] = [await cell(page, 2, 1), await cell(page, 5, 1)];
  await page.mouse.move(from.x, from.y);
  await page.mouse.down();
  await page.mouse.move(to.x, to.y);
  await page.mouse.up();
  assert.equal(await board(page).inputValue(), "T.IIII....\nGGGG..GGGG");
  for (const key of ["Space", "ArrowUp", "s", "Shift+ArrowRight", "ArrowDown", "ArrowDown", "Delete"]) await page.keyboard.press(key);
  const painted = ".....SS...\nT.III.....\nGGGG...GGG";
  assert.equal(await board(page).inputValue(), painted);

  await namedButton(page, "Clear").click();
  await waitForPainted(page, "");
  await namedButton(page, "Undo").click();
  assert.equal(await board(page).inputValue(), painted);
  await page.getByLabel("Queue").fill("OTSZJL");
  const link = await shownLink(page);

  await board(page).fill("GG");
  await page.getByText("the row has 2 cells").waitFor();
  await page.mouse.click(from.x, from.y);
  assert.equal(await board(page).inputValue(), "GG");
  await board(page).fill(link);
  await page.getByLabel("Queue").fill("");
  await waitForPainted(page, "SSTIIIGGGGGGG");
  await namedButton(page, "Start practice").click();
  await waitForPlay(page);
  await page.keyboard.press("Escape");
  await page.locator("#overlay.pause").waitFor();
  assert.equal(await shownLink(page), link);
  const { observation } = await downloadRecording(page);
  assert.deepEqual([observation.piece, observation.board.slice(-3).join("\n")], ["O", painted]);
});

test("a finger paints, and a mode for practice has its own fields and leaves the start screen's mode alone", async (t) => {
  const page = await openPractice(t, phone(390, 844));
  const cdp = await page.context().newCDPSession(page);
  await cdp.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [await cell(page, 0, 2)] });
  await cdp.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: [await cell(page, 0, 0)] });
  await cdp.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  await waitForPainted(page, "GGG");
  await page.touchscreen.tap(...Object.values(await cell(page, 0, 2)));
  await waitForPainted(page, "GG");

  const numbers = () => page.locator("#overlay [type=number]").evaluateAll((all) => all.map(({ name }) => name));
  assert.deepEqual(await numbers(), ["level"]);
  await page.getByRole("combobox", { name: "Mode" }).selectOption("research");
  assert.deepEqual(await numbers(), ["height"]);
  await waitForPainted(page, "GG");
  await namedButton(page, "Start practice").tap();
  await waitForPlay(page);
  assert.equal(await page.evaluate(() => window.latest.state.mode), "research");
  await page.evaluate(() => window.socket.send('{"type":"open"}'));
  await page.getByRole("radio", { name: "Marathon", checked: true }).waitFor();
});
