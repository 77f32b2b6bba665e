// The benchmarks of the editor, on the exported studio site. e2e/bench.js runs them.

import { existsSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { launch, playfield, scratch } from "./harness.js";
import { serveStatic } from "./static.js";

const LAPTOP = { viewport: { width: 1366, height: 768 } };
const INPUT = ".editor textarea";

function summarize(delays) {
  const sorted = delays.toSorted((a, b) => a - b);
  const at = (quantile) => sorted[Math.floor((sorted.length - 1) * quantile)].toFixed(0);
  return `median ${at(0.5)} ms, 95% ${at(0.95)} ms, worst ${at(1)} ms, of ${sorted.length}`;
}

async function openSite(t) {
  const folder = join(scratch, "studio");
  if (!existsSync(folder)) playfield("export", "--studio", "-o", folder);
  const browser = await launch({ full: true });
  t.after(() => browser.close());
  return { browser, url: (await serveStatic(t, folder)).url };
}

async function openRunningStarter(t) {
  const { browser, url } = await openSite(t);
  const page = await browser.newPage(LAPTOP);
  await page.goto(url);
  await page.waitForSelector(".tree > div");
  return page;
}

/** Runs in the page. Notes the time from each key's going down to the end of the next paint. */
function timeKeys() {
  window.delays = [];
  addEventListener("keydown", ({ timeStamp }) => requestAnimationFrame(() => {
    const { port1, port2 } = new MessageChannel(); // a message that is posted during a frame arrives after its paint
    port1.onmessage = () => window.delays.push(performance.now() - timeStamp);
    port2.postMessage(null);
  }), true);
}

/** Returns a game of 1,000 lines, all of which run on each tick. */
function longScript() {
  const rule = (n) => `def rule${n}(ship):\n    # Rule ${n} keeps the ship in its lane.\n    if ship.x > ${n} and not held("left"):\n        ship.speed = clamp(ship.speed + 0.5, 0, ${n})\n\n`;
  const numbers = Array.from({ length: 199 }, (_, n) => n);
  return `${numbers.map(rule).join("")}ship = obj(x=300, speed=0)\nRULES = [${numbers.map((n) => `rule${n}`).join(", ")}]\ndef update():\n    for rule in RULES:\n        rule(ship)`;
}

export const editorBenchmarks = {
  /** From a key to its paint, at ten keys a second in the middle of a traced file of 1,000 lines, with the page four times slower. */
  async typing(t) {
    const page = await openRunningStarter(t);
    const script = longScript();
    await page.locator(INPUT).evaluate((input, text) => {
      input.focus();
      input.value = text;
      input.dispatchEvent(new InputEvent("input", { inputType: "insertFromPaste" }));
    }, script);
    await page.keyboard.press("Control+Enter");
    await page.locator(".tree", { hasText: "RULES" }).waitFor();
    await page.locator(INPUT).evaluate((input, at) => input.setSelectionRange(at, at), script.indexOf("\n\ndef rule100"));
    await page.keyboard.press("Enter");
    await (await page.context().newCDPSession(page)).send("Emulation.setCPUThrottlingRate", { rate: 4 });
    await page.evaluate(timeKeys);
    const typed = 'ship.speed = clamp(ship.speed - 1, 0, 9)\nsound("coin") # slow down\n'.repeat(3);
    const presses = [];
    for (const key of typed) {
      presses.push(page.keyboard.press(key)); // not awaited, since a typist does not wait for a slow page
      await sleep(100);
    }
    await Promise.all(presses);
    await page.waitForFunction((count) => window.delays.length === count, typed.length);
    const delays = await page.evaluate(() => window.delays);
    return `${summarize(delays)}; Enter alone: ${summarize(delays.filter((_, i) => typed[i] === "\n"))}`;
  },

  /** From the navigation, with nothing cached, to the paint of a typed letter, and to the game's first frame. */
  async firstedit(t) {
    const { browser, url } = await openSite(t);
    const [typed, running] = [[], []];
    for (let i = 0; i < 5; i++) {
      const page = await browser.newPage(LAPTOP);
      await page.goto(url, { waitUntil: "commit" });
      await page.locator(`${INPUT}:read-write`).click({ position: { x: 2, y: 8 } });
      await page.keyboard.press("#");
      const timeOf = async (selector, start) => (await page.waitForFunction(
        ([selector, start]) => document.querySelector(selector)?.textContent.startsWith(start) && performance.now(), [selector, start])).jsonValue();
      typed.push(await timeOf(".listing code", "##"));
      running.push(await timeOf("canvas[data-frame]", ""));
      await page.close();
    }
    return `${summarize(typed)}; the game is on the screen: ${summarize(running)}`;
  },

  /** From Ctrl+Enter to the paint of the change, in the starter game. */
  async apply(t) {
    const page = await openRunningStarter(t);
    const starter = await page.locator(INPUT).inputValue();
    const delays = [];
    for (let red = 100; red < 120; red++) {
      await page.locator(INPUT).fill(`${starter}    rect(0, 0, 9, 9, (${red}, 0, 0))\n`);
      await sleep(300);
      await page.evaluate((red) => {
        window.painted = new Promise((resolve) => addEventListener("keydown", function time({ key, timeStamp }) {
          if (key !== "Control") return; // Enter follows at once, and the page keeps it to itself
          removeEventListener("keydown", time, true);
          const context = document.querySelector("canvas").getContext("2d");
          const poll = () => (context.getImageData(2, 2, 1, 1).data[0] === red ? resolve(performance.now() - timeStamp) : requestAnimationFrame(poll));
          poll();
        }, true));
      }, red);
      await page.keyboard.press("Control+Enter");
      delays.push(await page.evaluate(() => window.painted));
      await sleep(300);
    }
    return summarize(delays);
  },
};
