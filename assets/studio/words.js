// Puts the server's ids and messages, which it shares with the command line, into a DM's words.

/** What the page calls each of the command line's options. @type {Record<string, string>} */
const OPTIONS = {
  "cell-px": "Pixels a square", size: "Squares across and down", count: "How many", "party-level": "Party level",
  "party-size": "Party size", "town-size": "Home town", "region-size": "Hexes across and down", region: "Land", system: "Rules",
  without: "Leave out", style: "Map style", time: "Hour", scope: "World", preset: "Length", pack: "Your own tables", units: "Measures",
};

/** @param {string} words @returns {string} */
export function capitalised(words) {
  return words.charAt(0).toUpperCase() + words.slice(1);
}

/** @param {string} id @returns {string} */
export function inWords(id) {
  return capitalised(id.replaceAll("-", " "));
}

/** @param {string} option @returns {string} */
export function labelOf(option) {
  return `“${OPTIONS[option] ?? inWords(option)}”`;
}

/** @param {string} sentence @param {(target: string) => string | undefined} [nameOf] Of a site or a town. @returns {string} */
export function spoken(sentence, nameOf) {
  /** @param {string} id */
  const titled = (id) => id.split("-").map(capitalised).join(" ");
  return sentence
    .replace(/, site:[\w-]+(?=\.)/g, "")
    .replace(/\b(site|town):[\w-]+\/(\d+)/g, (target, kind, number) => nameOf?.(target) ?? (kind === "town" ? `T${number}` : `area ${number}`))
    .replace(/\b(?:site|town):([a-z0-9][\w-]*)/g, (target, id) => nameOf?.(target) ?? titled(id))
    .replace(/\b(level|room|hex):(?=\d)/gi, "$1 ")
    .replace(/(?<=out of range for )[a-z-]+/, labelOf)
    .replace(/`[^`]*`|(?<=^|[ (])--([a-z][a-z-]*)/g, (all, option) => (option ? labelOf(option) : all));
}

/** Without case or accents, letter for letter, so that a place in it is the same place in the text. @param {string} text */
export function folded(text) {
  const bare = (/** @type {string} */ letter) => letter.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
  const straight = text.replace(/[‘’]/g, "'").replace(/[“”]/g, '"').replace(/\s/g, " ");
  return straight.replace(/[^ -@[-~]/g, (letter) => (bare(letter).length === 1 ? bare(letter) : letter));
}

/** @param {string} query @returns {string[]} */
export function wordsOf(query) {
  return folded(query.normalize("NFC")).split(" ").filter(Boolean);
}

/** @param {number} count @param {string} noun @returns {string} */
export function counted(count, noun) {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}
