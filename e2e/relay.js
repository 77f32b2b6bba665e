// A network that a test can break: a TCP proxy on loopback.
/* eslint-disable no-restricted-imports, no-restricted-syntax -- a slow network is made of sleeps */

import { once } from "node:events";
import { connect, createServer } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";

/**
 * Relays to a server, and returns the line, whose `url` stands for the given one. `cut` closes
 * its connections, and `silence` stops forwarding without closing them. Either refuses new ones
 * until `up` is set. `delay` gives each packet's milliseconds on the way; packets keep their order.
 */
export async function relay(t, url) {
  const sockets = new Set();
  const line = { up: true, delay: () => 0 };
  const server = createServer((client) => {
    if (!line.up) {
      client.destroy();
      return;
    }
    const upstream = connect(Number(new URL(url).port), "127.0.0.1");
    for (const [from, to] of [[client, upstream], [upstream, client]]) {
      let queue = Promise.resolve();
      const inOrder = (act) => {
        const delay = line.delay();
        queue = Promise.all([queue, delay && sleep(delay)]).then(act);
      };
      from.on("error", () => {}).setNoDelay();
      from.on("data", (data) => inOrder(() => to.write(data))).on("end", () => inOrder(() => to.end()));
      sockets.add(from);
    }
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  const each = (act) => () => {
    line.up = false;
    sockets.forEach(act);
  };
  const relayed = Object.assign(new URL(url), { port: server.address().port }).href;
  Object.assign(line, { url: relayed, cut: each((s) => s.destroy()), silence: each((s) => s.removeAllListeners("data").removeAllListeners("end")) });
  t.after(() => {
    line.cut();
    server.close();
  });
  return line;
}
