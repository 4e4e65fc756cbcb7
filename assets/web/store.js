// The one owner of what the browser keeps. A request's changes are stored in one transaction, and so whole or not at all.
// Each folder on the shelf has a revision, and changes that were made from an older one are refused.

import { unique } from "../studio/dom.js";
import { topOf } from "./files.js";

/** @typedef {import("./files.js").Entry} Entry */
/** @typedef {import("./files.js").Changes} Changes */
/** `stored` is the revision in the database. `revision` is ahead of it while there are `unsaved` paths.
 * @typedef {{revision: string, stored: string, entries: Map<string, Entry>, unsaved: Set<string>}} Top */

const [DATABASE, FILES, REVISIONS] = ["delvewright", "files", "revisions"];

/** @template Result @param {IDBRequest<Result>} request @returns {Promise<Result>} */
const resultOf = (request) => new Promise((resolve, reject) => Object.assign(request, { onsuccess: () => resolve(request.result), onerror: () => reject(request.error) }));

/** @template Value @param {IDBObjectStore} table @param {IDBKeyRange} [range] @returns {Promise<[string, Value][]>} */
async function rows(table, range) {
  const [keys, values] = await Promise.all([resultOf(table.getAllKeys(range)), resultOf(table.getAll(range))]);
  return keys.map((key, place) => [String(key), values[place]]);
}

/** @returns {Top} */
const blank = () => ({ revision: "", stored: "", entries: new Map(), unsaved: new Set() });

export class Store {
  /** @type {Map<string, Top>} */
  tops = new Map();
  /** Why there are changes that only this tab has. @type {unknown} */
  fault;
  /** Told after each attempt to store something. */
  onsave = () => {};
  /** @type {Promise<IDBDatabase> | undefined} */
  #database;
  /** @type {Promise<unknown>} */
  #last = Promise.resolve();

  /** The folders that are not stored as this tab has them. @returns {string[]} */
  get unsaved() {
    return [...this.tops].filter(([, top]) => top.unsaved.size).map(([name]) => name);
  }

  /** Takes in what other tabs have stored. If nothing can be read, it keeps what it has. */
  refresh() {
    return this.#inTurn(() => this.#read().catch(() => {}));
  }

  /** @param {Changes} changes @param {Map<string, string>} base The revisions that they were made from. It is brought up to date.
   * @returns {Promise<boolean>} False if another came first. Changes that the browser will not store are kept in this tab. */
  commit(changes, base) {
    return this.#inTurn(async () => {
      /** @type {Map<string, Top>} */
      const next = new Map();
      for (const [path, entry] of changes) {
        const [name, old] = [topOf(path), this.tops.get(topOf(path)) ?? blank()];
        if (old.revision !== (base.get(name) ?? "")) return false;
        const top = next.get(name) ?? { ...old, revision: unique(), entries: new Map(old.entries), unsaved: new Set(old.unsaved) };
        next.set(name, top);
        if (entry) top.entries.set(path, entry);
        if (entry || top.entries.delete(path)) top.unsaved.add(path);
      }
      const waiting = this.unsaved;
      for (const [name, top] of next) if (!top.unsaved.size) next.delete(name);
      // What this tab alone has is never given up for another's.
      if ((await this.#write(next)) === "overtaken" && !waiting.some((name) => next.has(name))) return false;
      for (const [name, top] of next) {
        this.tops.set(name, top);
        base.set(name, top.revision);
      }
      // There may be room for the others now.
      for (const name of waiting.filter((name) => !next.has(name))) await this.#write(new Map([[name, this.tops.get(name) ?? blank()]]));
      if (next.size) this.onsave();
      return true;
    });
  }

  /** @template Result @param {() => Promise<Result>} step @returns {Promise<Result>} */
  #inTurn(step) {
    const done = this.#last.then(step);
    this.#last = done.catch(() => {});
    return done;
  }

  /** @param {IDBTransactionMode} mode */
  async #begin(mode) {
    const open = async () => {
      const opening = indexedDB.open(DATABASE, 1);
      opening.onupgradeneeded = () => [FILES, REVISIONS].forEach((table) => opening.result.createObjectStore(table));
      const database = await resultOf(opening);
      database.onversionchange = () => database.close();
      return database;
    };
    const begin = async () => (await (this.#database ??= open())).transaction([FILES, REVISIONS], mode, { durability: "strict" });
    // A browser closes the database when its data is cleared, and a tablet may while the page is hidden.
    return begin().catch(() => {
      this.#database = undefined;
      return begin();
    });
  }

  async #read() {
    const transaction = await this.#begin("readonly");
    /** @type {Map<string, string>} */
    const revisions = new Map(await rows(transaction.objectStore(REVISIONS)));
    for (const name of new Set([...revisions.keys(), ...this.tops.keys()])) {
      const [top, revision] = [this.tops.get(name) ?? blank(), revisions.get(name) ?? ""];
      if (top.stored === revision || top.unsaved.size) continue;
      // "0" comes next after "/".
      const near = await rows(transaction.objectStore(FILES), IDBKeyRange.bound(name, `${name}0`));
      this.tops.set(name, { revision, stored: revision, entries: new Map(near.filter(([path]) => topOf(path) === name)), unsaved: new Set() });
    }
  }

  /** @param {Map<string, Top>} tops @returns {Promise<"stored" | "overtaken" | "failed">} */
  async #write(tops) {
    if (!tops.size) return "stored";
    /** @type {IDBTransaction | undefined} */
    let transaction;
    try {
      const begun = (transaction = await this.#begin("readwrite"));
      const ended = new Promise((resolve) => Object.assign(begun, { oncomplete: resolve, onabort: resolve }));
      const [files, revisions] = [begun.objectStore(FILES), begun.objectStore(REVISIONS)];
      for (const [name, { stored }] of tops) if (((await resultOf(revisions.get(name))) ?? "") !== stored) return "overtaken";
      for (const [name, { revision, entries, unsaved }] of tops) {
        for (const path of unsaved) void (entries.has(path) ? files.put(entries.get(path), path) : files.delete(path));
        revisions.put(revision, name);
      }
      transaction = undefined;
      if ((await ended).type === "abort") throw begun.error;
    } catch (error) {
      this.fault = error;
      await Promise.resolve().then(() => transaction?.abort()).catch(() => {});
      return "failed";
    }
    for (const top of tops.values()) Object.assign(top, { stored: top.revision, unsaved: new Set() });
    return "stored";
  }
}
