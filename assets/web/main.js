// The studio with no server. It puts workers behind the page's `front`, and then starts the same page as ever.

import { errorBox, find, make, template } from "../studio/dom.js";
import { front } from "../studio/front.js";
import { Crew } from "./crew.js";
import { loadEngine } from "./engine.js";
import { watchStorage } from "./keeping.js";
import { Store } from "./store.js";

/** The players' window is this page too, so that one file can be both. */
const IS_SCREEN = location.search === "?screen";

/** The rest of the engine is fetched soon after the first map is shown, or when she has been slow to ask for one. */
const [SETTLE_MS, DAWDLE_MS] = [500, 8000];

const bar = document.querySelector("progress");
const [engine, store] = [loadEngine((share) => bar && (bar.value = share)), new Store()];
const crew = new Crew(engine, store);

/** @param {string} url @param {import("../studio/front.js").Asking} [asking] @returns {Promise<string>} */
async function addressOfBlob(url, asking) {
  const response = await crew.send(url, asking);
  if (!response.ok) throw new Error(`there is no ${url}`);
  return URL.createObjectURL(await response.blob());
}

const forgotten = new FinalizationRegistry((/** @type {string} */ address) => URL.revokeObjectURL(address));

/** @type {typeof front.showPicture} */
function showPicture(image, url) {
  const watcher = new IntersectionObserver(async (seen) => {
    if (!seen.some(({ isIntersecting }) => isIntersecting)) return;
    watcher.disconnect();
    const address = await addressOfBlob(url, { isSpare: true }).catch(() => void image.dispatchEvent(new Event("error")));
    if (address) forgotten.register(image, (image.src = address));
  }, { rootMargin: "100%" });
  watcher.observe(image);
}

/** The fonts are in the engine, so the rules for them wait until it can be asked. */
function addFonts() {
  const rules = find(document, "#fonts", HTMLTemplateElement).content.textContent.trim().split("\n");
  return Promise.all(rules.map(async (rule) => {
    const [file, number] = /font-(\d)\.ttf/.exec(rule) ?? [""];
    const address = await addressOfBlob(`/fonts/${number}`);
    find(document, "style:not([media])", HTMLStyleElement).sheet?.insertRule(rule.replace(file, address));
  }));
}

async function start() {
  /** @type {typeof front} */
  const own = {
    send: (url, asking) => crew.send(url, asking),
    showPicture,
    screenPage: (token) => `${location.pathname}?screen#${token}`,
    isInPage: true,
    keeping: "",
  };
  // It has a name for scripts, which have no server to call.
  Object.assign(globalThis, { delvewright: Object.assign(front, own) });
  if (IS_SCREEN) {
    for (const style of document.querySelectorAll("style")) style.toggleAttribute("media") && (style.media = "not all");
    document.title = "The Players’ Screen";
    document.body.replaceChildren(template("screen"), ...document.querySelectorAll("#fonts, script.engine"));
  }
  await addFonts();
  const watcher = new MutationObserver(() => {
    if (!document.querySelector(".sheet img")) return;
    watcher.disconnect();
    setTimeout(engine.fetchRest, SETTLE_MS);
  });
  watcher.observe(document.body, { childList: true, subtree: true });
  setTimeout(engine.fetchRest, DAWDLE_MS);
  if (IS_SCREEN) return import("../studio/screen.js");
  watchStorage(store);
  return import("../studio/app.js");
}

start().catch((error) => {
  const advice = "See that you are online the first time, and reload. It needs an up-to-date browser.";
  document.body.replaceChildren(make("main", {}, make("h1", {}, "Delvewright Cannot Start"), make("p", {}, advice), errorBox(error)));
});
