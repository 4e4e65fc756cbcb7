// The controls under an entry or a chapter's title.

import { button, make, options } from "./dom.js";

/** @typedef {import("./book.js").Part} Part */
/** Makes a change, and says whether it was made. `slot` names the row that an error belongs under.
 * @typedef {(change: Record<string, unknown>, slot: string) => Promise<boolean>} Act */

/** What has been typed and not saved, so that nothing that redraws the page loses it. @type {Map<string, string>} */
const drafts = new Map();
/** The folds that the DM has opened. @type {Set<string>} */
const unfolded = new Set();

addEventListener("beforeunload", (event) => {
  if (drafts.size) event.preventDefault();
});

/** @param {string} slot @param {(Node | string)[]} controls @returns {HTMLFormElement} */
function row(slot, ...controls) {
  return make("form", { className: "actions", id: slot, onsubmit: (event) => event.preventDefault() }, ...controls);
}

/** @param {string} id @param {string} title @param {Node[]} content @returns {HTMLElement} */
function fold(id, title, ...content) {
  const details = make("details", { open: unfolded.has(id) }, make("summary", {}, title), ...content);
  details.ontoggle = () => (details.open ? unfolded.add(id) : unfolded.delete(id));
  return details;
}

/**
 * @param {{id: string, folder: string, part: Part, themes: string[], act: Act}} context
 * @param {string} [name] Of an entry that is only a piece of `part`, such as a building.
 * @returns {HTMLElement}
 */
export function tools({ id, folder, part, themes, act }, name) {
  const kind = part.target.split(":")[0];
  const note = noteBox(`${id}-note`, `${folder}/${part.target}`, part, act);
  const rename = renaming(`${id}-rename`, name ?? part.target, act);
  const isChapter = id === "chapter";
  const rest = isChapter ? [fold(id, "Rename, or write a note", rename, note)] : [note, fold(id, "Rename", rename)];
  const first = name === undefined ? rerolling(id, kind, part, themes, act) : [];
  return make("section", { className: "tools", ariaLabel: `Change this ${kind}` }, ...first, ...rest);
}

/** @param {string} id @param {string} kind @param {Part} part @param {string[]} themes @param {Act} act @returns {HTMLElement[]} */
function rerolling(id, kind, { target, locked }, themes, act) {
  const theme = make("select", {}, new Option("As it is", ""), ...options(themes));
  const rooms = make("input", { type: "number", min: "3", max: "500", placeholder: "As it has" });
  const seed = make("input", { placeholder: "At random", maxLength: 500 });
  const slot = `${id}-reroll`;
  /** @param {string} action */
  const roll = (action) => () =>
    rooms.reportValidity() &&
    act({ action, target, theme: theme.value || null, rooms: rooms.value ? rooms.valueAsNumber : null, seed: seed.value || null }, slot);
  const lock = button(locked ? "Unlock" : "Lock", () => act({ action: locked ? "unlock" : "lock", target }, slot));
  if (kind !== "level") return [row(slot, button(`Reroll this ${kind}`, roll("reroll")), lock)];
  const steering = row(`${id}-steer`, make("label", {}, "Theme", theme), make("label", {}, "Rooms", rooms), make("label", {}, "Seed", seed));
  const buttons = row(slot, button("Reroll this level", roll("reroll")), button("Restock, same map", roll("restock")), lock);
  return [buttons, fold("steer", "Steer the reroll", steering)];
}

/** @param {string} slot @param {string} key @param {Part} part @param {Act} act @returns {HTMLElement} */
function noteBox(slot, key, { target, note }, act) {
  const switchOn = "---\nreplace: true\n---\n";
  const text = drafts.get(key) ?? note;
  const replaces = make("input", { type: "checkbox", checked: text.startsWith(switchOn) });
  const box = make("textarea", { rows: 3, placeholder: "Markdown. It is printed with the entry.", value: text.slice(replaces.checked ? switchOn.length : 0) });
  const typed = () => (replaces.checked ? switchOn : "") + box.value;
  box.oninput = replaces.onchange = () => (typed() === note ? drafts.delete(key) : drafts.set(key, typed()));
  const save = button("Save note", async () => {
    const text = typed();
    if ((await act({ action: "note", target, text }, slot)) && drafts.get(key) === text) drafts.delete(key);
  });
  const label = make("label", {}, `Your note on this ${target.split(":")[0]}`, box);
  return make("div", {}, label, row(slot, save, make("label", { className: "tick" }, replaces, "Print it instead of the entry")));
}

/** @param {string} slot @param {string} own @param {Act} act @returns {HTMLElement} */
function renaming(slot, own, act) {
  const old = make("input", { placeholder: "This entry, or type a name" });
  const name = make("input", { required: true, maxLength: 60 });
  const form = row(slot, make("label", {}, "Person or place", old), make("label", {}, "New name", name), make("button", {}, "Rename"));
  form.addEventListener("submit", () => act({ action: "rename", old: old.value.trim() || own, new: name.value }, slot));
  return form;
}
