// Finds words in an adventure.

import { parsed } from "./book.js";
import { folded, wordsOf } from "./words.js";

/** `leads` are the entries that it links to, if it is only a line of the index of people.
 * @typedef {{anchor: string, title: string, text: string, bold: string, leads: string[], all: string}} Passage */

const [BEFORE, EXCERPT] = [30, 130];

/** @type {WeakMap<import("./book.js").Book, Passage[]>} */
const passages = new WeakMap();

/** @param {import("./book.js").Book} book @returns {Passage[]} Each heading, with all that stands under it. */
function passagesOf(book) {
  /** @type {Passage[]} */
  const all = passages.get(book) ?? [];
  for (const element of all.length ? [] : book.chapters.flatMap((chapter) => [...parsed(chapter).children])) {
    const heading = element.id ? element : element.querySelector("h3, h4");
    if (heading) all.push({ anchor: heading.id, title: heading.textContent, text: "", bold: "", leads: [], all: "" });
    const [passage, said] = [all[all.length - 1], (/** @type {Element[]} */ parts) => parts.map((it) => `${it.textContent} `).join("")];
    passage.text += said(element.matches("p") ? [element] : [...element.querySelectorAll("p, li[id]")]);
    passage.bold += folded(said([...element.querySelectorAll("b")]));
    passage.all = folded(`${passage.title} ${passage.text}`);
    if (passage.anchor.startsWith("person-")) passage.leads = [...element.querySelectorAll("a")].map((link) => link.hash.slice(1));
  }
  passages.set(book, all);
  return all;
}

/** The likeliest first. @param {import("./book.js").Book} book @param {string} query @returns {Passage[]} Each with an excerpt. */
export function search(book, query) {
  const words = wordsOf(query);
  /** @param {string} text */
  const hasAll = (text) => words.length > 0 && words.every((word) => text.includes(word));
  const found = passagesOf(book).filter((passage) => hasAll(passage.all));
  const homes = found.filter(({ title }) => hasAll(folded(title))).flatMap(({ leads }) => leads);
  /** @param {Passage} passage */
  const rank = ({ anchor, title, bold }) => {
    if (anchor.startsWith("person-")) return 6;
    const [name, phrase] = [` ${folded(title)} `, ` ${words.join(" ")} `];
    return [name.startsWith(phrase), name.includes(phrase), homes.includes(anchor), hasAll(name), hasAll(bold), true].indexOf(true);
  };
  return found.map((passage) => ({ passage, rank: rank(passage) })).sort((a, b) => a.rank - b.rank).map(({ passage }) => {
    const { text } = passage;
    const at = [words.join(" "), ...words].map((it) => folded(text).indexOf(it)).find((at) => at >= 0) ?? 0;
    const start = text.lastIndexOf(" ", at - BEFORE) + 1;
    return { ...passage, text: `${start ? "…" : ""}${text.slice(start, start + EXCERPT)}${start + EXCERPT < text.length ? "…" : ""}` };
  });
}
