// Speaks to the studio's routes. No other file does.

import { make } from "./dom.js";
import { front } from "./front.js";
import { capitalised, spoken } from "./words.js";

/** @typedef {{made: number, wanted: number, is_whole: boolean, is_running: boolean, is_ours: boolean}} BatchState */
/** @typedef {{name: string, title: string, about: string, summary: string, changed: number, link: string | null,
 *   batch: BatchState | null}} Listing */
/** `system` has ids with names, and the rest ids alone. @typedef {Record<string, string[]> & {system: [string, string][]}} Choices */
/** @typedef {{folders: Listing[], removed: Listing[], choices: Choices, can_print: boolean, version: string}} Shelf */
/** @typedef {import("./work.js").Report} Report */

export const CONFLICT = 409;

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

/** @param {string} url @param {unknown} [body] With one, the request is a POST. It is sent as JSON, unless it is a blob.
 * @param {Report} [report] For a long request: it is told how far that has got, and may offer to cancel it.
 * @returns {Promise<Response>} */
export async function request(url, body, report) {
  const signal = front.isInPage ? report?.offerCancel() : undefined;
  const response = await front.send(url, { body, report, signal }).catch((error) => {
    throw front.isInPage ? error : new Refusal(0, "The studio has stopped. Start Delvewright again.");
  });
  if (response.ok) return response;
  const { message, hint, asks } = await response.json();
  // A message may start with a file's name, whose letters must stay as they are.
  const first = /^[^\s:]*[./]/.test(message) ? spoken(message) : capitalised(spoken(message));
  throw new Refusal(response.status, hint ? `${first}.\n${capitalised(spoken(hint))}.` : `${first}.`, asks);
}

/** @template Answer @param {string} url @param {unknown} [body] @param {Report} [report] @returns {Promise<Answer>} */
export async function ask(url, body, report) {
  return (await request(url, body, report)).json();
}

/** A picture that is fetched when it comes into view. @param {string} url @param {string} alt @returns {HTMLImageElement} */
export function picture(url, alt) {
  const image = make("img", { alt });
  front.showPicture(image, url);
  return image;
}

/** @param {string} url @param {string} name @param {Report} report */
export async function download(url, name, report) {
  const href = URL.createObjectURL(await (await request(url, undefined, report)).blob());
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
