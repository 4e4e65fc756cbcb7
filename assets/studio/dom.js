// Builds the page. Strings always become text.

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

/** @param {string} id @returns {DocumentFragment} */
export function template(id) {
  return document.importNode(find(document, `template#${id}`, HTMLTemplateElement).content, true);
}

/** @param {string} words @returns {string} */
export function capitalised(words) {
  return words.charAt(0).toUpperCase() + words.slice(1);
}

/** @param {string} id @returns {string} */
export function inWords(id) {
  return capitalised(id.replaceAll("-", " "));
}

/** Turns the command line's "room:3.14" into "room 3.14". @param {string} sentence @returns {string} */
export function spoken(sentence) {
  return sentence.replace(/\b(level|room|hex|site|town):(?=\w)/g, "$1 ");
}

/** @param {string[]} ids @returns {HTMLOptionElement[]} */
export function options(ids) {
  return ids.map((id) => new Option(inWords(id), id));
}

/** @param {string} words @param {(button: HTMLButtonElement) => unknown} press @returns {HTMLButtonElement} */
export function button(words, press) {
  const made = make("button", { type: "button" }, words);
  made.addEventListener("click", () => press(made));
  return made;
}

export function clearErrors() {
  document.querySelectorAll(".error").forEach((error) => error.remove());
}

/** @param {unknown} error @returns {HTMLElement} */
export function errorBox(error) {
  return make("p", { className: "error", role: "alert" }, error instanceof Error ? error.message : String(error));
}

/** Says what went wrong beside its cause. @param {Element} cause @param {unknown} error */
export function showError(cause, error) {
  clearErrors();
  const box = errorBox(error);
  cause.after(box);
  for (let fold = cause.closest("details"); fold; fold = fold.parentElement?.closest("details") ?? null) fold.open = true;
  box.scrollIntoView({ block: "nearest" });
}

/** @param {string} words @returns {HTMLElement} */
export function working(words) {
  return make("p", { className: "working", role: "status" }, make("progress"), make("span", {}, words));
}

/** Shows a page under the masthead. @param {string} title @param {string} tab @param {Node} content */
export function showPage(title, tab, content) {
  const masthead = template("masthead");
  masthead.querySelector(`nav a[href="${tab}"]`)?.setAttribute("aria-current", "page");
  document.title = title;
  find(document, "#view", HTMLElement).replaceChildren(masthead, content);
}
