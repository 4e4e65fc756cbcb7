// An adventure's text, as the server sends it, and the places in it.

import { address, ask } from "./api.js";
import { make } from "./dom.js";

/** @typedef {{target: string, locked: boolean, note: string, whole?: string}} Part */
/** @typedef {{name: string, title: string, maps: {stem: string, caption: string}[], html: string}} Chapter */
/** @typedef {{revealed: string[], cleared: string[], turn: number, clock: number, map: string | null, handout: string | null}} Play */
/** @typedef {{id: string, cue: string, at: string | null, words: string}} Handout */
/** @typedef {{title: string, version: string, link: string | null, undo: string | null, redo: string | null, problems: string[],
 *   orphans: {path: string, text: string}[], style: string, time: string, season: string, grid: boolean,
 *   has_sites: boolean, paper: string, is_one_shot: boolean, can_print: boolean, has_one_page: boolean, themes: string[],
 *   warning: string | null, villain: string, whereabouts: string[], chapters: Chapter[], parts: Record<string, Part | undefined>,
 *   rooms: Record<string, string | undefined>, play: Play, screen: string, handouts: Handout[]}} Book */
/** `section` is the anchor that the menu has for it. @typedef {{title: string, chapter: Chapter, section: string}} Heading */

export const OWN_CONTENT = "chapter-yours";

/** @param {string} name @returns {Promise<Book>} */
export async function readBook(name) {
  /** @type {Book} */
  const book = await ask(address("adventures", name));
  for (const chapter of book.chapters) {
    // These headings are numbered through the book, and a reroll would send their addresses elsewhere.
    const stable = (/** @type {string} */ title) => `${chapter.name}-${title}`.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, "-");
    chapter.html = chapter.html
      .replace(/<(h\d) id="part-\d+">([^<]*)/g, (_, tag, title) => `<${tag} id="${stable(title)}">${title}`)
      .replace(/(?<=<p><i>[^<]*), site:[\w-]+\./g, ".");
  }
  if (book.whereabouts.length) book.chapters.push(ownContent(book));
  return book;
}

/** @param {Book} book @returns {Chapter} */
function ownContent({ whereabouts, rooms }) {
  /** @param {string} line */
  const item = (line) => {
    const linked = line.split(/(\b\d+\.\d+\b)/).map((piece) => (rooms[`room-${piece}`] ? make("a", { href: `#room-${piece}` }, piece) : piece));
    return make("li", {}, make("p", {}, ...linked));
  };
  const [title, about] = ["Your Own Monsters and Items", "Where each of those in your own tables went, and which were left out."];
  const text = make("div", {}, make("h2", { id: OWN_CONTENT }, title), make("p", {}, about), make("ul", {}, ...whereabouts.map(item)));
  return { name: "yours", title, maps: [], html: text.innerHTML };
}

/** The server has escaped all text in it. @param {Chapter} chapter @returns {DocumentFragment} */
export function parsed(chapter) {
  return make("template", { innerHTML: chapter.html }).content;
}

/** @type {WeakMap<Book, Map<string, Heading>>} */
const contents = new WeakMap();

/** @param {Book} book @returns {Map<string, Heading>} By anchor, in the book's order. */
export function headings(book) {
  const all = contents.get(book) ?? new Map();
  for (const chapter of all.size ? [] : book.chapters) {
    let section = "";
    for (const { id, tagName, textContent } of parsed(chapter).querySelectorAll("[id]")) {
      if (tagName === "H2") section = id;
      all.set(id, { title: textContent, chapter, section });
    }
  }
  contents.set(book, all);
  return all;
}

/** @param {Chapter} chapter @returns {string} */
export function anchorOf(chapter) {
  return / id="([^"]*)"/.exec(chapter.html)?.[1] ?? "";
}

/** Any hex can be chosen, though most have no entry. @param {Book} book @param {string} anchor @returns {Chapter | undefined} */
export function chapterWith(book, anchor) {
  const unkeyed = /^hex-\d+$/.test(anchor) ? book.chapters.find((chapter) => chapter.name === "wilderness") : undefined;
  return headings(book).get(anchor)?.chapter ?? unkeyed;
}

/** @param {Book} book @returns {[string, string][]} The anchor of each site's chapter, and the same by its hex. */
function sites(book) {
  const mapped = book.chapters.filter(({ name }) => name.startsWith("site:"));
  return mapped.map((chapter) => [anchorOf(chapter), `site-${/\d+/.exec(chapter.title)}`]);
}

/** @param {string} anchor @param {string[][]} pairs */
function swapped(anchor, pairs) {
  const pair = pairs.find(([from]) => anchor === from) ?? pairs.find(([from]) => anchor.replace(/-\d+$/, "") === from);
  return pair ? pair[1] + anchor.slice(pair[0].length) : anchor;
}

/** A rerolled site has another name, so an address gives its hex. @param {Book} book @param {string} anchor @returns {string} */
export function lasting(book, anchor) {
  return anchor.startsWith("site-") ? swapped(anchor, sites(book)) : anchor;
}

/** What an address leads to, or else the chapter that it was in.
 * @param {Book} book @param {string} asked @returns {{anchor: string, isGone: boolean}} */
export function resolve(book, asked) {
  const anchor = swapped(asked, sites(book).map((pair) => pair.reverse()));
  const whole = anchor.replace(/^room-(\d+).*/, "level-$1").replace(/^(?:place|mystery)-(\d+).*/, "town-$1").replace(/^(site-.+)-\d+$/, "$1");
  const found = [anchor, whole, "level-1"].find((it) => chapterWith(book, it)) ?? anchorOf(book.chapters[0]);
  return { anchor: found, isGone: asked !== "" && asked !== OWN_CONTENT && found !== anchor };
}

/** What can be changed under a heading. A town's hex is its town.
 * @param {Book} book @param {string} anchor @returns {Part | undefined} */
export function partAt(book, anchor) {
  const hex = /^hex-(\d+)$/.exec(anchor)?.[1];
  const unkeyed = hex ? { target: `hex:${hex}`, locked: false, note: "" } : undefined;
  return (hex ? book.parts[`town-${hex}`] : undefined) ?? book.parts[anchor] ?? unkeyed;
}

/** Unlike an anchor, this never comes to mean something else after a reroll. @param {Book} book @param {string} anchor */
export function identityOf(book, anchor) {
  const title = anchor.startsWith("place-") ? headings(book).get(anchor)?.title : undefined;
  return book.rooms[anchor] ?? (title ? `${anchor} ${title}` : (partAt(book, anchor)?.target ?? anchor));
}

/** @param {Book} book @param {string} identity @returns {boolean} */
export function holds(book, identity) {
  return [...headings(book).keys(), identity.replace(/^hex:/, "hex-")].some((it) => chapterWith(book, it) && identityOf(book, it) === identity);
}

/** @param {string} title @returns {string} Without its number on the map, or what follows in brackets. */
export function nameIn(title) {
  return title.replace(/^(Hex )?\S*\d\S* /, "").replace(/ \(.*/, "");
}

/** @param {Book} book @param {string} target Such as `site:ID`. @returns {string | undefined} */
export function nameOf(book, target) {
  const anchor = Object.keys(book.parts).find((it) => book.parts[it]?.target === target);
  const title = headings(book).get(anchor ?? "")?.title;
  return title && nameIn(title);
}
