// The engine is downloaded in two halves. The first is a whole WebAssembly module, in which each function that making and
// reading an adventure does not call is hollow: it only traps. The second half is the bodies of those functions.

/** @typedef {Uint8Array<ArrayBuffer>} Bytes */

const [HEADER, CODE_SECTION] = [8, 10];
/** No locals, `unreachable` and `end`. */
const HOLLOW = Uint8Array.of(0x00, 0x00, 0x0b);

/** Reads a number in LEB128. @param {Bytes} bytes @param {number} at @returns {[number, number]} It, and where it ends. */
export function numberAt(bytes, at) {
  for (let [value, scale] = [0, 1]; ; scale *= 128) {
    value += (bytes[at] & 127) * scale;
    if (!(bytes[at++] & 128)) return [value, at];
  }
}

/** @param {number} value @returns {Bytes} */
const written = (value) => (value < 128 ? Uint8Array.of(value) : Uint8Array.of((value & 127) | 128, ...written(value >>> 7)));

/** @param {Bytes[]} pieces @returns {Bytes} */
export function together(pieces) {
  const whole = new Uint8Array(pieces.reduce((sum, { length }) => sum + length, 0));
  pieces.reduce((at, piece) => (whole.set(piece, at), at + piece.length), 0);
  return whole;
}

/** Their count, and then each after its length. @param {Bytes[]} bodies @returns {Bytes} */
const listed = (bodies) => together([written(bodies.length), ...bodies.flatMap((body) => [written(body.length), body])]);

/** @param {Bytes} list @returns {Bytes[]} */
function unlisted(list) {
  let [count, at] = numberAt(list, 0);
  return Array.from({ length: count }, () => {
    const [length, start] = numberAt(list, at);
    return list.subarray(start, (at = start + length));
  });
}

/** @param {Bytes} module @returns {{id: number, content: Bytes}[]} */
function sectionsOf(module) {
  const sections = [];
  for (let at = HEADER; at < module.length; ) {
    const [id, [length, start]] = [module[at], numberAt(module, at + 1)];
    sections.push({ id, content: module.subarray(start, (at = start + length)) });
  }
  return sections;
}

/** It also drops the custom sections, which nothing reads.
 * @param {Bytes} module @param {(body: Bytes, place: number) => Bytes} change @returns {Bytes} */
export function withBodies(module, change) {
  const sections = sectionsOf(module).filter(({ id }) => id !== 0).flatMap(({ id, content }) => {
    const changed = id === CODE_SECTION ? listed(unlisted(content).map(change)) : content;
    return [Uint8Array.of(id), written(changed.length), changed];
  });
  return together([module.subarray(0, HEADER), ...sections]);
}

/** @param {Bytes} body */
const isHollow = (body) => body.length === HOLLOW.length && body.every((byte, place) => byte === HOLLOW[place]);

/** @param {Bytes} module @param {(body: Bytes, place: number) => boolean} isFirst @returns {[Bytes, Bytes]} */
export function halved(module, isFirst) {
  /** @type {Bytes[]} */
  const second = [];
  const first = withBodies(module, (body, place) => (isFirst(body, place) && !isHollow(body) ? body : (second.push(body), HOLLOW)));
  return [first, listed(second)];
}

/** @param {Bytes} first @param {Bytes} second @returns {Bytes} */
export function joined(first, second) {
  const bodies = unlisted(second).values();
  return withBodies(first, (body) => (isHollow(body) ? (bodies.next().value ?? body) : body));
}
