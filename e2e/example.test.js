import assert from "node:assert/strict";
import { test } from "node:test";
import { build, launch, namedButton, objects, waitForPlay, serve, waitForTicks, openPage } from "./harness.js";

test("a user's own game gets the whole arcade, with the pointer", async (t) => {
  const browser = await launch();
  const page = await openPage(t, browser, (await serve(t, [], { binary: build("./examples/catch") })).url);
  t.after(() => browser.close());
  await page.getByRole("link", { name: /Catch/ }).click();
  await namedButton(page, "Play").click();
  await waitForPlay(page);
  const box = await page.locator("canvas").boundingBox();
  await page.mouse.move(box.x + (box.width * 220.5) / 480, box.y + 100);
  await page.mouse.down();
  await waitForTicks(page, 15);
  assert.equal((await objects(page, "basket"))[0].x, 220 - 40);
});
