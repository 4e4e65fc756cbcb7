// Lists the sections of the page that hold every word in the search box, those with the words in their heading first.

/** @typedef {{ id: string, title: string, text: string, folded: string }} Section */

const MOST_SHOWN = 60;
const CONTEXT = 50;

/**
 * Without case, accents or curly quotes.
 * @param {string} text
 * @returns {string}
 */
function fold(text) {
  return text.normalize("NFD").replace(/\p{M}/gu, "").replace(/[‘’]/g, "'").replace(/[“”]/g, '"').toLowerCase();
}

/**
 * @param {Element} heading
 * @returns {Section}
 */
function sectionUnder(heading) {
  let text = "";
  for (let next = heading.nextElementSibling; next?.matches("p, ul, table, figure"); next = next.nextElementSibling) {
    text += [next, ...next.querySelectorAll("p")].map((part) => (part.matches("p") ? `${part.textContent} ` : "")).join("");
  }
  const title = heading.textContent ?? "";
  return { id: heading.id, title, text, folded: fold(`${title} ${text}`) };
}

/**
 * @param {Section} section
 * @param {string} word
 * @returns {HTMLLIElement}
 */
function result(section, word) {
  const [item, link, title] = [document.createElement("li"), document.createElement("a"), document.createElement("b")];
  const start = Math.max(0, fold(section.text).indexOf(word) - CONTEXT);
  title.textContent = section.title;
  link.href = `#${section.id}`;
  link.append(title, `${start > 0 ? "…" : ""}${section.text.slice(start, start + 3 * CONTEXT)}…`);
  item.append(link);
  return item;
}

const box = /** @type {HTMLInputElement} */ (document.getElementById("search"));
const list = /** @type {HTMLOListElement} */ (document.getElementById("found"));
const sections = [...document.querySelectorAll("main :is(h2, h3, h4)")].map(sectionUnder);

/** @returns {void} */
function search() {
  const words = fold(box.value).split(/\s+/).filter(Boolean);
  /** @type {(text: string) => boolean} */
  const hasAll = (text) => words.every((word) => text.includes(word));
  const found = words.length > 0 ? sections.filter((section) => hasAll(section.folded)) : [];
  /** A line of the index of people comes after the entry that it leads to. @type {(section: Section) => number} */
  const rank = ({ id, title }) => (id.startsWith("person-") ? 2 : Number(!hasAll(fold(title))));
  found.sort((a, b) => rank(a) - rank(b));
  list.replaceChildren(...found.slice(0, MOST_SHOWN).map((section) => result(section, words[0])));
  if (words.length > 0 && found.length === 0) list.append("Nothing found.");
  if (found.length > MOST_SHOWN) list.append(`${found.length - MOST_SHOWN} more: add a word to narrow the search.`);
}

box.addEventListener("input", search);
box.addEventListener("focus", search);
box.addEventListener("keydown", (event) => event.key === "Enter" && list.querySelector("a")?.click());
document.addEventListener("click", (event) => event.target !== box && list.replaceChildren());
