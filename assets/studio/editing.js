// Editing as a whole: its switch, redo, the problems that edits have caused, and the notes that have lost their entries.

import { headings, partAt } from "./book.js";
import { button, find, make } from "./dom.js";
import { row } from "./tools.js";

/** @typedef {import("./adventure.js").Reading} Reading */

const ORPHANS = "chapter-notes";

/** @param {Reading} reading @returns {boolean} */
export const isEditing = ({ root }) => root.classList.contains("editing");

/** @param {Reading} reading @param {boolean} isOn */
export function setEditing(reading, isOn) {
  reading.root.classList.toggle("editing", isOn);
  find(reading.root, ".switch-editing", HTMLElement).ariaPressed = String(isOn);
  reading.rewrite();
}

/** @param {Reading} reading @param {Record<string, unknown>} edit One of the server's `Edit`s.
 * @param {import("./adventure.js").Acting} [how] @returns {Promise<boolean>} Whether it was made. */
export function sendEdit(reading, edit, how) {
  const rolls = ["roll", "reroll", "dig"].includes(String(edit.edit));
  return reading.act({ action: "edit", edit, ...(rolls ? { seed: null } : {}) }, { doing: "Editing", ...how });
}

/** @param {Reading} reading @param {"undo" | "redo"} action */
function step(reading, action) {
  if (reading.book[action]) reading.act({ action }, { doing: action === "undo" ? "Undoing" : "Redoing" });
}

/** @type {import("./features.js").Feature} */
export const editing = {
  keys: { u: (reading) => step(reading, "undo"), U: (reading) => step(reading, "redo") },

  mount(reading) {
    find(reading.root, ".switch-editing", HTMLElement).onclick = () => setEditing(reading, !isEditing(reading));
    find(reading.root, ".redo", HTMLElement).onclick = () => step(reading, "redo");
  },

  write(reading, text) {
    for (const problem of reading.book.problems) {
      const rooms = roomsIn(problem).flatMap((anchor) => text.getElementById(anchor) ?? []);
      const level = roomsIn(problem).length ? `level-${parseInt(roomsIn(problem)[0].slice("room-".length))}` : "";
      const top = level ? text.getElementById(level) : text.children[0];
      for (const heading of [...rooms, ...(top ? [top] : [])]) heading.after(warning(reading, problem));
    }
    for (const heading of text.getElementById(ORPHANS) ? text.querySelectorAll("h3[id^='note-']") : []) {
      const note = reading.book.orphans.find(({ path }) => heading.textContent === `From ${path}`);
      if (note) heading.after(orphanTools(reading, note.path, heading.id));
    }
  },

  mark({ book, chart, root, spoken }) {
    const troubled = book.problems.flatMap(roomsIn);
    chart.mark("troubled", (anchor) => troubled.includes(anchor));
    const redo = find(root, ".redo", HTMLElement);
    if (!book.redo && redo.matches(":focus")) find(root, ".undo", HTMLElement).focus();
    Object.assign(redo, { hidden: !book.redo, title: `Redo ${spoken(book.redo ?? "")}` });
  },
};

/** @param {string} problem @returns {string[]} Their anchors. */
const roomsIn = (problem) => [...new Set(problem.match(/\b\d+\.\d+\b/g))].map((label) => `room-${label}`);

/** @param {Reading} reading @param {string} problem */
function warning({ linkTo }, problem) {
  const pieces = problem.split(/(\b\d+\.\d+\b)/).map((piece, i) => (i % 2 ? make("a", { href: linkTo(`room-${piece}`) }, piece) : piece));
  return make("div", { className: "problem", role: "note" }, make("b", {}, "Take care: "), ...pieces, ".");
}

/** @param {Reading} reading @param {string} path @param {string} anchor */
function orphanTools(reading, path, anchor) {
  const [{ book }, slot] = [reading, `${anchor}-tools`];
  const places = [...headings(book)].flatMap(([at, { title }]) => (book.parts[at] ? [new Option(title, partAt(book, at)?.target)] : []));
  const to = reading.draftsAt(ORPHANS).hold(path, make("select", {}, ...places));
  const move = button("Move it", () => reading.act({ action: "move-note", path, target: to.value }, { doing: "Moving your note", slot }));
  const remove = button("Delete it", () => reading.act({ action: "delete-note", path }, { doing: "Deleting your note", slot }));
  return make("div", { className: "tools", role: "group", ariaLabel: `The note ${path}` }, row(slot, make("label", {}, "Move it to", to), move, remove));
}
