// The adventures or batches that she has made, and those that she has removed.

import { address, ask, picture } from "./api.js";
import { button, make } from "./dom.js";
import { Drafts, keepingFocus } from "./drafts.js";
import { downloadFolder } from "./moving.js";
import { link } from "./place.js";
import { counted } from "./words.js";
import { tell, work } from "./work.js";

/** @typedef {import("./api.js").Listing} Listing */
/** @typedef {import("./api.js").Shelf} Shelf */

const DATE = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });
/** Each is drawn when it is asked for, so it is asked for once. @type {Map<string, HTMLImageElement>} */
const covers = new Map();

/** Draws the shelf again, if it is in view. */
export async function refreshShelf() {
  if (!document.querySelector(".shelf")) return;
  /** @type {Shelf} */
  const shelf = await ask(address("shelf"));
  const root = document.querySelector(".shelf");
  if (root instanceof HTMLElement) keepingFocus(root, () => fillShelf(root, shelf));
}

/** @param {HTMLElement} root Its `data-kind` is `adventure` or `batch`. @param {Shelf} shelf */
export function fillShelf(root, { folders, removed }) {
  const kind = root.dataset.kind ?? "";
  const [made, gone] = [folders, removed].map((all) => all.filter(({ batch }) => Boolean(batch) === (kind === "batch")));
  const ways = (/** @type {Listing} */ it) => make("p", { className: "actions" }, tidying("Put back", "restore", it), deleting(it));
  const goneItem = (/** @type {Listing} */ it) => make("li", {}, make("div", {}, make("b", {}, it.title), make("p", {}, it.about), ways(it)));
  root.replaceChildren(
    made.length ? make("ul", {}, ...made.map((it) => item(kind, it))) : make("p", {}, "None yet."),
    gone.length ? new Drafts(kind).fold("Removed", make("ul", {}, ...gone.map(goneItem))) : "",
  );
}

/** @param {string} kind @param {Listing} listing */
function item(kind, listing) {
  const { name, title, about, summary, changed, batch } = listing;
  const [cover, date] = [covers.get(`${name} ${changed}`) ?? picture(address("shelf", name), ""), new Date(changed * 1000)];
  covers.set(`${name} ${changed}`, cover);
  cover.onerror = () => (cover.hidden = true);
  const foot = make("p", { className: "foot" }, make("time", { dateTime: date.toISOString() }, DATE.format(date)));
  foot.append(Object.assign(button("Download", () => downloadFolder(name)), { ariaLabel: `Download: ${title}` }));
  if (name !== "-" && !batch?.is_running) foot.append(tidying("Remove", "remove", listing));
  const words = [make("p", {}, `${about}.`), summary ? make("p", { className: "summary" }, summary) : ""];
  const state = batch && !batch.is_whole ? unfinished(name, batch, refreshShelf) : "";
  return make("li", {}, make("div", { className: "cover" }, cover), make("div", {}, make("a", { href: link(kind, [name]) }, title), ...words, state, foot));
}

/** @param {string} words @param {"remove" | "restore"} action @param {{name: string, title: string}} listing @returns {HTMLElement} */
function tidying(words, action, { name, title }) {
  const tidy = () =>
    work({ doing: `Moving ${title}`, lane: name, once: `${action} ${name}` }, async () => {
      /** @type {{name: string}} */
      const moved = await ask(address("shelf"), { action, name });
      await refreshShelf();
      if (action === "restore") tell(`${title} is back on the shelf.`);
      else tell(make("span", {}, `${title} is removed. `, tidying("Put it back", "restore", { name: moved.name, title })));
    });
  const made = Object.assign(button(words, tidy), { ariaLabel: `${words}: ${title}` });
  made.dataset.keep = `${action} ${name}`;
  return made;
}

/** It takes two presses. @param {Listing} listing @returns {HTMLElement} */
function deleting({ name, title }) {
  const remove = () =>
    work({ doing: `Deleting ${title}`, once: `delete ${name}` }, async () => {
      await ask(address("shelf"), { action: "delete", name });
      await refreshShelf();
      tell(`${title} is deleted.`);
    });
  const askFirst = () => tell(`${title} will be gone for good, with its notes.`, button("Delete it", remove));
  return Object.assign(button("Delete for good", askFirst), { ariaLabel: `Delete for good: ${title}` });
}

/** Says how far a batch has got, and offers to finish it.
 * @param {string} name @param {import("./api.js").BatchState} state @param {() => unknown} refresh @returns {HTMLElement} */
export function unfinished(name, { made, wanted, is_running }, refresh) {
  const finish = () =>
    work({ doing: `Finishing ${name}`, lane: name, once: `finish ${name}` }, (report) => ask(address("batches", name), { action: "finish" }, report)).then(refresh);
  const words = `${is_running ? "Still being made" : "Not finished"}: it has ${made} of its ${counted(wanted, "map")}. `;
  return make("p", { className: "unfinished" }, words, is_running ? button("Look again", refresh) : button("Finish it", finish));
}
