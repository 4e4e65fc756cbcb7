// Runs the library off the page's thread, or unpacks it.

import { decompress, initSync } from "brotli-dec-wasm/web";
import { joined } from "./halves.js";
import { startLibrary } from "./library.js";

const reader = new /** @type {any} */ (self).FileReaderSync();
/** @param {Blob} blob @returns {ArrayBuffer} */
const read = (blob) => reader.readAsArrayBuffer(blob);

/** @type {ReturnType<typeof startLibrary> | undefined} */
let library;

/** @param {{engine: WebAssembly.Module, task: import("./library.js").Task}} message */
async function serve({ engine, task }) {
  (await (library ??= startLibrary(engine, read, (news) => postMessage(news)))).serve(task);
}

/** Browsers can undo gzip but not Brotli, which makes the engine half the size. So its first file holds the length of a
 * gzipped Brotli decoder, that decoder, and the first half. @param {{first: Blob, second?: Blob}} message */
async function unpack({ first, second }) {
  const end = 4 + new DataView(read(first.slice(0, 4))).getUint32(0, true);
  initSync({ module: await new Response(first.slice(4, end).stream().pipeThrough(new DecompressionStream("gzip"))).arrayBuffer() });
  const undone = (/** @type {Blob} */ blob) => /** @type {Uint8Array<ArrayBuffer>} */ (decompress(new Uint8Array(read(blob))));
  const half = undone(first.slice(end));
  postMessage({ engine: await WebAssembly.compile(second ? joined(half, undone(second)) : half) });
}

self.onmessage = ({ data }) => (data.task ? serve(data) : unpack(data)).catch((error) => postMessage({ fault: String(error) }));
