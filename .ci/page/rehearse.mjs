// Finds the functions of the library that a first visit calls, by making and reading some adventures with it.

import { numberAt, together, withBodies } from "../../assets/web/halves.js";
import { startLibrary } from "../../assets/web/library.js";

const VISITS = 60;
/** Another seed may call a few more, so those that cost little go too: all that are tiny, and small neighbours. In bytes. */
const [TINY, SMALL] = [128, 800];
/** The far end of the stack, which lies first in memory and is never reached. Each function sets a byte of its own there. */
const MARKS = 1024;
const [I32_CONST, I32_STORE8] = [0x41, 0x3a];

/** @param {import("../../assets/web/halves.js").Bytes} body @param {number} place */
function marking(body, place) {
  let [kinds, at] = numberAt(body, 0);
  while (kinds--) at = numberAt(body, at)[1] + 1;
  const address = [0, 7, 14, 21].map((shift) => (((MARKS + place) >> shift) & 127) | (shift < 21 ? 128 : 0));
  return together([body.subarray(0, at), Uint8Array.of(I32_CONST, ...address, I32_CONST, 1, I32_STORE8, 0, 0), body.subarray(at)]);
}

/** Node cannot read a blob without waiting, so these keep their bytes. */
class Readable extends Blob {
  /** @param {Uint8Array<ArrayBuffer>[]} parts */
  constructor([bytes]) {
    super([]);
    this.content = bytes.slice().buffer;
  }
}

/** @param {import("../../assets/web/halves.js").Bytes} module @returns {Promise<(body: Uint8Array, place: number) => boolean>} */
export async function calledAtFirst(module) {
  Object.assign(globalThis, { Blob: Readable });
  const read = (/** @type {Blob} */ blob) => /** @type {Readable} */ (blob).content;
  /** @type {import("../../assets/web/library.js").News} */
  let last = {};
  const { memory, serve } = await startLibrary(await WebAssembly.compile(withBodies(module, marking)), read, (news) => (last = news));
  /** @param {string} url @param {object} [body] @returns {any} */
  const ask = (url, body) => {
    serve({ method: body ? "POST" : "GET", url, media: "application/json", body: JSON.stringify(body), tops: new Map(), running: [], savesAsItGoes: false });
    const text = last.reply ? Buffer.from(read(last.reply.body)).toString() : last.fault;
    if (last.reply?.status !== 200) throw new Error(`${url}: ${text}`);
    return last.reply.media === "application/json" ? JSON.parse(text ?? "") : undefined;
  };

  for (const url of ["/fonts/0", "/api/shelf", "/api/seed"]) ask(url);
  for (let visit = 0; visit < VISITS; visit++) {
    const pick = (/** @type {unknown[]} */ ...all) => all[visit % all.length];
    // With every field that the form or a link sends, since each has its own code.
    const order = {
      seed: `visit-${visit}`, preset: visit % 20 === 19 ? "full" : visit % 10 === 9 ? "short" : "evening", system: pick("bx", "bx", "5e", "dtg"),
      party_level: pick(1, 1, 3, 1, 5, 1, 9), party_size: 4, tone: pick("classic", "classic", "grim", "classic", "wry"),
      units: pick("feet", "feet", "metres"), scope: "full", fights: pick("normal", "normal", "hard", "normal", "easy"), treasure: "normal",
      levels: null, rooms: null, columns: null, rows: null, theme: "", second_theme: "", villain: "", plot: "", town: "", without: "",
      town_size: "", region: "", climate: "", style: "ink", time: "day", season: "summer", grid: true, paper: "a4", link: "seed=a",
      ...(visit % 2 ? { terrain: [], packs: [], maps: [], unlike: [] } : {}),
    };
    ask("/api/premises", order);
    const { name } = ask("/api/adventures", order);
    const { version, chapters } = ask(`/api/adventures/${name}`);
    for (const stem of new Set([chapters.flatMap((/** @type {any} */ it) => it.maps)[0].stem, "level-01"])) ask(`/api/adventures/${name}/maps/${stem}`);
    const reroll = { action: "reroll", target: "level:1", seed: "again" };
    if (visit % 3 === 0) for (const [url, body] of /** @type {const} */ ([["/maps/level-01", reroll], ["", { version, ...reroll }], [""]])) ask(`/api/adventures/${name}${url}`, body);
    if (visit < 2) ask("/api/shelf");
  }
  const marks = new Uint8Array(memory.buffer);
  return ({ length }, place) => {
    const reach = length < SMALL ? 1 : 0;
    return length < TINY || marks.subarray(MARKS + place - reach, MARKS + place + reach + 1).includes(1);
  };
}
