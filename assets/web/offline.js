// The service worker. It answers from the copy of the page that it took on the first visit, and so needs no network.
// A new build is fetched beside the old, and is used from the next visit.

/** `BUILD` is filled in by `.ci/page/pack.mjs`. @type {{cache: string, engine: string[], files: string[]}} */
// @ts-expect-error It exists only once the page is packed.
const { cache: build, engine, files } = globalThis.BUILD;
/** @type {any} The page's types know nothing of a service worker. */
const worker = self;
const home = new URL(".", location.href);
const name = `${home.pathname} ${build}`;

async function takeCopy() {
  const cache = await caches.open(name);
  const lacking = [...files];
  for (const half of engine) if (!(await cache.match(half))) lacking.push(half);
  await cache.addAll(lacking.map((file) => new Request(file, { cache: "no-cache" })));
  await worker.skipWaiting();
}

async function dropOldCopies() {
  const old = (await caches.keys()).filter((other) => other.startsWith(`${home.pathname} `) && other !== name);
  await Promise.all(old.map((other) => caches.delete(other)));
  await worker.clients.claim();
}

/** @param {Request} request @returns {Promise<Response>} */
async function answer(request) {
  const { pathname } = new URL(request.url);
  const file = pathname === `${home.pathname}index.html` ? home.pathname : pathname;
  return (await (await caches.open(name)).match(file)) ?? fetch(request);
}

worker.oninstall = (/** @type {any} */ event) => event.waitUntil(takeCopy());
worker.onactivate = (/** @type {any} */ event) => event.waitUntil(dropOldCopies());
worker.onfetch = (/** @type {any} */ event) => event.request.url.startsWith(home.href) && event.respondWith(answer(event.request));
