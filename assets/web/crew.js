// Answers the studio's requests with a few workers, and stores what each has changed.

import { sent } from "../studio/front.js";
import { newWorker } from "./engine.js";
import { topOf } from "./files.js";

/** @typedef {import("./library.js").News} News */
/** @typedef {import("../studio/front.js").Asking} Asking */
/** `known` is the revision of each folder in its copy. `since` is when it took its request, if it has one.
 * @typedef {{worker: Worker, isWhole: boolean, known: Map<string, string>, since?: number}} Hand */

const MOST_WORKERS = 3;
/** A request waits this long for a busy worker, which has read the tables and the adventure, before another is started. */
const PATIENCE_MS = 700;
/** A worker never gives memory back, so one that has taken this much is replaced. */
const MOST_MEMORY = 400 << 20;
const MOST_TRIES = 5;
/** Starts the name of the lock that tells other tabs of a batch in hand. */
const RUNNING = "delvewright is filling ";

/** @param {number} status @param {string} message @param {string} hint */
const refusal = (status, message, hint) => new Response(JSON.stringify({ message, hint }), { status });
const overtaken = () => refusal(409, "another tab has just changed this, so it was stopped", "look at it as it is now, and try again");

/** A batch is whole after each map, so it is stored as it goes, and one that is cancelled or cut off can be finished later.
 * @param {string} url @param {Asking} asking */
const isBatchWork = (url, { body }) => body !== undefined && url.startsWith("/api/batches");

export class Crew {
  /** The last to finish comes first. @type {Hand[]} */
  #hands = [];
  /** @type {{isSpare: boolean, take: (hand: Hand) => void}[]} */
  #queue = [];
  /** The folders that this tab's batches are filling, each with what releases its lock. @type {Map<string, () => void>} */
  #running = new Map();
  #timer = 0;
  /** The first half of the engine serves until a request needs more. @type {WebAssembly.Module | undefined} */
  #whole;

  /** @param {import("./engine.js").Engine} engine @param {import("./store.js").Store} store */
  constructor(engine, store) {
    this.engine = engine;
    this.store = store;
  }

  /** @param {string} url @param {Asking} [asking] @returns {Promise<Response>} */
  async send(url, asking = {}) {
    await this.engine.first;
    let needsWhole = isBatchWork(url, asking);
    // A request that another overtook is run again on what that left, and is then refused if it is out of date.
    for (let tries = 0; tries < MOST_TRIES; tries++) {
      if (needsWhole && !(await this.#fetchWhole(asking))) return refusal(503, "this needs a part of the page that has not been downloaded yet", "go online, and try again");
      const hand = await this.#turn(asking);
      try {
        const outcome = await this.#run(hand, url, asking);
        if (outcome instanceof Response) return outcome;
        needsWhole = outcome === "hollow";
      } finally {
        hand.since = undefined;
        this.#hands.sort((a, b) => Number(b === hand) - Number(a === hand));
        this.#deal();
      }
    }
    return overtaken();
  }

  /** @param {Asking} asking @returns {Promise<boolean>} Whether it could. */
  async #fetchWhole({ signal }) {
    const cancelled = new Promise((end) => signal?.addEventListener("abort", () => end(undefined)));
    const whole = await Promise.race([this.engine.whole().catch(() => undefined), cancelled]);
    signal?.throwIfAborted();
    this.#whole ??= whole;
    return Boolean(this.#whole);
  }

  /** @param {Asking} asking @returns {Promise<Hand>} */
  #turn({ isSpare = false, signal }) {
    return new Promise((take, reject) => {
      signal?.throwIfAborted();
      signal?.addEventListener("abort", () => {
        this.#queue = this.#queue.filter((it) => it.take !== take);
        reject(signal.reason);
      });
      this.#queue.push({ isSpare, take });
      this.#queue.sort((a, b) => Number(a.isSpare) - Number(b.isSpare));
      this.#deal();
    });
  }

  #deal() {
    clearTimeout(this.#timer);
    for (const hand of this.#hands) if (this.#whole && !hand.isWhole && hand.since === undefined) this.#dismiss(hand);
    while (this.#queue.length) {
      let hand = this.#hands.find(({ since }) => since === undefined);
      if (!hand) {
        if (this.#hands.length >= (this.#queue[0].isSpare ? MOST_WORKERS - 1 : MOST_WORKERS)) return;
        const wait = Math.max(0, ...this.#hands.map(({ since = 0 }) => since + PATIENCE_MS - performance.now()));
        if (wait > 0) return void (this.#timer = window.setTimeout(() => this.#deal(), wait));
        this.#hands.push((hand = { worker: newWorker(), isWhole: Boolean(this.#whole), known: new Map() }));
      }
      hand.since = performance.now();
      this.#queue.shift()?.take(hand);
    }
  }

  /** @param {Hand} hand */
  #dismiss(hand) {
    hand.worker.terminate();
    this.#hands = this.#hands.filter((other) => other !== hand);
  }

  /** @returns {Promise<string[]>} */
  async #allRunning() {
    const { held = [] } = (await navigator.locks?.query().catch(() => {})) ?? {};
    const elsewhere = held.flatMap(({ name }) => (name?.startsWith(RUNNING) ? [name.slice(RUNNING.length)] : []));
    return [...this.#running.keys(), ...elsewhere];
  }

  /** @param {string} top */
  #markRunning(top) {
    if (this.#running.has(top)) return;
    const ended = new Promise((end) => this.#running.set(top, () => end(null)));
    navigator.locks?.request(RUNNING + top, () => ended).catch(() => {});
  }

  /** @param {Hand} hand @param {string} url @param {Asking} asking @returns {Promise<Response | "overtaken" | "hollow">} */
  async #run(hand, url, { report, signal, ...asking }) {
    const { method, headers, body } = sent(asking.body);
    const [engine, running] = await Promise.all([(hand.isWhole && this.#whole) || this.engine.first, this.#allRunning(), this.store.refresh()]);
    signal?.throwIfAborted();
    const base = new Map([...this.store.tops].map(([name, { revision }]) => [name, revision]));
    const tops = new Map([...this.store.tops].filter(([name, it]) => hand.known.get(name) !== it.revision).map(([name, it]) => [name, it.entries]));
    for (const name of hand.known.keys()) if (!base.has(name)) tops.set(name, new Map());
    hand.known = new Map(base);
    /** @type {import("./library.js").Task} */
    const task = { method, url, media: headers?.["content-type"] ?? "", body, tops, running, savesAsItGoes: isBatchWork(url, asking) };
    const filled = new Set();
    try {
      for await (const { progress, changes, reply, touched = [], memory = 0, fault } of newsOf(hand.worker, { engine, task }, signal)) {
        if (fault) throw new Error(fault);
        const changed = [...new Set([...(changes?.keys() ?? [])].map(topOf))];
        for (const name of [...touched, ...changed]) hand.known.set(name, "its own");
        const isStored = !changes?.size || (await this.store.commit(changes, base));
        if (reply ? memory > MOST_MEMORY : !isStored) this.#dismiss(hand);
        if (!isStored) return filled.size ? overtaken() : "overtaken";
        if (reply) return new Response(reply.body, { status: reply.status, headers: reply.media ? { "content-type": reply.media } : {} });
        for (const name of changed) this.#markRunning(name);
        for (const name of changed) filled.add(name);
        if (progress) report?.(progress.doing, progress.share);
      }
    } catch (error) {
      this.#dismiss(hand);
      signal?.throwIfAborted();
      if (!hand.isWhole) return "hollow";
      console.error(error);
    } finally {
      for (const name of filled) this.#running.get(name)?.();
      for (const name of filled) this.#running.delete(name);
    }
    return refusal(500, "the studio ran out of memory, or met a fault of its own", "try again, or try something smaller");
  }
}

/** @param {Worker} worker @param {object} task @param {AbortSignal} [signal] @returns {AsyncGenerator<News>} */
async function* newsOf(worker, task, signal) {
  /** @type {News[]} */
  const waiting = [];
  let wake = () => {};
  /** @param {News} news */
  const hear = (news) => {
    waiting.push(news);
    wake();
  };
  worker.onmessage = ({ data }) => hear(data);
  worker.onerror = worker.onmessageerror = () => hear({ fault: "the worker stopped" });
  signal?.addEventListener("abort", () => wake());
  worker.postMessage(task);
  for (;;) {
    signal?.throwIfAborted();
    const news = waiting.shift();
    if (news) yield news;
    else await new Promise((woken) => (wake = () => woken(null)));
  }
}
