// The benchmarks of exported sites, for e2e/bench.js.

import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { DESKTOP, launch, namedButton, phone, playfield, root, scratch } from "./harness.js";
import { serveStatic } from "./static.js";

/** Moves, turns and drops pieces, at a pace that does not fill the well in the time of a benchmark. */
const STACKING = ["ArrowLeft", "ArrowRight"].flatMap((side) => ["ArrowUp", side, side, side, "ArrowUp", "Space"]);
const TAP_INTERVAL_MS = 250;

/** What to export, the keys to hold while it plays, and those to tap in turn. */
const GAMES = [
  { args: ["blocks"], taps: STACKING },
  { args: ["blocks", "--set", "mode=versus"], taps: STACKING },
  { args: ["shooter"], keys: ["Space"] },
  { args: ["rings"], keys: ["ArrowRight"] },
  { args: [join(root, "examples/lessons/4-blocks.py")] },
];

async function openBrowser(t) {
  const browser = await launch({ full: true });
  t.after(() => browser.close());
  return browser;
}

async function publish(t, args) {
  const folder = join(scratch, "site");
  playfield("export", ...args, "-o", folder);
  return (await serveStatic(t, folder)).url;
}

/** Makes a page and its Worker four times slower. */
async function throttle(page) {
  await (await page.context().newCDPSession(page)).send("Emulation.setCPUThrottlingRate", { rate: 4 });
  // Chromium slows only the page, so the Worker spins after each call into Go, for three times as long as the call took.
  await page.workers()[0].evaluate(() => {
    const { prototype } = self.Go;
    const resume = prototype._resume;
    prototype._resume = function () {
      const began = performance.now();
      resume.call(this);
      for (const until = began + 4 * (performance.now() - began); performance.now() < until;);
    };
  });
}

async function tapUntilClosed(page, keys) {
  for (let i = 0; !page.isClosed(); i++) {
    await Promise.all([page.keyboard.press(keys[i % keys.length]).catch(() => {}), sleep(TAP_INTERVAL_MS)]); // a press fails as the page closes
  }
}

/** Opens a game's site on a phone, and plays until the count-in is well over. */
async function play(t, browser, { args, keys = [], taps = [] }, { slowed }) {
  const page = await browser.newPage({ ...phone(390, 844), serviceWorkers: "block" });
  await page.goto(await publish(t, [...args, "--seed", "1"]));
  await namedButton(page, "Play").waitFor();
  if (slowed) await throttle(page);
  await namedButton(page, "Play").tap();
  await page.waitForFunction(() => document.querySelector("#overlay").hidden && document.querySelector("#stage canvas").dataset.frame > 0);
  await sleep(2000);
  for (const key of keys) await page.keyboard.down(key);
  if (taps.length) void tapUntilClosed(page, taps);
  await sleep(1000);
  return page;
}

/** Counts the ticks that pass, and the different frames that are painted. */
const countFrames = (page, milliseconds) => page.evaluate((milliseconds) => new Promise((resolve) => {
  const canvas = document.querySelector("#stage canvas");
  const painted = [];
  new MutationObserver(() => painted.push([Number(canvas.dataset.frame), performance.now() / 1000])).observe(canvas, { attributeFilter: ["data-frame"] });
  setTimeout(() => {
    const [ticks, seconds] = [0, 1].map((i) => painted.at(-1)[i] - painted[0][i]);
    resolve({ ticks, seconds, frames: new Set(painted.map(([frame]) => frame)).size - 1 });
  }, milliseconds);
}), milliseconds);

async function throttledRates(t, browser, game) {
  const page = await play(t, browser, game, { slowed: true });
  const { ticks, frames, seconds } = await countFrames(page, 10_000);
  await page.close();
  return `${(ticks / seconds).toFixed(1)} ticks and ${(frames / seconds).toFixed(1)} frames a second, over ${seconds.toFixed(1)} s`;
}

/** The CPU time of the busiest thread with a name, in ms, from a trace. */
function threadTime(events, name) {
  const threads = events.filter((event) => event.name === "thread_name" && event.args.name === name);
  return Math.max(...threads.map(({ pid, tid }) => {
    const clock = events.filter((event) => event.pid === pid && event.tid === tid && event.tts).map(({ tts }) => tts).sort((a, b) => a - b);
    return clock.length ? (clock.at(-1) - clock[0]) / 1000 : 0;
  }));
}

/** Other work on the machine affects this much less than it does a rate. */
async function frameCost(t, browser, game) {
  const page = await play(t, browser, game, { slowed: false });
  await browser.startTracing(page, { categories: ["toplevel"] });
  const { ticks, frames } = await countFrames(page, 5000);
  const { traceEvents } = JSON.parse(await browser.stopTracing());
  await page.close();
  const [main, worker] = ["CrRendererMain", "DedicatedWorker thread"].map((name) => threadTime(traceEvents, name));
  return `${(main / frames).toFixed(2)} ms a frame on the page's thread, ${(worker / ticks).toFixed(2)} ms a tick on the Worker's`;
}

async function forEachGame(t, measure) {
  const browser = await openBrowser(t);
  let text = "";
  for (const game of GAMES) text += `\n  ${game.args.join(" ").replace(root, "")}: ${await measure(t, browser, game)}`;
  return text;
}

/** Runs in the page: notes when the cards' pictures have been painted, then chooses the first game, and notes when that has been. */
function timeVisit() {
  const paintedOnce = async (condition) => {
    while (!condition()) await new Promise(requestAnimationFrame);
    await new Promise((resolve) => setTimeout(resolve));
    return performance.now();
  };
  window.visit = (async () => {
    const pictures = await paintedOnce(() => {
      const images = [...document.querySelectorAll(".card img")];
      return images.length && images.every((image) => image.complete && image.naturalWidth && image.offsetWidth);
    });
    document.querySelector(".card").click();
    return { pictures, game: await paintedOnce(() => document.querySelector("#stage canvas[data-frame]")) };
  })();
}

export const siteBenchmarks = {
  /** First visits to the arcade on loopback, with no slowdown. Times are from the start of the navigation. */
  async frontpage(t) {
    const browser = await openBrowser(t);
    const url = await publish(t, []);
    const visits = [];
    while (visits.length < 7) {
      const page = await browser.newPage(DESKTOP);
      await page.addInitScript(timeVisit);
      await sleep(1000); // for the browser to finish opening its window
      await page.goto(url);
      visits.push(await page.evaluate(() => window.visit));
      await page.close();
    }
    const summary = (key) => {
      const sorted = visits.map((visit) => (visit[key] / 1000)).sort((a, b) => a - b);
      return `median ${sorted[sorted.length >> 1].toFixed(2)} s, worst ${sorted.at(-1).toFixed(2)} s`;
    };
    return `pictures: ${summary("pictures")}; a game that is chosen at once: ${summary("game")}; of ${visits.length}`;
  },

  /** Ten seconds of each game on a phone, with the page and its Worker both four times slower. */
  site: (t) => forEachGame(t, throttledRates),

  /** The CPU time of a frame of each game, with no slowdown. */
  framecost: (t) => forEachGame(t, frameCost),

  /** A Pygame Zero game with 200 moving sprites, slowed in the same way. */
  sprites: async (t) => throttledRates(t, await openBrowser(t), { args: [join(root, "e2e/testdata/sprites.py")] }),
};
