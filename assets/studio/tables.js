// Checks the DM's own tables, and rolls on the built-in ones.

import { address, ask, uploads } from "./api.js";
import { errorBox, find, make, showError, showPage, template, working } from "./dom.js";

/** @param {string[]} lines @returns {HTMLElement[]} */
const items = (lines) => lines.map((line) => make("li", {}, line));

/** The files that last passed the check. The forms start with them. @type {File[]} */
export const checked = [];

export async function showTables() {
  /** @type {[string, number][]} */
  const tables = await ask(address("tables"));
  const page = template("tables");
  acceptFiles(find(page, ".drop", HTMLElement), find(page, ".verdict", HTMLElement));

  const [select, rolls, rows] = [find(page, "select", HTMLSelectElement), find(page, ".rolls", HTMLElement), find(page, "pre", HTMLElement)];
  select.append(...tables.map(([name, count]) => new Option(`${name} (${count})`, name, false, name === "smell")));
  const roll = async () => {
    try {
      /** @type {{text: string, rolls: string[]}} */
      const table = await ask(address("tables", select.value));
      rolls.replaceChildren(...items(table.rolls));
      rows.textContent = table.text;
    } catch (error) {
      showError(rolls, error);
    }
  };
  select.onchange = find(page, ".built-in button", HTMLButtonElement).onclick = roll;
  await roll();
  showPage("Tables", "#/tables", page);
}

/** Asks what a file that no adventure draws on is for.
 * @param {string} name @param {string | null} nearest @param {string[]} uses @param {(use: string) => unknown} choose */
function chooser(name, nearest, uses, choose) {
  const likeliest = nearest ? [new Option(`${nearest} (the nearest name)`, nearest)] : [];
  const select = make("select", {}, new Option("Only for rolling", ""), ...likeliest, ...uses.map((use) => new Option(use, use)));
  select.onchange = () => select.value && choose(select.value);
  return make("label", {}, `What is ${name} for?`, select);
}

/** @param {HTMLElement} drop @param {HTMLElement} verdict */
function acceptFiles(drop, verdict) {
  /** @param {File[]} files */
  const check = async (files) => {
    if (!files.length) return;
    checked.length = 0;
    verdict.replaceChildren(working("Reading them, and trying them out…"));
    try {
      /** @type {{lines: string[], rolls: string[], unused: [string, string | null][], uses: string[]}} */
      const { lines, rolls, unused, uses } = await ask(address("tables"), await uploads(files));
      checked.splice(0, checked.length, ...files);
      /** A file's name says which table it joins. @param {string} name @param {string} use */
      const rename = (name, use) =>
        check(files.map((file) => (file.name === name ? new File([file], use + (/\.\w+$/.exec(name)?.[0] ?? ".txt")) : file)));
      verdict.replaceChildren(
        make("h3", {}, "No faults found"),
        make("ul", {}, ...items(lines)),
        ...unused.map(([name, nearest]) => chooser(name, nearest, uses, (use) => rename(name, use))),
        ...(rolls.length ? [make("h3", {}, "A few rolls"), make("ol", {}, ...items(rolls))] : []),
        make("p", {}, make("a", { href: "#/" }, "Make an adventure with them"), "."),
      );
    } catch (error) {
      verdict.replaceChildren(errorBox(error));
    }
  };
  const input = find(drop, "input", HTMLInputElement);
  // Emptied, so that the same file can be chosen again once it is mended.
  input.onchange = () => check([...(input.files ?? [])]).then(() => (input.value = ""));
  drop.ondragleave = () => drop.classList.remove("over");
  drop.ondragover = (event) => {
    event.preventDefault();
    drop.classList.add("over");
  };
  drop.ondrop = (event) => {
    event.preventDefault();
    drop.classList.remove("over");
    check([...(event.dataTransfer?.files ?? [])]);
  };
}
