// Keeps the rules for when the network fails. Tables are never kept, and no copy is used while online.

const EDITION = "{{ edition }}";
const KEPT = {{ kept|safe }};

addEventListener("install", (event) => {
  // Without cookies, so that a copy holds nothing of its reader's.
  const requests = KEPT.map((url) => new Request(url, { credentials: url.startsWith("/static/") ? "same-origin" : "omit" }));
  event.waitUntil(caches.open(EDITION).then((cache) => cache.addAll(requests)).then(() => skipWaiting()));
});

addEventListener("activate", (event) => {
  const older = caches.keys().then((names) => names.filter((name) => name !== EDITION));
  event.waitUntil(older.then((names) => Promise.all([clients.claim(), ...names.map((name) => caches.delete(name))])));
});

addEventListener("fetch", (event) => {
  const { pathname } = new URL(event.request.url);
  const copy = KEPT.includes(pathname) ? pathname : event.request.mode === "navigate" && "/offline/";
  if (!copy || event.request.method !== "GET") return;
  event.respondWith(fetch(event.request).catch(() => caches.match(copy, { ignoreVary: true })));
});
