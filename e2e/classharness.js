// Runs the class server, and opens its pages.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { build, DESKTOP, namedButton, scratch } from "./harness.js";

const program = build("./cmd/playfield-class");

/** Starts a server, which stops with the test, and returns its address and the teacher's link. */
export async function serveClass(t) {
  const data = mkdtempSync(join(scratch, "class-"));
  const child = spawn(program, ["serve", "--data", data, "--listen", "127.0.0.1:0"], { stdio: ["ignore", "pipe", "inherit"] });
  const closed = once(child, "close");
  t.after(() => {
    child.kill();
    return closed;
  });
  const lines = createInterface(child.stdout)[Symbol.asyncIterator]();
  const lastWord = async () => (await lines.next()).value.split(" ").at(-1);
  return { url: await lastWord(), link: await lastWord() };
}

/** Opens a page in a browser of its own. Any script error, dialog or blocked resource fails the test. */
export async function openClassPage(t, browser, url, device = DESKTOP) {
  const context = await browser.newContext({ timezoneId: "Asia/Taipei", ...device });
  context.setDefaultTimeout(60_000);
  const errors = [];
  context.on("weberror", (error) => errors.push(error.error().stack));
  context.on("dialog", (dialog) => errors.push(`dialog: ${dialog.message()}`));
  context.on("console", (line) => /Content Security Policy/.test(line.text()) && errors.push(line.text()));
  t.after(async () => {
    await context.close();
    assert.deepEqual(errors, []);
  });
  const page = await context.newPage();
  await page.goto(url);
  return page;
}

export const namedLink = (page, name) => page.getByRole("link", { name, exact: true });
export const file = (name, text) => ({ name, mimeType: "application/octet-stream", buffer: Buffer.from(text) });

/** Clicks something that leads to another page, and waits for that. */
export async function follow(page, control) {
  await Promise.all([page.waitForEvent("load"), control.click()]);
}

export const submit = (page, name) => follow(page, namedButton(page, name));

/** Fails if the page scrolls sideways, or a control is cut off or has no name. */
export async function assertUsable(page) {
  const faults = await page.evaluate(() => {
    const controls = [...document.querySelectorAll("a, button, input, textarea, summary")]
      .filter((control) => control.checkVisibility() && !control.closest(".scroll, .skip"));
    return [
      ...(document.documentElement.scrollWidth > document.documentElement.clientWidth ? ["the page is too wide"] : []),
      ...controls.filter((control) => control.getBoundingClientRect().right > innerWidth || !(control.textContent.trim() || control.labels?.length))
        .map((control) => `${control.tagName} ${control.name ?? control.textContent}`),
    ];
  });
  assert.deepEqual(faults, [], page.url());
}
