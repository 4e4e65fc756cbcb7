// Edits in the key. A press on a sentence opens its passage just below it, with what can be done to its thing.

import { address, ask } from "./api.js";
import { anchorOf, partAt } from "./book.js";
import { button, make } from "./dom.js";
import { isEditing, sendEdit, setEditing } from "./editing.js";
import { row } from "./tools.js";
import { inWords } from "./words.js";
import { work } from "./work.js";

/** @typedef {import("./adventure.js").Reading} Reading */
/** @typedef {{label: string, is_fixed: boolean, is_folk: boolean}} Thing */
/** @typedef {{target: string, field: string | null, passages: {field: string, text: string}[], things: Thing[] | null, creatures: string | null}} Described */
/** `line` is the paragraph that it stands under, and `at` that paragraph's heading.
 * @typedef {{part: Described, line: string, at: string, chapter: string, version: string, isWorkedOut: boolean}} Open */

const SLOT = "editor";
const GIST = 46;
const ROLLS = ["feature", "trap", "special", "treasure", "creatures"];

/** @type {WeakMap<Reading, Open>} */
const opened = new WeakMap();
/** @type {WeakMap<Reading, Promise<[string, string][]>>} */
const bestiaries = new WeakMap();

/** @type {import("./features.js").Feature} */
export const editText = {
  keys: { e: (reading) => openAt(reading, document.getElementById(reading.anchor) ?? reading.key.root.children[0]) },

  mount(reading) {
    for (const type of ["click", "dblclick"]) {
      reading.key.root.addEventListener(type, (event) => {
        const pressed = event.target instanceof Element ? event.target : null;
        const line = pressed?.closest("a, button, input, .tools") ? null : pressed?.closest("[data-line]");
        const isMeant = type === "click" ? isEditing(reading) && getSelection()?.isCollapsed : !isEditing(reading);
        if (line && isMeant && event instanceof MouseEvent) openAt(reading, line, event);
      });
    }
  },

  write(reading, text) {
    text.querySelectorAll("h2, h3, h4, p").forEach((line, i) => line.setAttribute("data-line", String(i)));
    const open = opened.get(reading);
    if (open && (!isEditing(reading) || open.version !== reading.book.version || open.chapter !== reading.chapter.name)) opened.delete(reading);
    else if (open) text.querySelector(`[data-line="${open.line}"]`)?.after(editor(reading, open));
  },
};

/** The nearest heading above it that is a part's, or else the chapter's. @param {Reading} reading @param {Element} line */
function headingOf({ book, chapter }, line) {
  const own = line.closest("article")?.querySelector("[id]")?.id ?? line.id;
  return partAt(book, own) ? own : anchorOf(chapter);
}

/** Its words before and after a point, without what the page has added to them.
 * @param {Element} line @param {MouseEvent} point @returns {string[]} */
function splitAt(line, { clientX, clientY }) {
  const position = document.caretPositionFromPoint?.(clientX, clientY);
  const range = position ? undefined : document.caretRangeFromPoint(clientX, clientY);
  const [node, offset] = [position?.offsetNode ?? range?.startContainer, position?.offset ?? range?.startOffset ?? 0];
  const [walker, halves] = [document.createTreeWalker(line, NodeFilter.SHOW_TEXT), [""]];
  while (walker.nextNode()) {
    const words = walker.currentNode.parentElement?.closest("output") ? "" : (walker.currentNode.textContent ?? "");
    const cut = walker.currentNode === node ? offset : words.length;
    halves[halves.length - 1] += words.slice(0, cut);
    if (walker.currentNode === node) halves.push(words.slice(cut));
  }
  return [halves[0], halves[1] ?? ""];
}

/** @param {Reading} reading @param {Element} line @param {MouseEvent} [press] Without one, she is at the keyboard. */
function openAt(reading, line, press) {
  const [at, isHeading] = [headingOf(reading, line), line.matches("h2, h3, h4")];
  const asked = { target: partAt(reading.book, at)?.target ?? "story", pressed: press && !isHeading ? splitAt(line, press) : null };
  const isOfCreatures = Boolean(press?.target instanceof Element && press.target.closest(".stats, .creature"));
  const [number, chapter] = [line.getAttribute("data-line") ?? "0", reading.chapter.name];
  work({ doing: "Opening the entry", after: reading.name }, async () => {
    /** @type {Described} */
    const part = await ask(address("adventures", reading.name, "part"), asked);
    const isWorkedOut = Boolean(asked.pressed) && !part.field && !(isOfCreatures && part.creatures);
    opened.set(reading, { part, line: number, at, chapter, version: reading.book.version, isWorkedOut });
    setEditing(reading, true);
    const first = isOfCreatures && part.creatures ? ".roster" : press && !isWorkedOut ? "textarea" : "select";
    const form = document.getElementById(SLOT);
    /** @type {HTMLElement | null | undefined} */ (form?.querySelector(first))?.focus({ preventScroll: true });
    form?.scrollIntoView({ block: "nearest" });
  });
}

/** @param {Reading} reading @param {Open} open */
function editor(reading, open) {
  const { part, at } = open;
  const close = () => {
    opened.delete(reading);
    reading.rewrite();
    reading.focusEntry();
  };
  /** @type {Send} */
  const send = (edit, saved) => sendEdit(reading, { target: part.target, ...edit }, { slot: `${SLOT}-end`, at, saved });
  const form = make("div", { id: SLOT, className: "tools editor", role: "group", ariaLabel: `Edit ${reading.spoken(part.target)}` });
  if (open.isWorkedOut) form.append(make("p", {}, "The book works those words out from the map and the stats, and they follow any edit."));
  form.append(...wording(reading, open, send, button("Close", close)));
  if (part.creatures) form.append(roster(reading, open, send));
  if (part.things) form.append(adding(reading, open, send));
  form.append(make("div", { id: `${SLOT}-end` }));
  form.onkeydown = (event) => {
    if (event.key === "Escape") close();
  };
  return form;
}

/** @typedef {(edit: Record<string, unknown>, saved?: () => void) => unknown} Send */

/** @param {Reading} reading @param {Open} open @param {Send} send @param {HTMLElement} close @returns {HTMLElement[]} */
function wording(reading, { part, at }, send, close) {
  const [drafts, { field, text }] = [reading.draftsAt(at), part.passages.find((it) => it.field === part.field) ?? part.passages[0]];
  const gist = (/** @type {string} */ words) => (words.length > GIST ? `${words.slice(0, GIST)}…` : words);
  const option = (/** @type {Described["passages"][0]} */ it) =>
    new Option(`${inWords(it.field.replace(/-\d+$/, ""))}: ${gist(it.text.replaceAll("**", ""))}`, it.field, false, it.field === field);
  const choice = make("select", {}, ...part.passages.map(option));
  choice.dataset.keep = `${SLOT} passage`;
  choice.onchange = () => {
    part.field = choice.value;
    reading.rewrite();
  };
  // A thing's number may come to mean another, so a draft goes by the words that it began from.
  const draft = `${part.target} ${text}`;
  const box = drafts.hold(draft, make("textarea", { value: text, rows: Math.min(8, 1 + Math.ceil(text.length / 55)) }));
  const save = () => (box.value === text ? close.click() : send({ edit: "words", field, text: box.value }, drafts.sending(draft)));
  box.onkeydown = (event) => {
    if (event.key !== "Enter" || event.isComposing) return;
    event.preventDefault();
    save();
  };
  const number = /^(?:look|label|detail)-(\d+)$/.exec(field)?.[1];
  const [it, thing] = [part.things?.[Number(number) - 1], `#${number}`];
  const canReroll = it && !it.is_fixed && part.target.startsWith("room:");
  const actions = [
    Object.assign(button("Save", save), { className: "chief" }),
    ...(canReroll ? [button("Reroll it", () => send({ edit: "reroll", thing }))] : []),
    ...(it && !it.is_fixed ? [button("Delete it", () => send({ edit: "remove", thing }))] : []),
  ];
  const hint = make("small", {}, "**Asterisks** make bold, and a room’s number becomes a link.");
  return [make("label", {}, "Passage", choice), make("label", {}, "Its words", box), ...(field === "title" ? [] : [hint]), row(`${SLOT}-words`, ...actions, close)];
}

/** @param {Reading} reading @param {Open} open @param {Send} send */
function roster(reading, { part, at }, send) {
  const [drafts, names] = [reading.draftsAt(at), make("datalist", { id: `${SLOT}-bestiary` })];
  const who = drafts.hold("creatures", make("input", { className: "roster", value: part.creatures ?? "", required: true, autocomplete: "off" }));
  who.setAttribute("list", names.id);
  who.addEventListener("input", async () => {
    if (!bestiaries.has(reading)) bestiaries.set(reading, ask(address("adventures", reading.name, "creatures")));
    const all = (await bestiaries.get(reading)?.catch(() => void bestiaries.delete(reading))) ?? [];
    // Only the last of a list is being typed.
    const [, before = "", count = "", noun = ""] = /^(.*, *)?(\d+ +)?(.*)$/.exec(who.value) ?? [];
    const found = all.map(([one, many]) => (parseInt(count) > 1 ? many : one)).filter((name) => name.toLowerCase().includes(noun.toLowerCase()));
    names.replaceChildren(...found.slice(0, 40).map((name) => new Option(`${before}${count}${name}`)));
  });
  const form = row(`${SLOT}-creatures`, make("label", {}, "Creatures, such as “4 ghouls” or “none”", who), names, make("button", {}, "Change"));
  form.addEventListener("submit", () => send({ edit: "creatures", creatures: who.value }, drafts.sending("creatures")));
  return form;
}

/** @param {Reading} reading @param {Open} open @param {Send} send */
function adding(reading, { part, at }, send) {
  const drafts = reading.draftsAt(at);
  const own = drafts.hold("thing", make("input", { required: true, placeholder: "A **chest** stands here. It holds 30 gp." }));
  const form = row(`${SLOT}-add`, make("label", {}, "In your own words", own), make("button", {}, "Add"));
  form.addEventListener("submit", () => send({ edit: "add", text: own.value }, drafts.sending("thing")));
  const sorts = part.target.startsWith("room:") ? ROLLS.filter((sort) => sort !== "creatures" || part.creatures === "none") : [];
  const rolls = row(`${SLOT}-roll`, make("span", {}, "Or roll:"), ...sorts.map((sort) => button(inWords(sort), () => send({ edit: "roll", sort }))));
  return drafts.fold("Add something", form, sorts.length ? rolls : "");
}
