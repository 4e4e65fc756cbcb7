// An adventure's text, as the server sends it, and finding things in it.

import { make } from "./dom.js";

/** @typedef {{target: string, locked: boolean, note: string}} Part */
/** @typedef {{name: string, title: string, maps: {stem: string, caption: string}[], html: string}} Chapter */
/** @typedef {{title: string, version: string, undo: string | null, style: string, time: string, season: string, grid: boolean,
 *   has_sites: boolean, paper: string, is_one_shot: boolean, themes: string[],
 *   warning: string | null, chapters: Chapter[], parts: Record<string, Part | undefined>}} Book */
/** @typedef {{anchor: string, title: string, text: string}} Passage */

const MOST_FOUND = 40;

/** @param {Book} book @param {string} anchor @returns {Chapter | undefined} */
export function chapterWith(book, anchor) {
  const unkeyed = anchor.startsWith("hex-") ? book.chapters.find((chapter) => chapter.name === "wilderness") : undefined;
  return book.chapters.find((chapter) => chapter.html.includes(` id="${anchor}"`)) ?? unkeyed;
}

/** @param {Chapter} chapter @returns {string} */
export function anchorOf(chapter) {
  return / id="([^"]*)"/.exec(chapter.html)?.[1] ?? "";
}

/** The server has escaped all text in it. @param {Chapter} chapter @returns {DocumentFragment} */
export function parsed(chapter) {
  return make("template", { innerHTML: chapter.html }).content;
}

/** @type {WeakMap<Book, Passage[]>} */
const passages = new WeakMap();

/** @param {Book} book @returns {Passage[]} Each heading, with all that stands under it. */
function passagesOf(book) {
  /** @type {Passage[]} */
  const all = passages.get(book) ?? [];
  for (const element of all.length ? [] : book.chapters.flatMap((chapter) => [...parsed(chapter).children])) {
    const heading = element.id ? element : element.querySelector("[id]");
    if (heading) all.push({ anchor: heading.id, title: heading.textContent, text: "" });
    const lines = element.matches("p") ? [element] : [...element.querySelectorAll("p")];
    all[all.length - 1].text += lines.map((line) => `${line.textContent} `).join("");
  }
  passages.set(book, all);
  return all;
}

/** @param {string} text @returns {string} */
const plain = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").replaceAll("’", "'").toLowerCase();

/** Headings that match come first. @param {Book} book @param {string} query @returns {Passage[]} Each with an excerpt. */
export function search(book, query) {
  const words = plain(query).split(/\s+/).filter(Boolean);
  /** @param {string} text */
  const hasAll = (text) => words.length > 0 && words.every((word) => text.includes(word));
  const found = passagesOf(book).filter(({ title, text }) => hasAll(plain(`${title} ${text}`)));
  found.sort((a, b) => Number(hasAll(plain(b.title))) - Number(hasAll(plain(a.title))));
  return found.slice(0, MOST_FOUND).map(({ anchor, title, text }) => {
    const start = text.lastIndexOf(" ", plain(text).indexOf(words[0]) - 30) + 1;
    return { anchor, title, text: `${start ? "…" : ""}${text.slice(start, start + 120)}…` };
  });
}
