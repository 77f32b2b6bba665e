// A generic static file server, for testing exported sites.

import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";

const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };

/**
 * Serves a folder under a sub-path until the test ends. Like some real hosts, it has no content
 * type for WebAssembly, lets browsers cache for an hour, and redirects index.html to its folder.
 */
export async function serveStatic(t, folder) {
  const base = "/some/sub path/";
  const server = createServer(async (request, response) => {
    const path = decodeURIComponent(new URL(request.url, "http://host").pathname);
    const name = path.startsWith(base) ? path.slice(base.length) || "index.html" : "outside";
    if (path.endsWith("index.html")) {
      response.writeHead(301, { Location: "./" }).end();
      return;
    }
    const data = await readFile(join(folder, name)).catch(() => null);
    response.writeHead(data ? 200 : 404, { "Content-Type": TYPES[extname(name)] ?? "application/octet-stream", "Cache-Control": "max-age=3600" });
    response.end(data);
  });
  server.listen(0, "127.0.0.1");
  await once(server, "listening");
  const stop = () => {
    server.close();
    server.closeAllConnections();
  };
  t.after(stop);
  return { url: `http://127.0.0.1:${server.address().port}${encodeURI(base)}`, stop };
}
