// Keeps the whole site for use offline. The build puts VERSION and FILES, with their hashes, above.

const BASE = new URL(".", location).pathname;
const CACHE = `${BASE} ${VERSION}`;

// A version is taken whole or not at all: a file that is missing, or is another's, fails its hash.
async function install() {
  const cache = await caches.open(CACHE);
  const waiting = Object.entries(FILES);
  async function take() {
    for (let file; (file = waiting.pop()); ) {
      const [url, integrity] = [BASE + file[0], file[1]];
      if (await cache.match(url)) continue;
      const mode = url.includes(VERSION) ? "force-cache" : "no-cache";
      const response = await fetch(url, { integrity, cache: mode }).catch(() =>
        fetch(url, { integrity, cache: "reload" }),
      );
      // A response that was redirected could not answer a navigation.
      await cache.put(url, new Response(response.body, { headers: typeOf(response) }));
    }
  }
  await Promise.all([take(), take(), take()]);
  await skipWaiting();
}

const typeOf = ({ headers }) => ({ "Content-Type": headers.get("Content-Type") ?? "" });

// An older version stays for as long as an open page holds its lock. A newer one may be arriving.
async function tidy() {
  const used = (await navigator.locks.query()).held.map(({ name }) => name);
  const own = (await caches.keys()).filter((name) => name.startsWith(`${BASE} `));
  for (const name of own.slice(0, own.indexOf(CACHE))) {
    if (!used.includes(name)) await caches.delete(name);
  }
}

async function answer(request, name) {
  const cacheName = name.startsWith("app/") ? `${BASE} ${name.split("/")[1]}` : CACHE;
  return (await caches.match(BASE + name, { cacheName })) ?? fetch(request);
}

addEventListener("install", (event) => event.waitUntil(install()));
addEventListener("activate", (event) => event.waitUntil(clients.claim().then(tidy)));
addEventListener("fetch", (event) => {
  const { request } = event;
  const url = new URL(request.url);
  if (request.method !== "GET" || url.origin !== location.origin) return;
  if (!url.pathname.startsWith(BASE)) return;
  const name = url.pathname.slice(BASE.length).replace(/(^|\/)$/, "$1index.html");
  if (`${name}/index.html` in FILES) {
    url.pathname += "/";
    return event.respondWith(Response.redirect(url));
  }
  // Whatever else lies below, such as another site, is not ours.
  if (name in FILES || name.startsWith("app/")) event.respondWith(answer(request, name));
  if (name in FILES && request.mode === "navigate") event.waitUntil(tidy());
});
