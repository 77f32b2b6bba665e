// What the class's pages do beyond their forms. They work without it.

/** @param {string} id */
const byId = (id) => document.getElementById(id);

document.cookie = `playfield-zone=${Intl.DateTimeFormat().resolvedOptions().timeZone}; path=/; max-age=31536000; samesite=lax`;

// A link's code is in its fragment, which no server logs. It is never sent unasked, or a link could sign its reader in as someone else.
function takeCodeFromLink() {
  const field = byId("code");
  if (!(field instanceof HTMLInputElement) || location.hash.length < 2) return;
  field.value = location.hash.slice(1);
  history.replaceState(null, "", location.pathname);
}
takeCodeFromLink();
addEventListener("hashchange", takeCodeFromLink);

for (const [id, action] of Object.entries({ back: () => history.back(), print: () => print() })) {
  byId(id)?.removeAttribute("hidden");
  byId(id)?.addEventListener("click", action);
}

// A server that refuses a large file halfway may be seen only as a broken connection.
addEventListener("change", ({ target }) => {
  if (!(target instanceof HTMLInputElement) || !target.dataset.limit) return;
  target.setCustomValidity((target.files?.[0]?.size ?? 0) > Number(target.dataset.limit) ? target.dataset.tooLarge ?? "" : "");
});

/** Each live region as the server last sent it. */
const lastSent = new Map([...document.querySelectorAll("[data-live]")].map((region) => [region.id, region.cloneNode(true)]));

/** Replaces a region's content, and keeps its focus and what the user has opened or scrolled. @type {(region: Element, fresh: Element) => void} */
function update(region, fresh) {
  const selection = getSelection();
  const isSelected = selection && !selection.isCollapsed && region.contains(selection.anchorNode);
  if (isSelected || fresh.isEqualNode(lastSent.get(region.id) ?? null)) return;
  lastSent.set(region.id, fresh.cloneNode(true));
  const focused = region.contains(document.activeElement) && document.activeElement?.id;
  const before = [...region.querySelectorAll("[id]")].map((element) => ({ element, left: element.scrollLeft }));
  region.replaceChildren(...fresh.childNodes);
  for (const { element, left } of before) {
    const successor = byId(element.id);
    if (element instanceof HTMLDetailsElement) successor?.toggleAttribute("open", element.open);
    if (left) successor?.scrollTo(left, 0);
  }
  if (focused) byId(focused)?.focus({ preventScroll: true });
}

/** Returns after how many milliseconds to come back. */
async function refresh() {
  const response = await fetch(location.pathname, { signal: AbortSignal.timeout?.(20_000) });
  if (response.redirected || response.status === 404) location.reload(); // the session has ended, or the page has gone
  if (!response.ok) throw new Error(response.statusText);
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  for (const region of document.querySelectorAll("[data-live]")) {
    const fresh = page.getElementById(region.id);
    if (fresh) update(region, fresh);
  }
  return Number(page.body.dataset.refresh);
}

for (let delay = Number(document.body.dataset.refresh); delay > 0;) {
  await new Promise((resolve) => setTimeout(resolve, delay));
  if (document.hidden) await new Promise((resolve) => document.addEventListener("visibilitychange", resolve, { once: true }));
  const next = await refresh().catch(() => null);
  byId("offline")?.toggleAttribute("hidden", next !== null);
  delay = next ?? 3000;
}

export {};
