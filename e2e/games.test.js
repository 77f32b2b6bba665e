import assert from "node:assert/strict";
import { cpSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { startGame, DESKTOP, touchDriver, launch, panel, phone, downloadRecording, root, scratch, waitForTicks } from "./harness.js";

const browser = await launch();
after(() => browser.close());

test("Shooter flies by WASD and fires while Space is held", async (t) => {
  const page = await startGame(t, browser, DESKTOP, "shooter");
  const before = (await downloadRecording(page)).observation.player;
  for (const key of ["d", "w", "Space"]) await page.keyboard.down(key);
  await page.waitForFunction(() => window.soundsPlayed.length >= 3);
  const { player, bullets } = (await downloadRecording(page)).observation;
  assert.ok(player.x > before.x && player.y < before.y, JSON.stringify(player));
  assert.ok(bullets.length >= 1 && bullets.length <= 5, `${bullets.length} bullets`);
});

test("one thumb steers Shooter diagonally while the other fires", async (t) => {
  const page = await startGame(t, browser, phone(844, 390), "shooter");
  const cdp = await page.context().newCDPSession(page);
  const [pad, fire] = [await page.locator(".directions").boundingBox(), await page.locator("[data-action=fire]").boundingBox()];
  const thumbs = [{ id: 0, x: pad.x + pad.width * 0.85, y: pad.y + pad.height * 0.85 }, { id: 1, x: fire.x + 20, y: fire.y + fire.height / 2 }];
  await cdp.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: thumbs });
  await waitForTicks(page, 10);
  assert.match((await downloadRecording(page)).file.players[0].inputs.at(-1), /^\d+ right\+down\+fire$/);
});

test("a level of Rings can be won by touch", async (t) => {
  const page = await startGame(t, browser, phone(390, 800), "rings", "--set", "level=S.o..#.o...G\n############");
  const touch = await touchDriver(page);
  await touch("right");
  await waitForTicks(page, 60);
  await touch("right", "jump");
  await panel(page, "Complete!").waitFor();
  assert.ok((await downloadRecording(page)).observation.rings >= 1);
});

test("saving a Tiled map, or breaking its tileset, shows on the page", async (t) => {
  const folder = join(scratch, "我的 levels");
  cpSync(join(root, "examples/levels"), folder, { recursive: true });
  const map = join(folder, "template.tmx");
  const page = await startGame(t, browser, DESKTOP, "rings", "--set", `level=${map}`);
  const rings = (count) => page.waitForFunction((n) => window.latest.frame.frame.object_list.filter((o) => o.name === "ring").length === n, count);
  await rings(3);
  writeFileSync(`${map}.tmp`, readFileSync(map, "utf8").replace("0,13,13,13,0", "13,13,13,13,13"));
  renameSync(`${map}.tmp`, map);
  await rings(5);
  renameSync(join(folder, "rings.tsx"), join(folder, "gone.tsx"));
  await page.getByText(/rings\.tsx/).waitFor();
  await rings(5);
});
