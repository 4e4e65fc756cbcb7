// One running copy of the library. It is the other end of `src/host.rs`, and stores nothing itself.

import { Failure, Files, fromShelf, topOf } from "./files.js";

/** `tops` are the folders that differ from its copy, and `running` those that other jobs are filling.
 * With `savesAsItGoes`, it hands over its changes each time that it reports.
 * @typedef {{method: string, url: string, media: string, body?: Blob | string,
 *   tops: Map<string, Map<string, import("./files.js").Entry>>, running: string[], savesAsItGoes: boolean}} Task */
/** @typedef {{doing: string, share: number}} Progress */
/** @typedef {{status: number, media: string | null, body: Blob}} Reply */
/** `touched` are the folders in which its copy no longer is the store's, and `memory` is in bytes.
 * @typedef {{progress?: Progress, changes?: import("./files.js").Changes, reply?: Reply, touched?: string[], memory?: number,
 *   fault?: string}} News */

const [encoder, decoder] = [new TextEncoder(), new TextDecoder()];

/** @param {unknown} value */
const json = (value) => encoder.encode(JSON.stringify(value));

/** @param {WebAssembly.Module} engine @param {(blob: Blob) => ArrayBuffer} read @param {(news: News) => void} tell
 * @returns {Promise<{memory: WebAssembly.Memory, serve: (task: Task) => void}>} */
export async function startLibrary(engine, read, tell) {
  const files = new Files();
  /** @type {Task} */
  let task;
  /** @type {Reply | undefined} */
  let reply;
  /** @type {Uint8Array} */
  let lastAnswer;
  let fault = "";

  /** @param {Blob | Uint8Array} content @returns {Uint8Array} */
  const bytesOf = (content) => (content instanceof Blob ? new Uint8Array(read(content)) : content);
  /** @param {number} start @param {number} length */
  const inMemory = (start, length) => new Uint8Array(library.memory.buffer, start >>> 0, length >>> 0);

  /** @type {Record<string, (subject: string, bytes: Uint8Array<ArrayBuffer>) => Uint8Array | void>} */
  const verbs = {
    request: () => json({ method: task.method, url: task.url, media: task.media }),
    body: () => (task.body instanceof Blob ? bytesOf(task.body) : encoder.encode(task.body)),
    reply: (head, bytes) => void (reply = { ...JSON.parse(head), body: new Blob([bytes]) }),
    progress: (progress) => tell({ progress: JSON.parse(progress), changes: task.savesAsItGoes ? files.takeChanges() : undefined }),
    fault: (words) => void (fault = words),
    chance: () => json(crypto.getRandomValues(new Uint32Array(1))[0]),
    about: (path) => json(files.about(fromShelf(path))),
    entries: (path) => json(files.entries(fromShelf(path))),
    read: (path) => bytesOf(files.content(fromShelf(path))),
    write: (path, bytes) => files.write(fromShelf(path), bytes.slice()),
    rename: (from, to) => files.rename(fromShelf(from), fromShelf(decoder.decode(to))),
    create_dir: (path) => files.makeFolder(fromShelf(path)),
    create_dir_all: (path) => files.makeFolders(fromShelf(path)),
    remove_file: (path) => files.removeFile(fromShelf(path)),
    remove_dir: (path) => files.removeFolder(fromShelf(path)),
    remove_dir_all: (path) => files.removeAll(fromShelf(path)),
    is_locked: (path) => json(task.running.includes(topOf(fromShelf(path)))),
  };

  const page = {
    /** @param {number} words @param {number} wordsLength @param {number} bytes @param {number} bytesLength */
    question(words, wordsLength, bytes, bytesLength) {
      const asked = decoder.decode(inMemory(words, wordsLength));
      const gap = asked.indexOf(" ");
      try {
        lastAnswer = verbs[asked.slice(0, gap)](asked.slice(gap + 1), inMemory(bytes, bytesLength)) ?? new Uint8Array();
        return lastAnswer.length;
      } catch (error) {
        // Any other error ends the request. The library would take a file that it cannot read for one that is not there.
        if (error instanceof Failure) return -error.code;
        throw error;
      }
    },
    /** @param {number} to */
    answer(to) {
      inMemory(to, lastAnswer.length).set(lastAnswer);
      lastAnswer = new Uint8Array();
    },
  };

  const { exports } = await WebAssembly.instantiate(engine, withStubs(engine, { page }));
  const library = /** @type {{memory: WebAssembly.Memory, serve: () => void}} */ (exports);

  /** After a fault, it cannot be used again. @param {Task} next */
  function serve(next) {
    [task, reply] = [next, undefined];
    for (const [name, entries] of task.tops) files.tops.set(name, entries);
    try {
      library.serve();
    } catch (error) {
      fault ||= String(error);
    }
    if (!reply) return tell({ fault: fault || "there was no reply" });
    const touched = [...new Set([...files.changes.keys()].map(topOf))];
    // What a download writes on its way is not kept.
    if (task.method === "GET") files.changes.clear();
    tell({ reply, touched, changes: files.takeChanges(), memory: library.memory.buffer.byteLength });
  }
  return { memory: library.memory, serve };
}

/** Some crates link to a browser's clock and randomness, for work that the library never asks of them.
 * @param {WebAssembly.Module} engine @param {WebAssembly.Imports} imports @returns {WebAssembly.Imports} */
function withStubs(engine, imports) {
  for (const { module, name } of WebAssembly.Module.imports(engine)) {
    (imports[module] ??= {})[name] ??= () => {
      throw new Error(`${name} is not provided`);
    };
  }
  return imports;
}
