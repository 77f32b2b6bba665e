// A project's files in the studio: adding and managing them, the stock art, and the pixel editor.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { launch, namedButton, openPage, root, serve } from "./harness.js";

const browser = await launch();
after(() => browser.close());

const LAPTOP = { viewport: { width: 1366, height: 768 } };
const TABLET = { viewport: { width: 820, height: 1180 }, hasTouch: true, isMobile: true };
const RED = [236, 71, 80];

const dialog = (page, name) => page.getByRole("dialog", { name, exact: true });
const row = (page, name) => page.getByRole("listitem", { name, exact: true });
const fileNames = (page) => dialog(page, "Files").locator(".file b").allTextContents();

/** Opens the Files dialog on the starter game. */
async function openFiles(t, device = LAPTOP) {
  const page = await openPage(t, browser, `${(await serve(t, ["play"])).url}#studio`, device);
  await page.waitForFunction(() => window.latest.frame?.frame.frame > 0); // the dialog pauses the game, which draws from its first tick
  await namedButton(page, "Files").click();
  return page;
}

const pick = (page, files) => dialog(page, "Files").locator("input[type=file]")
  .setInputFiles(Object.entries(files).map(([name, content]) => ({ name, mimeType: "application/octet-stream", buffer: Buffer.from(content) })));

/** Returns a picture of one colour. */
async function square(page, color, type = "image/png") {
  const url = await page.evaluate(([color, type]) => {
    const canvas = Object.assign(document.createElement("canvas"), { width: 16, height: 16 });
    Object.assign(canvas.getContext("2d"), { fillStyle: color }).fillRect(0, 0, 16, 16);
    return canvas.toDataURL(type);
  }, [color, type]);
  return Buffer.from(url.split(",")[1], "base64");
}

/** Waits until the game's canvas has, or lacks, a patch of a colour. */
const waitForColor = (page, color, shown = true) => page.waitForFunction(([color, shown]) => {
  const canvas = document.querySelector("#stage canvas");
  const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
  let count = 0;
  for (let i = 0; i < data.length; i += 4) count += data[i] === color[0] && data[i + 1] === color[1] && data[i + 2] === color[2];
  return count > 40 === shown;
}, [color, shown], { polling: 100 });

/** Returns the coloured pixels of the frame that is being drawn, as "x,y". */
const inked = (page) => page.locator(".surface canvas:not(.onion)").evaluate((canvas) => {
  const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
  return [...new Uint32Array(data.buffer)].flatMap((color, i) => (color ? [`${i % canvas.width},${Math.floor(i / canvas.width)}`] : [])).join(" ");
});

async function submitName(page, name) {
  await page.getByLabel("Name of the file").fill(name);
  await page.keyboard.press("Enter");
}

async function runScript(page, name, code) {
  await pick(page, { [name]: code });
  await namedButton(row(page, name), "Make main").click();
  await page.waitForFunction((name) => window.latest.state.game === name, name);
}

test("picked files go where the game finds them, and none is dropped or replaced in silence", async (t) => {
  const page = await openFiles(t);
  await pick(page, {
    "My Hero.PNG": await square(page, "#ff00ff"),
    "Cave.tmx": `<map orientation="orthogonal" width="1" height="1" tilewidth="16" tileheight="16"><tileset firstgid="1" source="../sets/Rock.tsx"/>
      <layer name="a" width="1" height="1"><data encoding="csv">1</data></layer></map>`,
    "Rock.tsx": '<tileset name="r" tilewidth="16" tileheight="16" tilecount="1" columns="1"><image source="C:/Art/Rock Tiles.png" width="16" height="16"/></tileset>',
    "essay.docx": "text", "broken.png": "text", "broken.wav": "text", "huge.py": "#".repeat(2 << 20),
  });
  const report = await dialog(page, "Add files").textContent();
  for (const part of ["cannot use a file like essay.docx", "broken.png cannot be read", "broken.wav cannot be read", "huge.py is larger than the limit of 1 MB",
    "My Hero.PNG was renamed to images/my_hero.png", "sets/Rock.tsx needs Rock Tiles.png"]) assert.ok(report.includes(part), `${part} in ${report}`);
  await page.keyboard.press("Escape");
  await pick(page, { "Rock Tiles.png": await square(page, "#00ffff") });
  await row(page, "sets/Rock Tiles.png").waitFor();
  const [hero, cave] = await Promise.all(["images/my_hero.png", "maps/cave.tmx"].map((name) => row(page, name).locator("code").textContent()));
  await runScript(page, "show.py", `${cave}\ndef draw():\n    draw_map(level)\n    ${hero}\n`);
  await waitForColor(page, [255, 0, 255]);
  await waitForColor(page, [0, 255, 255]);

  for (const choice of ["Add nothing", "Keep both", "Replace"]) {
    await pick(page, { "my_hero.png": await square(page, "#00ff00") });
    await namedButton(page, choice).click();
    if (choice === "Keep both") await namedButton(dialog(page, "Add files"), "Close").click();
  }
  await waitForColor(page, [0, 255, 0]);

  await namedButton(row(page, "images/my_hero_2.png"), "Rename").click();
  await submitName(page, "images/my_hero");
  await page.getByText("The project already has images/my_hero.png.").waitFor();
  await submitName(page, "images/foe");
  await namedButton(row(page, "images/foe.png"), "Delete").click();
  await row(page, "images/foe.png").waitFor({ state: "detached" });
  await namedButton(dialog(page, "Files"), "Undo").click();
  const [download] = await Promise.all([page.waitForEvent("download"), namedButton(row(page, "images/foe.png"), "Download").click()]);
  assert.equal(download.suggestedFilename(), "foe.png");
  assert.deepEqual(readFileSync(await download.path()), await square(page, "#00ff00"));
  assert.deepEqual(await fileNames(page), ["show.py", "game.py", "images/foe.png", "images/my_hero.png", "maps/cave.tmx", "sets/Rock Tiles.png", "sets/Rock.tsx"]);

  await pick(page, { "large.png": readFileSync(join(root, "docs/stock.png")), "photo.jpg": await square(page, "blue", "image/jpeg") });
  await row(page, "images/large.png").locator(".file").click();
  await page.getByText("images/large.png is too large to draw on.").waitFor();
  await row(page, "images/photo.jpg").locator(".file").click();
  await dialog(page, "images/photo.png").waitFor();
});

test("a stroke on a copy of a stock sprite is painted in the game, and so is its undoing", async (t) => {
  const page = await openFiles(t);
  await namedButton(page, "Stock art").click();
  await page.getByLabel("Search by English name").fill("CA");
  assert.deepEqual(await page.locator(".tiles button:visible").allTextContents(), ["cat", "car", "calm"]);
  await namedButton(page, "cat").click();
  await namedButton(page, "Edit a copy").click();
  const editor = dialog(page, "images/cat.png");
  await editor.getByLabel("#ec4750").click();
  await namedButton(editor, "Fill").click();
  await waitForColor(page, RED, false);
  await editor.locator(".surface").click({ position: { x: 2, y: 2 } });
  await waitForColor(page, RED);
  await page.keyboard.press("Control+z");
  await waitForColor(page, RED, false);
});

test("a picture is drawn by touch and keys, and opens again with its frames", async (t) => {
  const page = await openFiles(t, TABLET);
  await namedButton(page, "New picture").tap();
  await submitName(page, "hero");
  const editor = dialog(page, "images/hero.png");
  await namedButton(editor, "Resize").tap();
  await page.getByLabel("Width").fill("8");
  await page.getByLabel("Height").fill("8");
  await namedButton(page, "OK").tap();
  const box = await editor.locator(".surface").boundingBox();
  const cdp = await page.context().newCDPSession(page);
  const at = (x, y) => [{ x: box.x + ((x + 0.5) * box.width) / 8, y: box.y + ((y + 0.5) * box.height) / 8 }];
  for (const [type, touchPoints] of [["touchStart", at(1, 1)], ["touchMove", at(1, 4)], ["touchEnd", []]]) await cdp.send("Input.dispatchTouchEvent", { type, touchPoints });
  await namedButton(editor, "Add a frame").click();
  await namedButton(editor, "Rectangle").click();
  for (const key of ["Space", "ArrowRight", "ArrowDown", "Space"]) await editor.locator(".surface").press(key);
  await namedButton(editor, "Duplicate the frame").click();
  await namedButton(editor, "Delete the frame").click();
  await namedButton(editor, "Move the frame earlier").click();
  assert.equal(await editor.locator("code").textContent(), 'image(["hero", "hero_frame2"], 100, 100)');
  await page.keyboard.press("Escape");

  await namedButton(page, "Files").tap();
  assert.deepEqual(await fileNames(page), ["game.py", "images/hero.png"]);
  await row(page, "images/hero.png").locator(".file").tap();
  assert.equal(await inked(page), "1,4 2,4 1,5 2,5");
  await namedButton(editor, "Frame 2").tap();
  assert.equal(await inked(page), "1,1 1,2 1,3 1,4");
});

test("a Pygame Zero game keeps its stock art when it gets files of its own", async (t) => {
  const page = await openFiles(t);
  await runScript(page, "zero.py", 'alien = Actor("alien")\nsounds.coin.play()\ndef draw():\n    alien.draw()\n');
  await namedButton(page, "Stock art").click();
  for (const [name, file] of [["walker", "images/walker.png"], ["beep", "sounds/beep.wav"]]) {
    await namedButton(page, name).click();
    await namedButton(page, "Add a copy").click();
    await dialog(page, "Stock art").getByText(`Added ${file}`).waitFor();
  }
  await page.keyboard.press("Escape");
  await row(page, "sounds/beep.wav").waitFor();
  // The starter, which is still in the project, names the cat and the coin.
  assert.deepEqual(await fileNames(page), ["zero.py", "game.py", "images/alien.png", "images/cat.png", "images/coin.png", "images/walker.png", "sounds/beep.wav", "sounds/coin.wav"]);

  const shown = await Promise.all(["images/walker.png", "sounds/beep.wav"].map((name) => row(page, name).locator("code").textContent()));
  await runScript(page, "shown.py", `${shown.join("\n")}\nnext_frame()\ndef draw():\n    actor.draw()\n`);
  await page.waitForFunction(() => window.latest.frame.frame.object_list.some((object) => object.image_id === "images/walker_frame2.png"));
});

test("typing goes into a script that has just been made", async (t) => {
  const page = await openFiles(t);
  await namedButton(page, "New script or data").click();
  await submitName(page, "extra.py");
  await page.locator(".editor textarea:focus").waitFor();
  await page.keyboard.type("r = 1");
  assert.equal(await page.locator(".editor textarea").inputValue(), "r = 1");
});
