// Speaks to the studio's server.

import { capitalised, clearErrors, make, showError, spoken, working } from "./dom.js";

/** @typedef {{name: string, title: string, about: string, is_batch: boolean}} Listing */
/** @typedef {{folders: Listing[], choices: Record<string, string[]>}} Shelf */

const LARGEST_UPLOAD = 20_000_000;

export class Refusal extends Error {
  /** @param {number} status @param {string} message */
  constructor(status, message) {
    super(message);
    this.status = status;
  }
}

/** @param {string[]} parts @returns {string} */
export function address(...parts) {
  return "/api/" + parts.map(encodeURIComponent).join("/");
}

/** @param {string} url @param {unknown} [body] With one, the request is a POST. @returns {Promise<Response>} */
export async function request(url, body) {
  const post = { method: "POST", headers: { "content-type": "application/json" }, body: JSON.stringify(body) };
  const response = await fetch(url, body === undefined ? {} : post).catch(() => {
    throw new Refusal(0, "The studio has stopped. Run “delvewright serve” again.");
  });
  if (response.ok) return response;
  const plain = response.status === 413 ? "that is more than the studio can take at once" : "the studio could not read that";
  const { message, hint } = await response.json().catch(() => ({ message: plain }));
  // A message may start with a file's name, whose letters must stay as they are.
  const first = /^\S*[./]/.test(message) ? message : capitalised(spoken(message));
  throw new Refusal(response.status, hint ? `${first}.\n${capitalised(hint)}.` : `${first}.`);
}

/** @template Answer @param {string} url @param {unknown} [body] @returns {Promise<Answer>} */
export async function ask(url, body) {
  return (await request(url, body)).json();
}

/** @param {Iterable<File>} files @returns {Promise<{name: string, data: string}[]>} */
export function uploads(files) {
  if ([...files].reduce((size, file) => size + file.size, 0) > LARGEST_UPLOAD) {
    throw new Refusal(413, "Those files come to more than 20 MB, which is the limit here.");
  }
  /** @param {File} file @returns {Promise<{name: string, data: string}>} */
  const read = (file) =>
    new Promise((resolve, reject) => {
      const reader = new FileReader();
      reader.onload = () => resolve({ name: file.name, data: String(reader.result).split(",")[1] ?? "" });
      reader.onerror = () => reject(new Refusal(0, `${file.name} could not be read. Choose files, not a folder.`));
      reader.readAsDataURL(file);
    });
  return Promise.all([...files].map(read));
}

/** Runs a button's slow work, with progress and any error under it.
 * @param {HTMLButtonElement} pressed @param {string} doing @param {(progress: HTMLElement) => Promise<unknown>} work
 * @param {(error: unknown) => Element | null} [causeOf] */
export async function busy(pressed, doing, work, causeOf) {
  const [row, progress] = [pressed.closest(".actions") ?? pressed, working(doing)];
  clearErrors();
  pressed.disabled = true;
  row.after(progress);
  await work(progress).catch((error) => showError(causeOf?.(error) ?? row, error));
  progress.remove();
  pressed.disabled = false;
  if (document.activeElement === document.body) pressed.focus();
}

/** @param {HTMLButtonElement} pressed @param {string} url @param {string} name */
export function download(pressed, url, name) {
  return busy(pressed, `Making ${name}…`, async () => {
    const href = URL.createObjectURL(await (await request(url)).blob());
    make("a", { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  });
}
