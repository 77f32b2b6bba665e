// The benchmarks of rooms.

import { setTimeout as sleep } from "node:timers/promises";
import { launch, openPage, serve } from "./harness.js";
import { cpuSeconds, peakMemory } from "./processes.js";
import { relay } from "./relay.js";
import { getReady, hostRoom } from "./rooms.js";

const THREE_FRAMES_MS = 3000 / 60;

/** Notes when each frame is painted, by the machine's clock, and the frames in which a piece moves. */
const notePaints = (page) => page.evaluate(() => {
  Object.assign(window, { paints: [], presses: [], moves: [] });
  addEventListener("keydown", (event) => window.presses.push(performance.timeOrigin + event.timeStamp));
  window.socket.addEventListener("message", () => {
    if (window.soundsPlayed.splice(0).includes("move")) window.moves.push(window.latest.frame.frame.frame);
  });
  const canvas = document.querySelector("canvas");
  const note = () => window.paints.push([Number(canvas.dataset.frame), performance.timeOrigin + performance.now()]);
  new MutationObserver(note).observe(canvas, { attributeFilter: ["data-frame"] });
});

/** From a guest's key going down to the paint of its move, on the guest's screen and on the host's. */
async function guestLatency(t, roundTripMS) {
  const browsers = [await launch({ full: true }), await launch({ full: true })];
  const { host, link } = await hostRoom(t, browsers[0]);
  const line = roundTripMS ? Object.assign(await relay(t, link), { delay: () => roundTripMS / 2 }) : { url: link };
  const guest = await openPage(t, browsers[1], line.url);
  t.after(() => Promise.all(browsers.map((browser) => browser.close())));
  await getReady(host, guest);
  await Promise.all([host, guest].map(notePaints));
  const keys = ["ArrowLeft", "ArrowRight"];
  for (const until = Date.now() + 15_000; Date.now() < until; keys.reverse()) { // before the first piece locks
    await guest.keyboard.press(keys[0]);
    await sleep(80 + Math.random() * 17);
  }
  await sleep(500);
  const { presses, moves } = await guest.evaluate(() => ({ presses: window.presses, moves: window.moves }));
  if (presses.length !== moves.length) return `${presses.length} presses made ${moves.length} moves, so they cannot be paired`;
  const lines = [];
  for (const [name, page] of Object.entries({ guest, host })) {
    const paints = await page.evaluate(() => window.paints);
    const delays = moves.map((move, i) => paints.find(([frame]) => frame >= move)[1] - presses[i]).sort((a, b) => a - b);
    const at = (quantile) => delays[Math.floor((delays.length - 1) * quantile)].toFixed(0);
    const inTime = delays.filter((delay) => delay <= THREE_FRAMES_MS).length;
    const rate = (1000 * paints.length) / (paints.at(-1)[1] - paints[0][1]);
    lines.push(`${name}: median ${at(0.5)} ms, worst ${at(1)} ms, ${inTime} of ${delays.length} within three frames, ${rate.toFixed(0)} frames a second`);
  }
  return lines.join("; ");
}

/** A page with no browser, which takes every frame, plays if it has a seat, and always wants a rematch. */
function fakePage(url, query, ...requests) {
  const socket = new WebSocket(`${url.replace("http", "ws")}session?${new URLSearchParams({ id: crypto.randomUUID(), ...query })}`);
  const send = (request) => socket.send(JSON.stringify(request));
  const page = { frames: 0 };
  socket.onopen = () => [{ type: "hello" }, ...requests].forEach(send);
  page.room = new Promise((resolve) => {
    socket.onmessage = ({ data }) => {
      if (typeof data !== "string") return;
      if (data.startsWith('{"type":"frame"')) {
        page.frames++;
        if (page.frames % 3 === 0) send({ type: "ack", count: 3 });
        if (page.frames % 15 === 0) send({ type: "input", presses: [page.frames % 300 ? [0, 1, 4][Math.floor(Math.random() * 3)] : 3] });
        return;
      }
      const { room, screen, ending } = JSON.parse(data);
      if (room?.invitation) resolve(new URL(room.invitation.link).searchParams.get("room"));
      if ((screen === "lobby" || ending) && room.seats.some(({ own, ready }) => own && !ready)) send({ type: "setReady", ready: true });
    };
  });
  return page;
}

/** Rooms of Blocks' versus on one server, each with two players who press four keys a second. */
async function serverLoad(t, rooms, watchers) {
  const { url, pid } = await serve(t, ["play", "blocks", "--lan"]);
  const pages = [];
  for (let i = 0; i < rooms; i++) {
    const host = fakePage(url, {}, { type: "start", settings: { mode: "versus" }, seats: [{}, { guest: true }] });
    const room = await host.room;
    pages.push(host, ...Array.from({ length: 1 + watchers }, () => fakePage(url, { room })));
  }
  const sample = () => ({ time: performance.now() / 1000, cpu: cpuSeconds(pid), frames: pages.map(({ frames }) => frames) });
  await sleep(4000);
  const before = sample();
  await sleep(20_000);
  const after = sample();
  const seconds = after.time - before.time;
  const slowest = Math.min(...after.frames.map((frames, i) => frames - before.frames[i])) / seconds;
  return `${slowest.toFixed(1)} frames a second at the slowest of ${pages.length} pages, ${((after.cpu - before.cpu) / seconds).toFixed(2)} cores, ${peakMemory(pid).toFixed(0)} MB at most`;
}

export const roomBenchmarks = {
  guest: (t) => guestLatency(t, 0),
  guest30: (t) => guestLatency(t, 30),
  guest100: (t) => guestLatency(t, 100),
  rooms: (t) => serverLoad(t, 20, 1),
  watchers: (t) => serverLoad(t, 1, 40),
};
