// Dice in the text, and tables with a die at their head, roll when they are pressed.

import { make, matches, wrapText } from "./dom.js";

/** Such as "2d6+1", "1d6 × 10" or "2-in-6". */
const DICE = /\b(?:(\d{0,2})d([1-9]\d{0,2})(?:([+−-])(\d+)(?!\d*d\d))?(?: ?× ?(\d+(?:,\d{3})*))?|(\d+)-in-([1-9]\d*))\b/g;

/** @param {number} sides */
const die = (sides) => 1 + Math.floor(Math.random() * sides);

/** @param {string} dice @returns {{total: number, said: string}} */
function roll(dice) {
  const [[, count, sides, sign, bonus = "0", times = "1", chance, outOf]] = dice.matchAll(DICE);
  if (outOf) {
    const total = die(Number(outOf));
    return { total, said: `${total}, ${total <= Number(chance) ? "yes" : "no"}` };
  }
  const faces = Array.from({ length: Number(count || 1) }, () => die(Number(sides)));
  const total = faces.reduce((sum, face) => sum + face, sign === "+" ? Number(bonus) : -Number(bonus)) * Number(times.replaceAll(",", ""));
  return { total, said: total.toLocaleString("en") };
}

/** @param {HTMLTableElement} table @param {number} total */
function pickRow(table, total) {
  for (const row of table.tBodies[0].rows) {
    const faces = row.cells[0].textContent;
    const [low, high = low] = (faces.match(/\d+/g) ?? []).map(Number);
    const isIt = (low <= total || /less|lower|under/.test(faces)) && (total <= high || /\+|more|higher|over/.test(faces));
    row.classList.toggle("rolled", isIt);
    row.ariaCurrent = isIt ? "true" : null;
    if (isIt) row.scrollIntoView({ block: "nearest" });
  }
}

/** @param {string} dice */
function rollable(dice) {
  const [pressed, result] = [make("button", { type: "button", className: "die", title: `Roll ${dice}` }, dice), make("output")];
  pressed.onclick = () => {
    const [{ total, said }, table] = [roll(dice), pressed.closest("th:first-child")?.closest("table")];
    // A new element flashes, even if the number is the same.
    result.replaceChildren(make("b", {}, said));
    if (table) pickRow(table, total);
  };
  return make("span", { className: "roll" }, pressed, result);
}

/** @template {Node} Root @param {Root} text @returns {Root} */
export function withDice(text) {
  wrapText(text, (words) => (words.parentElement?.closest("a, h2, h3, h4, code, .creature") ? [] : matches(words, DICE)), rollable);
  return text;
}

/** @type {import("./features.js").Feature} */
export const dice = { write: (_, text) => void withDice(text) };
