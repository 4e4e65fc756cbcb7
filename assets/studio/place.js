// The one owner of where the DM is: the address, and what each step of the browser's history remembers beyond it.

import { unique } from "./dom.js";
import { kept } from "./kept.js";

/** @typedef {{page: string, name: string, anchor: string, query: URLSearchParams}} Address */
/** Such as how far the key is scrolled. It is empty on a first visit, and is filled in by the page.
 * @typedef {Record<string, any>} Memory */

const MOST_REMEMBERED = 200;

/** @type {Map<string, Memory>} */
const memories = kept("places");
/** @type {(address: Address) => Promise<void>} */
let show = async () => {};
/** @type {(() => void)[]} */
const leaving = [];
let [showing, step] = [Promise.resolve(), ""];

/** @param {string} page @param {string[]} parts @param {Record<string, string>} [query] @returns {string} */
export function link(page, parts, query = {}) {
  const asked = new URLSearchParams(query).toString();
  return `#/${[page, ...parts].map(encodeURIComponent).join("/")}${asked ? `?${asked}` : ""}`;
}

/** @param {string} part */
function decoded(part) {
  try {
    return decodeURIComponent(part);
  } catch {
    return part;
  }
}

/** @returns {Address} */
export function here() {
  const [path, ...query] = location.hash.split("?");
  const [page = "", name = "", anchor = ""] = path.split("/").slice(1).map(decoded);
  return { page, name, anchor, query: new URLSearchParams(query.join("?")) };
}

/** @returns {Memory} That of the step which is shown. */
export function memory() {
  const found = memories.get(step) ?? {};
  memories.set(step, found);
  return found;
}

/** A browser tells of a scroll only with its next frame, and by then she may have gone on.
 * @param {() => void} note Called while the step that she is leaving is still the one that is shown. */
export function beforeLeaving(note) {
  leaving.push(note);
}

/** Going to where she already is lands there afresh. @param {string} href */
export function go(href) {
  if (href !== location.hash) return void (location.hash = href);
  memories.delete(history.state?.step);
  arrive();
}

/** Gives this step another address, and shows nothing anew. @param {string} href */
export function amend(href) {
  if (history.state?.step === step) history.replaceState(history.state, "", href);
}

/** For work that ends by going somewhere. @returns {() => boolean} Whether she is still on the page that she is on now. */
export function staying() {
  const { page, name } = here();
  return () => here().page === page && here().name === name;
}

/** One at a time, so that a slow page cannot replace the one that was asked for after it. */
function arrive() {
  if (!history.state?.step) history.replaceState({ step: unique() }, "");
  const [next, address] = [history.state.step, here()];
  showing = showing.then(async () => {
    if (history.state?.step !== next) return;
    if (next !== step) leaving.forEach((note) => note());
    step = next;
    for (const old of [...memories.keys()].slice(0, -MOST_REMEMBERED)) memories.delete(old);
    await show(address);
  });
}

/** @param {(address: Address) => Promise<void>} showPage It must not fail. */
export function follow(showPage) {
  show = showPage;
  history.scrollRestoration = "manual";
  addEventListener("hashchange", arrive);
  addEventListener("click", (event) => {
    const href = event.target instanceof Element && event.target.closest("a")?.getAttribute("href");
    if (href !== location.hash || event.defaultPrevented || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    go(href);
  });
  arrive();
}
