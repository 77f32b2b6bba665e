// The benchmarks that need a real server and browser. scripts/bench runs them.

import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { editorBenchmarks } from "./editorbench.js";
import { startGame, DESKTOP, launch, playfield, root, sampler, scratch, serve } from "./harness.js";
import { cpuSeconds, peakMemory } from "./processes.js";
import { roomBenchmarks } from "./roombench.js";
import { siteBenchmarks } from "./sitebench.js";

/** From a key going down to the end of the paint of the frame that has its sound. */
async function latency(t, args, keys, sound, pause) {
  const browser = await launch({ full: true });
  const page = await startGame(t, browser, DESKTOP, ...args);
  t.after(() => browser.close());
  await page.evaluate((sound) => {
    window.delays = [];
    let pressed = 0;
    let answer = Infinity;
    addEventListener("keydown", (event) => {
      pressed = event.timeStamp;
    });
    window.socket.addEventListener("message", () => {
      if (window.soundsPlayed.splice(0).includes(sound)) answer = window.latest.frame.frame.frame;
    });
    const canvas = document.querySelector("canvas");
    new MutationObserver(() => {
      if (Number(canvas.dataset.frame) < answer) return;
      window.delays.push(performance.now() - pressed);
      answer = Infinity;
    }).observe(canvas, { attributeFilter: ["data-frame"] });
  }, sound);
  for (const until = Date.now() + 20_000; Date.now() < until; keys.reverse()) {
    await sleep(pause + Math.random() * 17);
    await page.keyboard.press(keys[0]);
  }
  const delays = (await page.evaluate(() => window.delays)).sort((a, b) => a - b);
  const at = (quantile) => delays[Math.floor((delays.length - 1) * quantile)].toFixed(1);
  const inTime = delays.filter((delay) => delay <= 2000 / 60).length;
  return `median ${at(0.5)} ms, 95% ${at(0.95)} ms, worst ${at(1)} ms; ${inTime} of ${delays.length} within two frames`;
}

function summarize(delays) {
  const sorted = delays.toSorted((a, b) => a - b);
  return `median ${sorted[sorted.length >> 1].toFixed(0)} ms, worst ${sorted.at(-1).toFixed(0)} ms, of ${sorted.length}`;
}

async function openStudio(t, file) {
  const browser = await launch({ full: true });
  const { url, pid } = await serve(t, ["play", file]);
  t.after(() => browser.close());
  const page = await browser.newPage(DESKTOP);
  await page.goto(url);
  await page.waitForSelector(".tree > div");
  return { page, pid };
}

/** From the write of a file to the paint of its change, after a minute of the starter game. */
async function saveLatency(t, onSave) {
  const file = join(scratch, `${onSave}.star`);
  const text = readFileSync(join(root, "internal/scaffold/starters/game.star"), "utf8");
  writeFileSync(file, text);
  const { page } = await openStudio(t, file);
  await page.getByLabel("When the code changes").selectOption(onSave);
  await sleep(60_000);
  const delays = [];
  for (let red = 100; red < 120; red++) {
    await sleep(200 + Math.random() * 40);
    const painted = page.evaluate((red) => new Promise((resolve) => {
      const context = document.querySelector("canvas").getContext("2d");
      const poll = () => (context.getImageData(2, 2, 1, 1).data[0] === red ? resolve(Date.now()) : requestAnimationFrame(poll));
      poll();
    }), red);
    await sleep(20);
    const began = Date.now();
    writeFileSync(file, `${text}    rect(0, 0, 9, 9, (${red}, 0, 0))\n`);
    delays.push((await painted) - began);
  }
  return summarize(delays);
}

const benchmarks = {
  ...siteBenchmarks,
  ...editorBenchmarks,
  ...roomBenchmarks,

  keep: (t) => saveLatency(t, "keep"),
  replay: (t) => saveLatency(t, "replay"),

  /** Ten minutes of 500 colliding balls in the studio, and then 200 moves of its slider. */
  async studio(t) {
    const TICKS = 36_000;
    const { page, pid } = await openStudio(t, join(root, "examples/swarm.star"));
    const { seconds, painted } = await page.evaluate((ticks) => new Promise((resolve) => {
      const canvas = document.querySelector("canvas");
      const [began, first, seen] = [performance.now(), Number(canvas.dataset.frame), new Set()];
      new MutationObserver(() => {
        seen.add(canvas.dataset.frame);
        if (canvas.dataset.frame - first >= ticks) resolve({ seconds: (performance.now() - began) / 1000, painted: seen.size });
      }).observe(canvas, { attributeFilter: ["data-frame"] });
    }), TICKS);
    await page.keyboard.press("KeyP");
    await sleep(500);
    const delays = await page.evaluate(async (ticks) => {
      const [canvas, slider, status] = ["canvas", "[aria-label=Seek]", ".status b"].map((selector) => () => document.querySelector(selector));
      const delays = [];
      while (delays.length < 200) {
        const [tick, began] = [String(1 + Math.floor(Math.random() * ticks)), performance.now()];
        slider().value = tick;
        slider().dispatchEvent(new Event("input"));
        while (canvas().dataset.frame !== tick || status().textContent !== `Tick ${tick}`) await new Promise((resolve) => setTimeout(resolve));
        delays.push(performance.now() - began);
      }
      return delays;
    }, TICKS);
    return `${(TICKS / seconds).toFixed(1)} ticks and ${(painted / seconds).toFixed(1)} frames a second; scrubbing: ${summarize(delays)}; ${peakMemory(pid).toFixed(0)} MB at most`;
  },

  tap: (t) => latency(t, ["blocks", "--set", "mode=classic"], ["ArrowLeft", "ArrowRight"], "move", 60),
  hold: (t) => latency(t, ["shooter", "--seed", "1"], ["Space"], "fire", 180),

  /** How many of a viewer's frames reach the canvas, with 2,000 moving objects at 60 a second. */
  async objects(t) {
    const folder = join(scratch, "crowd");
    mkdirSync(folder);
    playfield("render", sampler, "-o", join(folder, "sprite.png"));
    const assets = [{ type: "image", image_id: "sprite", file_path: "sprite.png" }];
    writeFileSync(join(folder, "init.json"), JSON.stringify({ scene: { width: 1280, height: 720, color: "#102030" }, assets }));
    const object = (i, frame) => {
      const at = { x: (i * 37 + frame * (1 + (i % 3))) % 1260, y: (i * 91 + frame) % 700, color: `#${(0x406080 + i * 3001).toString(16)}` };
      if (i % 20 === 0) return { type: "text", content: `n ${i}`, "font-style": "14px Arial", ...at };
      if (i % 20 < 3) return { type: "line", x1: at.x, y1: at.y, x2: at.x + 20, y2: at.y + 9, width: 2, color: at.color };
      return { type: i % 2 ? "rect" : "image", image_id: "sprite", width: 16, height: 16, angle: i % 20 === 4 ? frame / 20 : 0, ...at };
    };
    const frames = Array.from({ length: 780 }, (_, frame) => JSON.stringify({ frame, object_list: Array.from({ length: 2000 }, (_, i) => object(i, frame)) }));
    writeFileSync(join(folder, "frames.jsonl"), frames.join("\n"));

    const browser = await launch({ full: true });
    const { url } = await serve(t, ["view", folder, "--fps", "60"]);
    t.after(() => browser.close());
    const page = await browser.newPage(DESKTOP); // not openPage, whose message spy would parse each frame again
    await page.goto(url);
    await sleep(2000);
    const painted = await page.evaluate(() => new Promise((resolve) => {
      const seen = new Set();
      const canvas = document.querySelector("canvas");
      new MutationObserver(() => seen.add(canvas.dataset.frame)).observe(canvas, { attributeFilter: ["data-frame"] });
      setTimeout(() => resolve(seen.size), 10_000);
    }));
    return `${(painted / 10).toFixed(1)} different frames a second`;
  },

  /** 100 pages that take every frame and press four keys a second. Linux only. */
  async server(t) {
    const SECONDS = 20;
    const { url, pid } = await serve(t, ["play", "blocks"]);
    const pages = Array.from({ length: 100 }, (_, id) => {
      const socket = new WebSocket(`${url.replace("http", "ws")}session?id=${String(id).padStart(16, "0")}`);
      const send = (request) => socket.send(JSON.stringify(request));
      const page = { frames: 0, tick: 0 };
      socket.onopen = () => ["hello", "start"].forEach((type) => send({ type }));
      socket.onmessage = ({ data }) => {
        const tick = typeof data === "string" && /^\{"type":"frame","frame":\{"frame":(\d+)/.exec(data)?.[1];
        if (!tick) return;
        page.tick = Number(tick);
        page.frames++;
        if (page.frames % 3 === 0) send({ type: "ack", count: 3 });
        if (page.frames % 15 === 0) send({ type: "input", presses: [page.frames % 300 ? [0, 1, 4][Math.floor(Math.random() * 3)] : 3] });
      };
      return page;
    });
    const sample = () => {
      const total = (key) => pages.reduce((sum, page) => sum + page[key], 0) / pages.length;
      return { time: performance.now() / 1000, cpu: cpuSeconds(pid), ticks: total("tick"), frames: total("frames") };
    };
    await sleep(4000);
    const before = sample();
    await sleep(SECONDS * 1000);
    const after = sample();
    const rate = (key) => (after[key] - before[key]) / (after.time - before.time);
    return `${rate("ticks").toFixed(1)} ticks and ${rate("frames").toFixed(1)} frames a second each, ${rate("cpu").toFixed(2)} cores, ${peakMemory(pid).toFixed(0)} MB at most`;
  },
};

for (const name of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(benchmarks)) {
  const cleanUps = [];
  console.log(`${name}: ${await benchmarks[name]({ after: (cleanUp) => cleanUps.push(cleanUp) })}`);
  for (const cleanUp of cleanUps) await cleanUp();
}
