// The search box and its list.

import { search } from "./book.js";
import { find, make } from "./dom.js";

addEventListener("keydown", (event) => {
  const box = document.querySelector("#search");
  const isTyping = event.target instanceof Element && event.target.matches("input, textarea");
  if (event.key !== "/" || isTyping || !(box instanceof HTMLElement)) return;
  event.preventDefault();
  box.focus();
});

/** @param {HTMLElement} header @param {() => import("./book.js").Book} book @param {(anchor: string) => string} linkTo */
export function offerSearch(header, book, linkTo) {
  const [box, list] = [find(header, "#search", HTMLInputElement), find(header, "#found", HTMLElement)];
  box.oninput = box.onfocus = () => {
    const found = search(book(), box.value).map(({ anchor, title, text }) => make("a", { href: linkTo(anchor) }, make("b", {}, title), text));
    const rows = found.length || !box.value.trim() ? found : [make("p", {}, "Nothing has all those words.")];
    list.replaceChildren(...rows.map((row) => make("li", {}, row)));
  };
  list.onclick = () => list.replaceChildren();
  list.onmousedown = (event) => event.preventDefault();
  header.addEventListener("focusout", ({ relatedTarget }) => {
    if (!(relatedTarget instanceof Node && list.contains(relatedTarget)) && relatedTarget !== box) setTimeout(() => list.replaceChildren());
  });
  header.onkeydown = (event) => {
    const stops = [box, ...list.querySelectorAll("a")];
    const at = stops.findIndex((stop) => stop === event.target);
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (at < 0) return;
    if (event.key === "Enter" && at === 0) stops[1]?.click();
    if (event.key === "Escape") list.replaceChildren();
    if (!step) return;
    event.preventDefault();
    stops[at + step]?.focus();
  };
}
