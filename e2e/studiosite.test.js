// The studio as a static site, and in the served arcade.

import assert from "node:assert/strict";
import { join } from "node:path";
import { after, test } from "node:test";
import { launch, namedButton, openPage, playfield, scratch, serve, waitForPlay } from "./harness.js";
import { serveStatic } from "./static.js";

const browser = await launch();
after(() => browser.close());

const site = join(scratch, "studio");
playfield("export", "--studio", "-o", site);

test("the site opens on the running starter", async (t) => {
  const page = await openPage(t, browser, (await serveStatic(t, site)).url);
  await waitForPlay(page);
  await page.waitForFunction(() => window.latest.frame?.frame.frame > 10);
  assert.equal(await page.evaluate(() => window.latest.state.game), "game.py");
});

test("the arcade's front page leads to the studio, and Back returns", async (t) => {
  const page = await openPage(t, browser, (await serve(t, ["play"])).url);
  await namedButton(page, "Make a game").click();
  await waitForPlay(page);
  await page.goBack();
  await page.getByRole("link", { name: /Blocks/ }).click();
  await namedButton(page, "Play").click();
  await waitForPlay(page);
  assert.equal(await page.evaluate(() => window.latest.state.game), "blocks");
});
