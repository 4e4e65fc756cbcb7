// Builds the page. Strings always become text.

import { folded, inWords } from "./words.js";

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} [properties]
 * @param {(Node | string)[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/**
 * @template {Element} Kind
 * @param {ParentNode} within
 * @param {string} selector
 * @param {new () => Kind} kind
 * @returns {Kind}
 */
export function find(within, selector, kind) {
  const found = within.querySelector(selector);
  if (found instanceof kind) return found;
  throw new Error(`the page has no ${selector}`);
}

/** A name that nothing else has. `crypto.randomUUID` is missing from a page that came over plain HTTP. @returns {string} */
export function unique() {
  return crypto.getRandomValues(new Uint32Array(4)).join("-");
}

/** @param {string} id @returns {DocumentFragment} */
export function template(id) {
  return document.importNode(find(document, `template#${id}`, HTMLTemplateElement).content, true);
}

/** @param {string[]} ids @returns {HTMLOptionElement[]} */
export function options(ids) {
  return ids.map((id) => new Option(inWords(id), id));
}

/** @param {string} words @param {(button: HTMLButtonElement) => unknown} press @returns {HTMLButtonElement} */
export function button(words, press) {
  const made = make("button", { type: "button" }, words);
  made.dataset.keep = words;
  made.addEventListener("click", () => press(made));
  return made;
}

/** @param {string} words @param {boolean} checked @param {(isOn: boolean) => unknown} [change] @returns {HTMLLabelElement} */
export function tick(words, checked, change) {
  const box = make("input", { type: "checkbox", checked, onchange: () => change?.(box.checked) });
  box.dataset.keep = words;
  return make("label", { className: "tick" }, box, words);
}

/** @param {unknown} error @returns {HTMLElement} */
export function errorBox(error) {
  return make("p", { className: "error", role: "alert" }, error instanceof Error ? error.message : String(error));
}

/** Says what went wrong beside its cause, until she next asks for anything. @param {Element} cause @param {unknown} error */
export function showError(cause, error) {
  const box = errorBox(error);
  box.classList.add("passing");
  cause.after(box);
  unfoldTo(cause);
  box.scrollIntoView({ block: "nearest" });
}

/** @param {Element} element */
export function unfoldTo(element) {
  for (let fold = element.closest("details"); fold; fold = fold.parentElement?.closest("details") ?? null) fold.open = true;
}

/** Puts stretches of the text under `root` into elements of their own.
 * @param {Node} root @param {(text: Text) => [number, number][]} stretches Each from and to, in order.
 * @param {(words: string) => Node} wrap */
export function wrapText(root, stretches, wrap) {
  const [walker, texts] = [document.createTreeWalker(root, NodeFilter.SHOW_TEXT), /** @type {Text[]} */ ([])];
  while (walker.nextNode()) texts.push(/** @type {Text} */ (walker.currentNode));
  for (const text of texts) {
    for (const [from, to] of stretches(text).reverse()) {
      const stretch = text.splitText(from);
      stretch.splitText(to - from);
      stretch.replaceWith(wrap(stretch.data));
    }
  }
}

/** @param {Text} text @param {RegExp} pattern @param {string} [within] @returns {[number, number][]} */
export function matches(text, pattern, within = text.data) {
  return [...within.matchAll(pattern)].map((found) => [found.index, found.index + found[0].length]);
}

/** @template {Node} Root @param {Root} root @param {string[]} words Folded. @returns {Root} */
export function marked(root, words) {
  const pattern = new RegExp(words.map((word) => word.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")).join("|"), "g");
  if (words.length) wrapText(root, (text) => matches(text, pattern, folded(text.data)), (found) => make("mark", {}, found));
  return root;
}

/** @param {KeyboardEvent} event @returns {boolean} Whether a plain letter is free to be a shortcut. */
export function isShortcut({ target, ctrlKey, metaKey, altKey }) {
  const isTyping = target instanceof Element && target.closest("input:not([type=checkbox]), textarea, select, [contenteditable], dialog");
  return !isTyping && !ctrlKey && !metaKey && !altKey;
}

/** Shows a page under the masthead. @param {string} title @param {string} tab @param {Node} content */
export function showPage(title, tab, content) {
  const masthead = template("masthead");
  masthead.querySelector(`nav a[href="${tab}"]`)?.setAttribute("aria-current", "page");
  show(title, masthead, content);
}

/** @param {string} title @param {Node[]} content */
export function show(title, ...content) {
  document.title = title;
  find(document, "#view", HTMLElement).replaceChildren(...content);
}
