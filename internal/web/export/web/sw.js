// The service worker. It caches one complete export, so that the site works offline.
// The exporter writes self.site above this line.

/** @type {ServiceWorkerGlobalScope & {site: {version: string, files: string[]}}} */
const worker = /** @type {any} */ (self);
const { version, files } = worker.site;
const { scope } = worker.registration;
// Sites on one origin share their caches.
const cachePrefix = `playfield ${scope} `;
const cacheName = cachePrefix + version;
/** How long the page waits for the web server, which may have a newer export, before it uses the cache. */
const NETWORK_TIMEOUT_MS = 2500;

async function install() {
  const cache = await caches.open(cacheName);
  await Promise.all(files.map(async (name) => {
    // Files in the version's folder never change, so the HTTP cache may supply them.
    const response = await fetch(name, { cache: name.startsWith(version) ? "default" : "no-cache" });
    if (!response.ok || (name === "index.html" && !(await response.clone().text()).includes(version))) {
      throw new Error(`the host lacks this export's ${name}`);
    }
    // A server may redirect index.html to its folder, and browsers refuse a redirected response for a page. Copying clears that flag.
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

/** Returns index.html from the network, or from the cache if the network fails or is slow. @param {Request} request */
async function fetchPage(request) {
  const fromNetwork = fetch(request, { cache: "no-cache" });
  const response = await Promise.race([fromNetwork.catch(() => {}), new Promise((resolve) => setTimeout(resolve, NETWORK_TIMEOUT_MS))]);
  if (response?.ok || response?.type === "opaqueredirect") return fromNetwork;
  return (await caches.match("index.html", { cacheName })) ?? fromNetwork;
}

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(activate()));
worker.addEventListener("fetch", (event) => {
  const { request } = event;
  const address = request.url.split(/[?#]/)[0];
  if (request.method !== "GET" || !address.startsWith(scope)) return;
  const name = address.slice(scope.length) || "index.html";
  if (name === "index.html") event.respondWith(fetchPage(request));
  else if (files.includes(name)) event.respondWith(caches.match(name, { cacheName }).then((cached) => cached ?? fetch(request)));
});
