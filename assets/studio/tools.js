// The controls that change an entry or a chapter: reroll, lock, rename and note.

import { anchorOf, headings, holds, nameIn, partAt } from "./book.js";
import { button, find, make, options } from "./dom.js";
import { strays } from "./drafts.js";
import { noteBox } from "./note.js";

/** @typedef {import("./adventure.js").Reading} Reading */
/** `id` starts the ids of its rows, and `at` is the anchor of `part`.
 * @typedef {{reading: Reading, id: string, at: string, part: import("./book.js").Part}} Subject */

const VILLAIN = "summary-the-villain";

/** @type {import("./features.js").Feature} */
export const tools = {
  mount(reading) {
    find(reading.root, ".undo", HTMLElement).onclick = () => reading.act({ action: "undo" }, { doing: "Undoing" });
  },

  write(reading, text) {
    const { book, anchor } = reading;
    const top = anchorOf(reading.chapter);
    const whole = book.parts[top] && { reading, id: "chapter", at: top, part: book.parts[top] };
    for (const heading of text.querySelectorAll("article > h3")) {
      const part = partAt(book, heading.id);
      const subject = part ? { reading, id: "entry", at: heading.id, part } : whole && { ...whole, id: "entry" };
      if (!subject) continue;
      const [title, className] = [heading.textContent, part?.locked ? "edit locked" : "edit"];
      heading.append(make("a", { className, href: reading.linkTo(heading.id), ariaLabel: `Change ${title}` }));
      if (heading.id !== anchor) continue;
      const isNamed = part ? headings(book).has(anchor) : !anchor.startsWith("mystery-");
      const rename = reading.draftsAt(anchor).fold("Rename", renaming(reading, "entry", anchor, part?.target.startsWith("town:") === false ? part.target : nameIn(title)));
      heading.parentElement?.append(box(`Change ${title}`, ...(part && !part.target.includes("/") ? rerolling(subject) : []), noteBox(subject), isNamed ? rename : ""));
    }
    if (whole) {
      const more = reading.draftsAt(top).fold("Rename, or write a note", renaming(reading, "chapter", top, whole.part.target), noteBox(whole));
      text.children[0].after(box("Change this chapter", ...rerolling(whole), more));
    }
    const villain = reading.draftsAt(VILLAIN).fold(`Rename ${book.villain}, or anyone else`, renaming(reading, "villain", VILLAIN, book.villain));
    text.getElementById(VILLAIN)?.after(box("Rename the villain", villain));
    const stranded = strays(`${reading.name}/`, (scope) => holds(book, scope.slice(reading.name.length + 1)));
    (text.querySelector("article.chosen") ?? text.children[0]).after(...stranded.map((it) => stray(it, reading)));
  },

  mark({ book, chart, root, spoken }) {
    chart.mark("locked", (anchor) => partAt(book, anchor)?.locked ?? false);
    Object.assign(find(root, ".undo", HTMLElement), { disabled: !book.undo, title: book.undo ? `Undo ${spoken(book.undo)}` : "Nothing to undo" });
  },
};

/** @param {string} label @param {(Node | string)[]} controls */
function box(label, ...controls) {
  return make("div", { className: "tools", role: "group", ariaLabel: label }, ...controls);
}

/** @param {string} slot @param {HTMLElement[]} controls @returns {HTMLFormElement} */
export function row(slot, ...controls) {
  controls.forEach((control, i) => control instanceof HTMLButtonElement && (control.dataset.keep = `${slot} ${i}`));
  return make("form", { className: "actions", id: slot, onsubmit: (event) => event.preventDefault() }, ...controls);
}

/** @param {ReturnType<typeof strays>[number]} draft @param {Reading} reading */
function stray({ about, text, drop }, reading) {
  const label = make("label", {}, `You had not saved this for ${about}, which has been rerolled away. Copy it, or undo the reroll.`);
  label.append(make("textarea", { readOnly: true, rows: 3, value: text }));
  const discard = () => {
    drop();
    reading.rewrite();
  };
  return Object.assign(box("Unsaved words", label, make("p", {}, button("Discard it", discard))), { className: "tools stray" });
}

/** @param {Subject} subject @returns {HTMLElement[]} */
function rerolling({ reading, id, at, part: { target, locked } }) {
  const [kind, slot, drafts] = [target.split(":")[0], `${id}-reroll`, reading.draftsAt(at)];
  const lock = button(locked ? "Unlock" : "Lock", () => reading.act({ action: locked ? "unlock" : "lock", target }, { slot, at }));
  /** @param {string} words @param {() => unknown} press */
  const roll = (words, press) => Object.assign(button(words, press), { disabled: locked, title: locked ? "Unlock it first" : "" });
  /** @param {string} action @param {object} steering */
  const send = (action, steering) => reading.act({ action, target, seed: null, ...steering }, { doing: `Rerolling the ${kind}`, slot, at, saved: drafts.sending("seed") });
  if (kind !== "level") return [row(slot, roll(`Reroll this ${kind}`, () => send("reroll", {})), lock)];

  const theme = drafts.hold("theme", make("select", {}, new Option("As it is", ""), ...options(reading.book.themes)));
  const rooms = drafts.hold("rooms", make("input", { type: "number", min: "3", max: "500", placeholder: "As it has" }));
  const seed = drafts.hold("seed", make("input", { placeholder: "At random", maxLength: 500 }));
  const steered = () => ({ theme: theme.value || null, seed: seed.value || null });
  const reroll = roll("Reroll this level", () => rooms.reportValidity() && send("reroll", { ...steered(), rooms: rooms.value ? rooms.valueAsNumber : null }));
  const steering = row(`${id}-steer`, make("label", {}, "Theme", theme), make("label", {}, "Rooms", rooms), make("label", {}, "Seed", seed));
  return [row(slot, reroll, roll("Restock, same map", () => send("restock", steered())), lock), drafts.fold("Steer the reroll", steering)];
}

/** @param {Reading} reading @param {string} id @param {string} at @param {string} own What is renamed if she names nothing else. */
function renaming(reading, id, at, own) {
  const [slot, drafts] = [`${id}-rename`, reading.draftsAt(at)];
  const old = drafts.hold("old name", make("input", { placeholder: at === VILLAIN ? own : "This one, or type a name" }));
  const name = drafts.hold("new name", make("input", { required: true, maxLength: 60 }));
  const form = row(slot, make("label", {}, "Person or place", old), make("label", {}, "New name", name), make("button", {}, "Rename"));
  form.addEventListener("submit", () =>
    reading.act({ action: "rename", old: old.value.trim() || own, new: name.value }, { doing: "Renaming", slot, at, saved: drafts.sending("old name", "new name") }),
  );
  return form;
}
