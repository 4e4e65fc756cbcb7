// The search box and its list.

import { button, find, make, marked } from "./dom.js";
import { search } from "./search.js";
import { wordsOf } from "./words.js";

const AT_FIRST = 40;

/** @type {import("./features.js").Feature} */
export const finder = {
  keys: { "/": ({ root }) => find(root, "#search", HTMLInputElement).select() },
  mount(reading) {
    const header = find(reading.root, "header", HTMLElement);
    const [box, list] = [find(header, "#search", HTMLInputElement), find(header, "#found", HTMLElement)];
    /** @param {number} most */
    const fill = (most) => {
      const [found, words] = [search(reading.book, box.value), wordsOf(box.value)];
      /** @type {HTMLElement[]} */
      const rows = found.slice(0, most).map(({ anchor, title, text }) =>
        marked(make("a", { href: reading.linkTo(anchor, { find: box.value.trim() }) }, make("b", {}, title), text), words),
      );
      const showRest = () => {
        box.focus();
        fill(Infinity);
        list.querySelectorAll("a")[most].focus();
      };
      if (found.length > most) rows.push(make("p", {}, `These are the first ${most} of ${found.length}. `, button("Show the rest", showRest)));
      if (words.length && !found.length) rows.push(make("p", { role: "status" }, "Nothing has all those words."));
      list.replaceChildren(...rows.map((row) => make("li", {}, row)));
    };
    box.oninput = () => fill(AT_FIRST);
    box.onfocus = () => list.children.length || fill(AT_FIRST);
    list.onclick = ({ target }) => target instanceof Element && target.closest("a") && list.replaceChildren();
    list.onmousedown = (event) => event.preventDefault();
    header.addEventListener("focusout", () =>
      setTimeout(() => document.activeElement === box || list.contains(document.activeElement) || list.replaceChildren()),
    );
    header.onkeydown = (event) => {
      const stops = [box, .../** @type {NodeListOf<HTMLElement>} */ (list.querySelectorAll("a, button"))];
      const at = stops.findIndex((stop) => stop === event.target);
      const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
      if (at < 0) return;
      if (event.key === "Enter" && at === 0) stops[1]?.click();
      if (event.key === "Escape") reading.key.root.focus();
      if (!step) return;
      event.preventDefault();
      stops[at + step]?.focus();
    };
  },
};
