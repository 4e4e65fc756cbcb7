// One adventure: a chapter's map beside its key.

import { CONFLICT, Refusal, address, ask } from "./api.js";
import { anchorOf, chapterWith, headings, holds, identityOf, lasting, nameOf, parsed, readBook, resolve } from "./book.js";
import { Chart } from "./chart.js";
import { find, isShortcut, make, marked, show, template } from "./dom.js";
import { Drafts } from "./drafts.js";
import { FEATURES } from "./features.js";
import { Key } from "./key.js";
import { MapPane } from "./map-pane.js";
import { amend, go, here, link, memory } from "./place.js";
import { spoken, wordsOf } from "./words.js";
import { tell, work } from "./work.js";

/** @typedef {import("./book.js").Book} Book */
/**
 * @typedef {object} Acting
 * @property {string} [doing] Such as "Saving your note".
 * @property {string} [slot] The id of the element that a refusal stands under.
 * @property {string} [at] The anchor of what is changed. If earlier work rerolls that away, nothing is done.
 * @property {() => void} [saved] Called before the page is drawn again, to drop the drafts that are now stored.
 */

/** One for each adventure, so that work which she left behind and the page that she comes back to share a book.
 * @type {Map<string, Reading>} */
const opened = new Map();

addEventListener("keydown", (event) => {
  const reading = [...opened.values()].find(({ root }) => root.isConnected);
  const press = [{ keys: KEYS }, ...FEATURES].map(({ keys }) => keys?.[event.key]).find(Boolean);
  if (!reading || !press || event.defaultPrevented || !isShortcut(event)) return;
  event.preventDefault();
  press(reading);
});

/** @type {Record<string, (reading: Reading) => void>} */
const KEYS = {
  m: ({ chart }) => chart.viewport.focus(),
  k: (reading) => reading.focusEntry(),
  n: (reading) => reading.step(1),
  p: (reading) => reading.step(-1),
};

/** @param {import("./place.js").Address} place */
export async function showAdventure({ name, anchor, query }) {
  let reading = opened.get(name);
  if (!reading?.root.isConnected) {
    const book = await readBook(name);
    reading = Object.assign(reading ?? new Reading(name, book), { book });
    opened.set(name, reading);
    show(book.title, reading.root);
  }
  reading.go(anchor, query);
}

export class Reading {
  root = find(template("adventure"), ".table", HTMLElement);
  key = new Key(find(this.root, ".key", HTMLElement));
  chart = new Chart(find(this.root, ".chart", HTMLElement));
  menu = find(this.root, ".chapters", HTMLSelectElement);
  /** The heading that is chosen, and the words that she searched for to get there. */
  anchor = "";
  sought = "";

  /** @param {string} name @param {Book} book */
  constructor(name, book) {
    this.name = name;
    this.book = book;
    this.chapter = book.chapters[0];
    this.map = new MapPane(this);
    this.menu.onchange = () => go(this.linkTo(this.menu.value));
    for (const feature of FEATURES) feature.mount?.(this);
  }

  /** @param {string} anchor @param {Record<string, string>} [query] @returns {string} */
  linkTo = (anchor, query) => link("adventure", [this.name, lasting(this.book, anchor)], query);

  /** @param {string} anchor @returns {Drafts} Those of what stands under a heading now. */
  draftsAt(anchor) {
    return new Drafts(`${this.name}/${identityOf(this.book, anchor)}`);
  }

  /** @param {string} sentence @returns {string} */
  spoken = (sentence) => spoken(sentence, (target) => nameOf(this.book, target));

  /** @param {string} asked @param {URLSearchParams} query @returns {boolean} Whether the book has it. */
  choose(asked, query) {
    const { anchor, isGone } = resolve(this.book, asked);
    Object.assign(this, { anchor, chapter: chapterWith(this.book, anchor), sought: query.get("find") ?? "" });
    this.map.choose(query.get("map"));
    amend(this.linkTo(anchor, Object.fromEntries(query)));
    return !isGone;
  }

  /** @param {string} asked @param {URLSearchParams} query */
  go(asked, query) {
    if (!this.choose(asked, query)) tell("That entry is no longer in the adventure.");
    this.write();
    if (!this.key.return()) this.land();
    // The menu and the map are each worked with a run of presses.
    if (!this.menu.matches(":focus") && !this.chart.root.contains(document.activeElement)) this.focusEntry();
    this.map.draw();
  }

  land() {
    const heading = this.anchor === anchorOf(this.chapter) ? null : document.getElementById(this.anchor);
    this.key.land(heading, this.key.root.querySelector("mark"));
  }

  focusEntry() {
    Object.assign(document.getElementById(this.anchor) ?? this.key.root, { tabIndex: -1 }).focus({ preventScroll: true });
  }

  /** Goes to the next entry of the chapter, or the last. @param {number} by */
  step(by) {
    const anchors = [...this.key.root.querySelectorAll("article > [id]:is(h3, h4)")].map(({ id }) => id);
    const next = anchors[anchors.indexOf(this.anchor) + by];
    if (next) go(this.linkTo(next));
  }

  /** Sets the chapter's text and controls. The page has its final layout when this returns. */
  write() {
    const { book, chapter, anchor } = this;
    const text = parsed(chapter);
    if (!text.getElementById(anchor)) {
      const about = make("p", {}, "Nothing is keyed here. A reroll gives it a site.");
      text.children[0].after(make("article", {}, make("h3", { id: anchor }, `Hex ${anchor.slice(4)}`), about));
    }
    for (const it of text.querySelectorAll("a[href^='#']")) it.setAttribute("href", this.linkTo(it.getAttribute("href")?.slice(1) ?? ""));
    const heading = text.getElementById(anchor);
    heading?.closest("article, li")?.classList.add("chosen");
    for (const block of heading ? passageFrom(heading) : []) marked(block, wordsOf(this.sought));
    for (const feature of FEATURES) feature.write?.(this, text);
    for (const table of text.querySelectorAll("table")) letScroll(table);
    if (book.warning) text.children[0].after(make("p", { role: "note" }, `Warning for maps and PDFs: ${book.warning}.`));
    this.root.classList.toggle("no-map", !this.map.stem);
    this.key.set(text);

    const sections = [...headings(book)].filter(([id, { section }]) => id === section);
    this.menu.replaceChildren(...sections.map(([id, { title }]) => new Option(title, id)));
    this.menu.value = headings(book).get(anchor)?.section ?? anchorOf(chapter);
    document.title = book.title;
    this.mark();
  }

  mark() {
    this.chart.mark("chosen", (anchor) => anchor === this.anchor);
    for (const feature of FEATURES) feature.mark?.(this);
  }

  /** Draws the text again where it is, such as when a feature opens an editor in it. */
  rewrite() {
    if (!this.root.isConnected) return;
    this.key.keepUp();
    this.write();
    if (!this.key.return()) this.land();
  }

  /** Reads the adventure again, and stays at the same place in it. */
  async refresh() {
    const [asked, sheet] = [this.anchor, this.root.isConnected ? this.map.fetch() : undefined];
    const [before, book] = [this.book, await readBook(this.name)];
    this.book = book;
    if (!this.root.isConnected || here().name !== this.name) return;
    this.key.keepUp();
    const isThere = this.choose(lasting(before, this.anchor), here().query);
    if (!isThere) delete memory().bookmark;
    this.rewrite();
    await this.map.draw(asked === this.anchor ? sheet : undefined);
  }

  /** Asks her first, if it would lose an edit of hers. @param {Record<string, unknown>} change */
  async send(change) {
    const post = (more = {}) => ask(address("adventures", this.name), { version: this.book.version, ...change, ...more });
    try {
      return await post();
    } catch (error) {
      if (!(error instanceof Refusal && error.asks && this.root.isConnected)) throw error;
      const dialog = find(this.root, "dialog.asking", HTMLDialogElement);
      find(dialog, "p", HTMLElement).textContent = `${error.message} Undo would bring them back.`;
      Object.assign(dialog, { returnValue: "" }).showModal();
      await new Promise((closed) => dialog.addEventListener("close", closed, { once: true }));
      return dialog.returnValue ? post({ force: true }) : {};
    }
  }

  /** Makes a change, after all that she asked for before it.
   * @param {Record<string, unknown>} change @param {Acting} [how] @returns {Promise<boolean>} Whether it was made. */
  act(change, { doing = "Saving", slot = "", at, saved } = {}) {
    const [identity, anchor] = [at && identityOf(this.book, at), this.anchor];
    const cause = () => (this.root.isConnected && this.anchor === anchor ? document.getElementById(slot) : null);
    // A second press of a reroll is a slip, since she has not yet seen the first.
    const once = "seed" in change ? `${this.name} ${JSON.stringify(change)}` : undefined;
    return work({ doing, lane: this.name, once, cause }, async () => {
      if (identity && !holds(this.book, identity)) throw new Error("That has just been rerolled away, so nothing more was done to it.");
      let isPreviewed = false;
      try {
        if ("seed" in change) {
          change = { ...change, seed: change.seed ?? (await ask(address("seed"))) };
          isPreviewed = await this.map.preview(change);
        }
        /** @type {{said?: string[], asides: string[]}} */
        const { said, asides } = await this.send(change);
        if (!said) return;
        saved?.();
        await this.refresh();
        tell(...[said[0], ...asides, ...said.slice(1)].filter(Boolean).map(this.spoken));
      } catch (error) {
        // Either way, what is shown is no longer what is stored.
        if (isPreviewed || (error instanceof Refusal && error.status === CONFLICT)) await this.refresh().catch(() => {});
        throw error;
      }
    });
  }
}

/** @param {Element} heading @returns {Element[]} It, and all that stands under it. */
function passageFrom(heading) {
  const blocks = [heading.closest("article") ?? heading];
  for (let next = blocks[0].nextElementSibling; next?.matches("p, ul, ol, table"); next = next.nextElementSibling) blocks.push(next);
  return blocks;
}

/** A table that is too wide for a phone scrolls by itself. @param {HTMLTableElement} table */
function letScroll(table) {
  const frame = make("div", { className: "scrolls" });
  table.before(frame);
  if (table.rows[0]?.cells.length > 3) Object.assign(frame, { tabIndex: 0, role: "group", ariaLabel: "Table" });
  frame.append(table);
}
