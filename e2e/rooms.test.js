// A match between two browsers, through a room's link.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { currentTick, downloadRecording, launch, namedButton, openPage, panel, phone, roundTrip, waitForTicks } from "./harness.js";
import { relay } from "./relay.js";
import { getReady, hostRoom, waitForTicking } from "./rooms.js";

const [browser, otherBrowser] = await Promise.all([launch(), launch()]);
after(() => Promise.all([browser.close(), otherBrowser.close()]));

/** Lists the actions that a seat pressed, in order. */
const pressesOf = ({ file }, seat) => file.players[seat].inputs
  .flatMap((run) => Array(parseInt(run)).fill(/!(\S+)/.exec(run)?.[1].split("+") ?? []).flat());

function notePresses() {
  const { send } = window.socket;
  window.pressesSent = 0;
  window.socket.send = (text) => {
    window.pressesSent += JSON.parse(text).presses?.length ?? 0;
    send(text);
  };
}

/** Presses each key until the page sends it, since a busy machine can pause the match at any moment. */
async function pressUntilSent(page, keys) {
  for (const [i, key] of keys.entries()) {
    while (await page.evaluate(() => window.pressesSent) === i) {
      await waitForTicking(page);
      await page.keyboard.press(key);
    }
  }
}

test("a guest on a phone plays through late packets and a cut connection, while another page watches", async (t) => {
  const { host, link } = await hostRoom(t, browser);
  assert.ok(await host.getByAltText("The link as a QR code").evaluate((image) => image.decode().then(() => image.naturalWidth > 20)));
  const line = await relay(t, link);
  const guest = await openPage(t, otherBrowser, line.url, phone(390, 844), () => {
    if (!localStorage.length) localStorage.setItem("playfield.v1", JSON.stringify({ "setting/blocks/das": "400" }));
  });
  const name = guest.getByLabel("Your name");
  await name.pressSequentially("<b>A");
  const watcher = await openPage(t, browser, link);
  await guest.getByText("Watching: 1").waitFor();
  await guest.keyboard.type("na"); // the newcomer has not taken the focus
  await watcher.getByText("<b>Ana").waitFor();
  await getReady(host, guest);

  // Packets bunch up, and some take a third of a second.
  let packets = 0;
  line.delay = () => (packets++ % 7 === 0 ? 330 : 5);
  await host.evaluate(notePresses);
  await guest.evaluate(notePresses);
  await watcher.keyboard.press("ArrowLeft");
  await pressUntilSent(host, ["KeyZ"]);
  await pressUntilSent(guest, ["ArrowLeft", "KeyX", "ArrowRight", "ArrowRight", "KeyZ", "ArrowLeft", "KeyX", "KeyX"]);
  line.delay = () => 0;
  await roundTrip(guest);
  await waitForTicks(host, 2);

  line.silence();
  await host.getByText(/Waiting for <b>Ana to come back: \d+ s/).waitFor();
  const stopped = await currentTick(host);
  assert.equal(await namedButton(host, "Resume").count(), 0);
  line.cut();
  line.up = true;
  await namedButton(guest, "Resume").waitFor();
  await guest.waitForSelector(`canvas[data-frame="${stopped}"]`);
  assert.equal(await currentTick(host), stopped);
  await namedButton(guest, "Resume").tap();
  await waitForTicking(guest);

  await host.keyboard.press("Escape");
  await guest.getByText(/1P has paused/).waitFor();
  await namedButton(host, "Give up").click();
  await panel(guest, "You win!").waitFor();
  await panel(watcher, "<b>Ana wins").waitFor();
  const recording = await downloadRecording(guest);
  assert.deepEqual([pressesOf(recording, 0), pressesOf(recording, 1)], [
    ["rotate_ccw"], ["left", "rotate_cw", "right", "right", "rotate_ccw", "left", "rotate_cw", "rotate_cw"],
  ]);
  assert.equal(recording.file.settings.das, "166,400");
  assert.deepEqual((await downloadRecording(watcher)).file, recording.file);

  await namedButton(guest, "Rematch").tap();
  await host.locator(".room-seats .ready", { hasText: "Ana" }).waitFor();
  await namedButton(host, "Rematch").click();
  await watcher.locator("#count-in", { hasText: /\d/ }).waitFor();
});

test("a room outlasts a change of game and the host's tab, and says when it has closed", async (t) => {
  const { host, link } = await hostRoom(t, browser);
  const guest = await openPage(t, otherBrowser, link);
  await namedButton(host, "Change game").click();
  await guest.getByText("The host is choosing a game").waitFor();
  await host.getByText("Waiting in your room: 1").waitFor();
  await host.locator(".start .primary").click();
  await getReady(host, guest);

  const secondTab = await host.context().newPage();
  await host.close();
  await guest.getByText(/Waiting for 1P to come back/).waitFor();
  await secondTab.goto(link);
  await namedButton(secondTab, "Give up").click();
  await panel(guest, "You win!").waitFor();
  await namedButton(secondTab, "Room").click();
  await namedButton(secondTab, "Close room").click();
  await guest.getByText("This room has closed").waitFor();
  await guest.reload();
  await guest.getByText("This room has closed").waitFor();
  await namedButton(guest, "Leave").click();
  await guest.locator(".start .primary").waitFor();
});
