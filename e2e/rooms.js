// Opening a room, for its tests and benchmarks.

import { DESKTOP, namedButton, openPage, serve } from "./harness.js";

/** Hosts a room of Blocks' versus with the second seat for a guest, and returns the host's page and the room's link. */
export async function hostRoom(t, browser, device = DESKTOP) {
  const host = await openPage(t, browser, (await serve(t, ["play", "blocks", "--set", "mode=versus", "--lan"])).url, device);
  await host.getByLabel("Player 2").selectOption("guest");
  await host.locator(".start .primary").click();
  return { host, link: await host.getByLabel("The room's link").inputValue() };
}

/** Waits until the page's match is past its count-in. */
export const waitForTicking = (page) => page.waitForFunction(() => {
  const { screen, paused, countIn, ending } = window.latest.state;
  return screen === "play" && !paused && !countIn && !ending;
});

export async function getReady(...pages) {
  for (const page of pages) await namedButton(page, "I'm ready").click();
  for (const page of pages) await waitForTicking(page);
}
