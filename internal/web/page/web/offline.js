// Keeps a static site for use offline, and offers a newer export to a page that stays open.

import { byId, el } from "./dom.js";
import { t } from "./language.js";

/** The folder that this export lies in. */
const version = new URL(import.meta.url).pathname.split("/").at(-2);

const LOOK_EVERY_MS = 10 * 60_000;

export async function keepOffline() {
  try {
    const { serviceWorker } = navigator;
    serviceWorker.onmessage = ({ data }) => data.version !== version && offerUpdate();
    const registration = await serviceWorker.register("sw.js", { updateViaCache: "none" });
    const look = () => document.hidden || registration.update().catch(() => {}); // it fails offline
    document.addEventListener("visibilitychange", look);
    addEventListener("online", look);
    setInterval(look, LOOK_EVERY_MS);
  } catch {
    // Plain HTTP and some frames have no service workers. The site then needs its host.
  }
}

function offerUpdate() {
  document.getElementById("update")?.remove();
  const offer = el("p", { id: "update", className: "good" }, `${t("A new version is ready.")} `,
    el("button", { onclick: () => location.reload() }, t("Update")));
  byId("notices").append(offer);
}
