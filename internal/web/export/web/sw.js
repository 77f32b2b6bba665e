// The service worker. It keeps one whole export, and serves it when the host does not.
// Export writes self.site above this line.

/** @type {ServiceWorkerGlobalScope & {site: {version: string, files: string[]}}} */
const worker = /** @type {any} */ (self);
const { version, files } = worker.site;
const { scope } = worker.registration;
// Sites on one origin share their caches.
const cachePrefix = `playfield ${scope} `;
const cacheName = cachePrefix + version;
/** How long the page waits for a host that may have a newer export. */
const HOST_TIMEOUT_MS = 2500;

async function install() {
  const cache = await caches.open(cacheName);
  await Promise.all(files.map(async (name) => {
    // Files in the version's folder never change, so the HTTP cache may supply them.
    const response = await fetch(name, { cache: name.startsWith(version) ? "default" : "no-cache" });
    if (!response.ok || (name === "index.html" && !(await response.clone().text()).includes(version))) {
      throw new Error(`the host lacks this export's ${name}`);
    }
    // Copying drops the mark of a redirect, such as from index.html to its folder. Browsers refuse a redirected response for a page.
    await cache.put(name, new Response(response.body, response));
  }));
  await worker.skipWaiting();
}

async function activate() {
  for (const name of await caches.keys()) {
    if (name.startsWith(cachePrefix) && name !== cacheName) await caches.delete(name);
  }
  await worker.clients.claim();
  for (const client of await worker.clients.matchAll()) client.postMessage({ version });
}

/** Returns the host's page, which is its newest export, or the cached page if the host fails or is slow. @param {Request} request */
async function page(request) {
  const fresh = fetch(request, { cache: "no-cache" });
  const timely = await Promise.race([fresh.catch(() => {}), new Promise((resolve) => setTimeout(resolve, HOST_TIMEOUT_MS))]);
  if (timely?.ok || timely?.type === "opaqueredirect") return fresh;
  return (await caches.match("index.html", { cacheName })) ?? fresh;
}

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(activate()));
worker.addEventListener("fetch", (event) => {
  const { request } = event;
  const address = request.url.split(/[?#]/)[0];
  if (request.method !== "GET" || !address.startsWith(scope)) return;
  const name = address.slice(scope.length) || "index.html";
  if (name === "index.html") event.respondWith(page(request));
  else if (files.includes(name)) event.respondWith(caches.match(name, { cacheName }).then((cached) => cached ?? fetch(request)));
});
