// Speaks to the studio's server. No other file does.

import { make } from "./dom.js";
import { capitalised, spoken } from "./words.js";

/** @typedef {{made: number, wanted: number, is_whole: boolean, is_running: boolean, is_ours: boolean}} BatchState */
/** @typedef {{name: string, title: string, about: string, summary: string, changed: number, batch: BatchState | null}} Listing */
/** `system` has ids with names, and the rest ids alone. @typedef {Record<string, string[]> & {system: [string, string][]}} Choices */
/** @typedef {{folders: Listing[], removed: Listing[], choices: Choices, can_print: boolean}} Shelf */

export const CONFLICT = 409;
const PROGRESS_MS = 200;

export class Refusal extends Error {
  /** @param {number} status @param {string} message @param {boolean} [asks] Whether she may insist. */
  constructor(status, message, asks = false) {
    super(message);
    this.status = status;
    this.asks = asks;
  }
}

/** @param {string[]} parts @returns {string} */
export function address(...parts) {
  return "/api/" + parts.map(encodeURIComponent).join("/");
}

/** @param {string} token @returns {string} The page for the players' window. */
export function screenPage(token) {
  return `/screen#${token}`;
}

/** @param {string} url @param {unknown} [body] With one, the request is a POST. @returns {Promise<Response>} */
export async function request(url, body) {
  const post = { method: "POST", headers: { "content-type": "application/json" }, body: JSON.stringify(body) };
  const response = await fetch(url, body === undefined ? {} : post).catch(() => {
    throw new Refusal(0, "The studio has stopped. Run “delvewright serve” again.");
  });
  if (response.ok) return response;
  const { message, hint, asks } = await response.json();
  // A message may start with a file's name, whose letters must stay as they are.
  const first = /^[^\s:]*[./]/.test(message) ? spoken(message) : capitalised(spoken(message));
  throw new Refusal(response.status, hint ? `${first}.\n${capitalised(spoken(hint))}.` : `${first}.`, asks);
}

/** @template Answer @param {string} url @param {unknown} [body] @returns {Promise<Answer>} */
export async function ask(url, body) {
  return (await request(url, body)).json();
}

/** Posts a long request, and reports how far it has got.
 * @template Answer @param {string} url @param {object} body @param {import("./work.js").Report} report @returns {Promise<Answer>} */
export async function askPatiently(url, body, report) {
  const job = crypto.randomUUID();
  const timer = setInterval(async () => {
    /** @type {{doing: string, share: number} | null} */
    const state = await ask(address("jobs", job)).catch(() => null);
    if (state) report(state.doing, state.share);
  }, PROGRESS_MS);
  return /** @type {Promise<Answer>} */ (ask(url, { job, ...body })).finally(() => clearInterval(timer));
}

/** A picture that is fetched when it comes into view. @param {string} url @param {string} alt @returns {HTMLImageElement} */
export function picture(url, alt) {
  return make("img", { loading: "lazy", alt, src: url });
}

/** @param {string} url @param {string} name */
export async function download(url, name) {
  const href = URL.createObjectURL(await (await request(url)).blob());
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
