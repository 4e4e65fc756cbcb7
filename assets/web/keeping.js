// Tells her how safe her adventures are in this browser, and offers them as downloads when they are not.

import { button, make } from "../studio/dom.js";
import { front } from "../studio/front.js";
import { downloadFolder } from "../studio/moving.js";
import { warn } from "../studio/work.js";

/** Marks that she has been told once. The shelf goes on saying so. */
const TOLD = "delvewright told of storage";
const PROMISED = "They are kept in this browser, which has promised to keep them. Download one to have a copy, or to open it elsewhere.";
const NOT_PROMISED = "They are kept in this browser alone, which may clear them to make room. Download those that you want to keep.";

/** @param {string[]} names @returns {HTMLElement} */
function downloads(names) {
  return make("p", { className: "actions" }, ...names.map((name) => button(`Download ${name}`, () => downloadFolder(name))));
}

/** @param {import("./store.js").Store} store */
export function watchStorage(store) {
  const shelved = (/** @type {string[]} */ names) => names.filter((name) => !name.startsWith(".") && store.tops.get(name)?.entries.size);
  /** @type {HTMLElement | undefined} */
  let alarm;
  let [alarmed, hasAsked] = ["", false];

  /** @param {boolean} isPromised */
  const note = (isPromised) => {
    front.keeping = isPromised ? PROMISED : NOT_PROMISED;
    for (const line of document.querySelectorAll(".keeping")) line.textContent = front.keeping;
  };
  note(false);
  navigator.storage?.persisted?.().then(note, () => {});

  const askToKeep = async () => {
    const isPromised = Boolean(await navigator.storage?.persist?.().catch(() => false));
    note(isPromised);
    if (isPromised || localStorage.getItem(TOLD)) return;
    localStorage.setItem(TOLD, "yes");
    warn(make("p", {}, "This browser may clear what is made here. Download what you want to keep."), downloads(shelved([...store.tops.keys()]).slice(-1)));
  };

  store.onsave = () => {
    const { unsaved, fault } = store;
    if (!unsaved.length && !hasAsked) askToKeep().catch(() => {});
    hasAsked ||= !unsaved.length;
    if (String(unsaved) === alarmed && alarm?.isConnected) return;
    alarm?.remove();
    alarmed = String(unsaved);
    if (!unsaved.length) return;
    const isFull = fault instanceof Error && fault.name === "QuotaExceededError";
    const why = isFull ? "This browser’s storage is full. To make room, remove an adventure or a batch, and delete it for good." : "This browser will not store your work.";
    alarm = warn(make("p", { role: "alert" }, `${why} Your last changes are in this tab alone, so download them before you close it.`), downloads(shelved(unsaved)));
  };
  addEventListener("beforeunload", (event) => store.unsaved.length && event.preventDefault());
}
