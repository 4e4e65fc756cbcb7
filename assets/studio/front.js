// What answers the page. This is the server's; the page that has none puts its own here, from `assets/web/main.js`.

import { unique } from "./dom.js";

/**
 * @typedef {object} Asking
 * @property {unknown} [body] With one, the request is a POST.
 * @property {(doing: string, share: number) => void} [report] Told how far it has got.
 * @property {AbortSignal} [signal] Cancels it, where that can be done.
 * @property {boolean} [isSpare] Whether all other requests go first.
 */

const PROGRESS_MS = 200;

/** @param {unknown} body It goes as JSON, unless it is a blob.
 * @returns {{method: string, headers?: Record<string, string>, body?: Blob | string}} */
export function sent(body) {
  if (body === undefined) return { method: "GET" };
  if (body instanceof Blob) return { method: "POST", headers: { "content-type": body.type }, body };
  return { method: "POST", headers: { "content-type": "application/json" }, body: JSON.stringify(body) };
}

export const front = {
  /** @param {string} url @param {Asking} [asking] @returns {Promise<Response>} */
  async send(url, { body, report } = {}) {
    if (!report) return fetch(url, sent(body));
    const job = unique();
    const timer = setInterval(async () => {
      /** @type {{doing: string, share: number} | null} */
      const state = await fetch(`/api/jobs/${job}`).then((response) => response.json()).catch(() => null);
      if (state) report(state.doing, state.share);
    }, PROGRESS_MS);
    const asked = body ? fetch(url, sent({ job, ...body })) : fetch(`${url}${url.includes("?") ? "&" : "?"}job=${job}`);
    return asked.finally(() => clearInterval(timer));
  },

  /** It is fetched when it comes into view. @param {HTMLImageElement} image @param {string} url */
  showPicture(image, url) {
    Object.assign(image, { loading: "lazy", src: url });
  },

  /** @param {string} token @returns {string} The page for the players' window. */
  screenPage: (token) => `/screen#${token}`,

  /** Whether the work is done within the page. It can then be cancelled, and touches no file of hers. */
  isInPage: false,

  /** What the shelf says of how its folders are kept. */
  keeping: "",
};
