// The studio as a static site, and in the served arcade.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { launch, namedButton, openPage, playfield, root, scratch, serve, waitForPlay } from "./harness.js";
import { studio } from "./sharing.js";
import { serveStatic } from "./static.js";

const browser = await launch();
after(() => browser.close());

const site = join(scratch, "studio");
playfield("export", "--studio", "-o", site);

test("the site opens on the running starter, and says when its Worker is busy", async (t) => {
  const page = await openPage(t, browser, (await serveStatic(t, site)).url);
  await waitForPlay(page);
  await page.waitForFunction(() => window.latest.frame?.frame.frame > 10);
  assert.equal(await page.evaluate(() => window.latest.state.game), "game.py");
  assert.equal(await page.evaluate(() => window.latest.cover?.game), undefined, "painting a cover delays the start");

  // How long an endless loop lasts depends on the machine, so the Worker is kept busy for a known time.
  const busy = page.locator("#connection", { hasText: "Still working" });
  const spin = () => {
    for (const end = Date.now() + 2000; Date.now() < end;);
  };
  await Promise.all([busy.waitFor(), page.workers()[0].evaluate(spin)]);
  await busy.waitFor({ state: "hidden" });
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

test("the studio makes a game's own site while offline, which opens on the game and works offline too", async (t) => {
  const goOffline = async (page, server) => {
    await page.waitForFunction(() => navigator.serviceWorker.controller);
    await server.stop();
  };
  const name = "</title>\"$&\" <b>";
  const data = await studio.decodeLink(readFileSync(join(root, "e2e/testdata/shared/game-v1.link"), "utf8"));
  const studioServer = await serveStatic(t, site);
  const author = await openPage(t, browser, studioServer.url + await studio.encodeLink({ ...data, name }));
  await goOffline(author, studioServer);
  await namedButton(author, "See the code").click();
  await namedButton(author, "Share").click();
  const [download] = await Promise.all([author.waitForEvent("download"), namedButton(author, "Download the site").click()]);

  const server = await serve(t, ["serve", await download.path()]);
  const page = await openPage(t, browser, server.url);
  assert.equal((await (await page.request.get(`${server.url}manifest.webmanifest`)).json()).name, name);
  assert.equal(await page.evaluate(async () => new DOMParser().parseFromString(await (await fetch("./")).text(), "text/html").title), name);
  await goOffline(page, server);
  await page.reload();
  await namedButton(page, "Play").click();
  await waitForPlay(page);
  await page.waitForFunction(() => window.latest.frame.frame.object_list.some(({ type }) => type === "image"));
  assert.ok(await page.locator("#studio").isHidden());
});

test("the code can be edited and shared before the WebAssembly has loaded", async (t) => {
  const context = await browser.newContext({ viewport: { width: 1366, height: 768 }, serviceWorkers: "block" });
  t.after(() => context.close());
  await context.route("**/game.wasm", () => {}); // never answered
  const page = await context.newPage();
  await page.goto((await serveStatic(t, site)).url);
  await page.waitForFunction(() => document.querySelector(".editor textarea")?.value);
  await page.locator(".editor textarea").fill("early = 1\n");
  await namedButton(page, "Share").click();
  const link = await page.getByRole("textbox", { name: "Link", exact: true }).inputValue();
  assert.deepEqual((await studio.decodeLink(new URL(link).hash)).files, { "game.py": "early = 1\n" });
});
