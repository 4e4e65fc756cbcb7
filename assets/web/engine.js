// Fetches the two halves of the compiled library (see `halves.js`), and keeps the page for when there is no network.

/** Filled in by `.ci/page/pack.mjs`. @type {{worker: string, halves: {file: string, bytes: number}[], cache: string}} */
// @ts-expect-error It exists only once the page is packed.
const BUILD = globalThis.BUILD;

/** A worker that is made from a blob is held to the page's own security policy, and one from an address is not. */
const workerAddress = URL.createObjectURL(new Blob([BUILD.worker], { type: "text/javascript" }));

export const newWorker = () => new Worker(workerAddress);

/** The single file holds it. @param {Element} element @returns {Blob} */
function embedded(element) {
  const letters = atob(element.textContent);
  const bytes = new Uint8Array(letters.length);
  for (let place = 0; place < bytes.length; place++) bytes[place] = letters.charCodeAt(place);
  return new Blob([bytes]);
}

/** @param {number} half @param {(share: number) => void} report @returns {Promise<Blob>} */
async function fetched(half, report) {
  const within = document.querySelectorAll("script.engine")[half];
  if (within) return embedded(within);
  const { file, bytes } = BUILD.halves[half];
  const { ok, body } = await fetch(file);
  if (!ok || !body) throw new Error(`${file} is missing`);
  const [reader, pieces] = [body.getReader(), /** @type {BlobPart[]} */ ([])];
  for (let [piece, had] = [await reader.read(), 0]; !piece.done; piece = await reader.read()) {
    pieces.push(piece.value);
    report((had += piece.value.length) / bytes);
  }
  return new Blob(pieces);
}

/** The engine is put in the cache from here, so that it is not downloaded twice. @param {Blob[]} halves */
async function keepForOffline(halves) {
  const cache = await caches.open(`${new URL(".", location.href).pathname} ${BUILD.cache}`);
  for (const [half, { file }] of BUILD.halves.entries()) if (!(await cache.match(file))) await cache.put(file, new Response(halves[half]));
  await navigator.serviceWorker.register("offline.js");
}

/** @param {Blob} first @param {Blob} [second] @returns {Promise<WebAssembly.Module>} */
async function compiled(first, second) {
  const worker = newWorker();
  try {
    const { data } = await new Promise((onmessage, onerror) => Object.assign(worker, { onmessage, onerror }).postMessage({ first, second }));
    if (data.fault) throw new Error(data.fault);
    return data.engine;
  } finally {
    worker.terminate();
  }
}

/** What fails is tried again when it is next asked for. @template Result @param {() => Promise<Result>} make */
function once(make) {
  /** @type {Promise<Result> | undefined} */
  let made;
  return () =>
    (made ??= make().catch((error) => {
      made = undefined;
      throw error;
    }));
}

/** @typedef {{first: Promise<WebAssembly.Module>, whole: () => Promise<WebAssembly.Module>, fetchRest: () => void}} Engine */

/** @param {(share: number) => void} report Told how much of the first half has come. @returns {Engine} */
export function loadEngine(report) {
  const [first, isOneFile] = [fetched(0, report), document.querySelector("script.engine")];
  const both = once(async () => {
    const halves = [await first, await fetched(1, () => {})];
    // Browsers allow it only over HTTPS, and the page works without it.
    if (!isOneFile) keepForOffline(halves).catch(() => {});
    return halves;
  });
  return {
    first: first.then(compiled),
    whole: once(() => both().then(([first, second]) => compiled(first, second))),
    fetchRest: () => void (isOneFile || both().catch(() => {})),
  };
}
