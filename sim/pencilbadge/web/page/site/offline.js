// The service worker: keeps one whole release, so that the page opens without a network.

const PREFIX = `pencilbadge ${registration.scope} `; // an origin may have several sites
const CACHE = `${PREFIX}%RELEASE%`;
const FILES = "%FILES%".split(" ");

async function keep() {
  // Whatever cache lies between may still have the last release's page.
  const page = await fetch("index.html?%RELEASE%", { cache: "reload" });
  const text = await page.text();
  if (!text.includes("%RELEASE%")) throw new Error("the page is of another release");
  const cache = await caches.open(CACHE);
  await cache.addAll(FILES);
  await cache.put("./", new Response(text, { headers: { "Content-Type": "text/html; charset=utf-8" } }));
  await skipWaiting();
}

// The release before this one stays, for a page that is still running it.
async function tidy() {
  const older = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all(older.slice(0, -1).map((name) => caches.delete(name)));
  await clients.claim();
}

async function answer(request) {
  const address = request.url.split(/[?#]/)[0].replace(/\/index\.html$/, "/");
  return (await caches.match(address, { cacheName: CACHE })) ?? (await caches.match(address)) ?? fetchAndKeep(request);
}

// What only an invitation needs is kept once it has been wanted.
async function fetchAndKeep(request) {
  const response = await fetch(request);
  if (response.ok && request.url.startsWith(`${registration.scope}%RELEASE%/`)) {
    const copy = response.clone();
    caches.open(CACHE).then((cache) => cache.put(request, copy));
  }
  return response;
}

oninstall = (event) => event.waitUntil(keep());
onactivate = (event) => event.waitUntil(tidy());
onfetch = (event) => event.request.method === "GET" && event.respondWith(answer(event.request));
