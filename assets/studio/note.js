// The box for the DM's note on an entry.

import { headings } from "./book.js";
import { button, make } from "./dom.js";
import { row } from "./tools.js";

const REPLACING = "---\nreplace: true\n---\n";

/** @param {string} target @returns {string} */
const kindOf = (target) => (target.includes("/") ? (target.startsWith("town:") ? "building" : "area") : target.split(":")[0]);

/** @param {import("./tools.js").Subject} subject @returns {HTMLElement} */
export function noteBox({ reading, id, at, part: { target, note } }) {
  const [slot, drafts, wasReplacing] = [`${id}-note`, reading.draftsAt(at), note.startsWith(REPLACING)];
  const stored = note.slice(wasReplacing ? REPLACING.length : 0).replaceAll("\r\n", "\n");
  const about = headings(reading.book).get(at)?.title ?? reading.spoken(target);
  const box = drafts.hold("note", make("textarea", { rows: 2, placeholder: "Markdown. It is printed with the entry.", value: stored }), about);
  const replaces = drafts.hold("replaces", make("input", { type: "checkbox", checked: wasReplacing }));
  // A town's note has a box under its title and another under each of its adventures.
  for (const control of [box, replaces]) control.dataset.keep += ` ${id}`;
  box.addEventListener("input", () => {
    for (const twin of reading.key.root.querySelectorAll("textarea")) {
      if (twin !== box && twin.dataset.keep?.startsWith(`${drafts.scope} note `)) twin.value = box.value;
    }
  });
  /** @param {string} words @param {() => string} text */
  const save = (words, text) =>
    button(words, () => {
      const change = { action: "note", target, text: (replaces.checked ? REPLACING : "") + text() };
      reading.act(change, { doing: "Saving your note", slot, at, saved: drafts.sending("note", "replaces") });
    });
  const label = make("label", {}, `Your note on this ${kindOf(target)}`, box);
  const instead = make("label", { className: "tick" }, replaces, "Print it instead of the entry");
  const base = drafts.get("note")?.base ?? stored;
  if (base === stored || !stored) return make("div", {}, label, row(slot, save("Save note", () => box.value), instead));

  const warning = make("p", {}, "While you were writing, this note was saved from another tab or program:");
  const choices = [save("Keep both", () => `${stored.trimEnd()}\n\n${box.value}`), save("Replace it with mine", () => box.value)];
  const discard = button("Discard mine", () => {
    drafts.drop("note", "replaces");
    reading.rewrite();
  });
  return make("div", {}, label, make("div", { className: "rival" }, warning, make("blockquote", {}, stored)), row(slot, ...choices, discard, instead));
}
