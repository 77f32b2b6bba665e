// Registers the service worker that caches an exported site, and offers to reload when a newer export is published.

import { byId, el } from "./dom.js";
import { t } from "./language.js";

/** Each export puts its scripts in a folder named after its version. */
const version = new URL(import.meta.url).pathname.split("/").at(-2);

const UPDATE_CHECK_INTERVAL_MS = 10 * 60_000;

export async function registerServiceWorker() {
  try {
    const { serviceWorker } = navigator;
    serviceWorker.onmessage = ({ data }) => {
      if (data.version !== version) offerUpdate();
    };
    const registration = await serviceWorker.register("sw.js", { updateViaCache: "none" });
    const checkForUpdate = () => {
      if (!document.hidden) registration.update().catch(() => {}); // it fails offline
    };
    document.addEventListener("visibilitychange", checkForUpdate);
    addEventListener("online", checkForUpdate);
    setInterval(checkForUpdate, UPDATE_CHECK_INTERVAL_MS);
  } catch {
    // Service workers are unavailable over plain HTTP and in some iframes. The site then works only online.
  }
}

function offerUpdate() {
  document.getElementById("update")?.remove();
  const offer = el("p", { id: "update", className: "info" }, `${t("A new version is ready.")} `,
    el("button", { onclick: () => location.reload() }, t("Update")));
  byId("notices").append(offer);
}
