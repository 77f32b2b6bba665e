// Runs the real program, and drives its page in Chromium.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

export const root = fileURLToPath(new URL("..", import.meta.url));
export const sampler = join(root, "internal/mlgame/stream/testdata/sampler");
export const scratch = mkdtempSync(join(tmpdir(), "playfield-"));
process.on("exit", () => rmSync(scratch, { recursive: true, force: true }));

export function build(pkg) {
  const program = join(scratch, `${pkg.split("/").pop()}${process.platform === "win32" ? ".exe" : ""}`);
  execFileSync("go", ["build", "-o", program, pkg], { cwd: root, stdio: "inherit" });
  return program;
}

export const program = process.env.PLAYFIELD_BIN ?? build("./cmd/playfield");
export const playfield = (...args) => execFileSync(program, args, { encoding: "utf8", stdio: "pipe" });

export const DESKTOP = { viewport: { width: 1280, height: 764 } };
export const phone = (width, height) => ({ viewport: { width, height }, hasTouch: true, isMobile: true, deviceScaleFactor: 2 });

/** Prefers the headless shell, which opens a page in a third of the time, unless the `full` browser is needed. */
export function launch({ full = false } = {}) {
  const names = [...(full ? [] : ["chromium-headless-shell"]), "chromium", "chromium-browser", "google-chrome"];
  const onPath = names.flatMap((name) => process.env.PATH.split(delimiter).map((folder) => join(folder, name)));
  const executablePath = process.env.CHROMIUM ?? onPath.find(existsSync);
  assert.ok(executablePath, "Chromium is not on PATH; install it, or name it in CHROMIUM");
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}

/** Starts a server, which stops with the test. `lines` yields the rest of its standard output. */
export async function serve(t, args, { addr = "127.0.0.1:0", binary = program } = {}) {
  const child = spawn(binary, [...args, "--no-open", "--addr", addr], { stdio: ["ignore", "pipe", "pipe"] });
  const closed = once(child, "close");
  let log = "";
  child.stderr.on("data", (data) => {
    log += data;
  });
  const stop = () => {
    child.kill();
    return closed;
  };
  t.after(stop);
  const lines = createInterface(child.stdout)[Symbol.asyncIterator]();
  const { value: url } = await lines.next();
  assert.ok(url, `the server did not start: ${log}`);
  return { url, stop, lines, pid: child.pid, log: () => log };
}

/**
 * Opens a page. Any script error, dialog or blocked resource fails the test.
 * `window.latest` keeps the host's latest message of each type.
 */
export async function openPage(t, browser, url, device = DESKTOP, init = null) {
  const context = await browser.newContext(device);
  const page = await context.newPage();
  const errors = [];
  page.setDefaultTimeout(15_000);
  page.on("pageerror", (error) => errors.push(error.stack));
  page.on("dialog", (dialog) => errors.push(`dialog: ${dialog.message()}`));
  // Connection errors are expected, since each test stops its server before it closes the page.
  page.on("console", (line) => {
    if (line.type() === "error" && !/WebSocket|net::ERR_(CONNECTION|EMPTY)/.test(line.text())) errors.push(line.text());
  });
  t.after(async () => {
    await context.close();
    assert.deepEqual(errors, []);
  });
  await page.addInitScript(() => {
    window.latest = {};
    // A count-in would cost each start a second and a half. A test that wants one sets `window.countsIn`.
    const withoutCountIn = (text) => (window.countsIn ? text : text.replace('"setCountIn","on":true', '"setCountIn","on":false'));
    window.soundsPlayed = [];
    const withMessageSpy = (Base) => class extends Base {
      constructor(url) {
        super(url);
        window.socket = this;
        const method = this.send ? "send" : "postMessage";
        const send = this[method].bind(this);
        this.send = this[method] = (data, ...rest) => send(typeof data === "string" ? withoutCountIn(data) : data, ...rest);
        this.addEventListener("message", (event) => {
          if (typeof event.data !== "string") return;
          const message = JSON.parse(event.data);
          if (message.type === "failure" && event.data.includes("round-trip")) {
            event.stopImmediatePropagation(); // hide the reply from the page, which did not send the request
            window.roundTripDone = true;
            return;
          }
          window.latest[message.type] = message;
          window.soundsPlayed.push(...(message.frame?.sounds ?? []).map((sound) => sound.sound_id));
        });
      }
    };
    window.WebSocket = withMessageSpy(WebSocket);
    window.Worker = withMessageSpy(Worker);
  });
  if (init) await page.addInitScript(init);
  await page.goto(url);
  await page.waitForSelector("body[data-screen]", { state: "attached" });
  return page;
}

export const namedButton = (page, name) => page.getByRole("button", { name, exact: true });
export const panel = (page, name) => page.getByRole("dialog", { name });
export const currentTick = (page) => page.evaluate(() => window.latest.frame.frame.frame);
export const waitForPlay = (page) => page.waitForFunction(() => window.latest.state.screen === "play" && !window.latest.state.paused);

/** Waits until the game has run some more ticks, or ended. */
export async function waitForTicks(page, count) {
  const until = (await currentTick(page)) + count;
  await page.waitForFunction((until) => window.latest.frame.frame.frame >= until || window.latest.state.ending, until);
}

/** Waits until the host has answered all that the page has sent. It answers in order, and refuses an unknown request. */
export const roundTrip = (page) => page.evaluate(() => {
  window.roundTripDone = false;
  window.socket.send('{"type":"round-trip"}');
}).then(() => page.waitForFunction(() => window.roundTripDone));

/** Waits until the page has been laid out and painted. */
export const waitForPaint = (page) => page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))));

/** The objects with a name in the latest frame. */
export function objects(page, name) {
  return page.evaluate((name) => window.latest.frame.frame.object_list.filter((object) => object.name === name), name);
}

/** Downloads the match so far, and verifies it with "playfield replay". */
export async function downloadRecording(page, click = () => page.evaluate(() => window.socket.send('{"type":"save"}'))) {
  const [download] = await Promise.all([page.waitForEvent("download"), click()]);
  const path = await download.path();
  const result = JSON.parse(playfield("replay", path, "--json"));
  return { path, result, file: JSON.parse(readFileSync(path, "utf8")), observation: result.players[0].observation };
}

/** Returns a function that holds real touches on the given actions' buttons, and releases the others. */
export async function touchDriver(page) {
  const cdp = await page.context().newCDPSession(page);
  let down = new Map();
  return async (...actions) => {
    const now = new Map();
    for (const action of actions) {
      const box = await page.locator(`[data-action=${action}]`).boundingBox();
      const id = await page.locator("[data-action]").evaluateAll((all, action) => all.findIndex((b) => b.dataset.action === action), action);
      now.set(action, { id, x: box.x + box.width / 2, y: box.y + box.height / 2 });
    }
    const lifted = [...down].filter(([action]) => !now.has(action)).map(([, point]) => point);
    if (lifted.length) await cdp.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: lifted });
    if (actions.some((action) => !down.has(action))) await cdp.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [...now.values()] });
    down = now;
  };
}

/** Serves "playfield play ARGS...", opens it and presses Play. */
export async function startGame(t, browser, device, ...args) {
  const page = await openPage(t, browser, (await serve(t, ["play", ...args])).url, device);
  await namedButton(page, "Play")[device.hasTouch ? "tap" : "click"]();
  await waitForPlay(page);
  return page;
}
