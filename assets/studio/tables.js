// Checks the DM's own tables, and rolls on the built-in ones.

import { address, ask } from "./api.js";
import { button, errorBox, find, make, showPage, template } from "./dom.js";
import { Drafts } from "./drafts.js";
import { addFiles, assign, fileNames, listFiles, onFiles, uploads } from "./own.js";
import { grouped, tableNamed } from "./table-names.js";
import { counted, folded, wordsOf } from "./words.js";
import { work } from "./work.js";

const drafts = new Drafts("tables");

/** @param {string[]} lines @returns {HTMLElement[]} */
const items = (lines) => lines.map((line) => make("li", {}, line));

export async function showTables() {
  /** @type {[string, number][]} */
  const tables = await ask(address("tables"));
  const page = template("tables");
  acceptFiles(find(page, ".own", HTMLElement));
  await offerTables(find(page, ".built-in", HTMLElement), new Map(tables));
  showPage("Tables", "#/tables", page);
}

/** @param {HTMLElement} root @param {Map<string, number>} sizes */
async function offerTables(root, sizes) {
  const [list, rolls] = [find(root, ".catalogue", HTMLElement), find(root, ".rolls", HTMLElement)];
  const [box, groups] = [drafts.hold("search", find(root, "input", HTMLInputElement)), grouped([...sizes.keys()])];
  const chosen = () => String(drafts.get("table")?.value ?? "smell");
  const roll = async () => {
    const id = chosen();
    /** @type {{text: string, rolls: string[]}} */
    const table = await ask(address("tables", id));
    if (id !== chosen()) return;
    find(root, ".rolled h2", HTMLElement).textContent = tableNamed(id).name;
    find(root, ".rolled small", HTMLElement).textContent = `${counted(sizes.get(id) ?? 0, "row")}. Your own files call it “${id}”.`;
    rolls.replaceChildren(...items(table.rolls));
    find(root, "pre", HTMLElement).textContent = table.text;
    for (const it of list.querySelectorAll("button")) it.ariaPressed = String(it.value === id);
  };
  const rollAgain = () => work({ doing: "Rolling", cause: () => rolls }, roll);
  /** @param {{id: string, name: string}} table */
  const entry = ({ id, name }) => {
    const choose = () => {
      drafts.set("table", { value: id, base: "" });
      rollAgain().then(() => rolls.scrollIntoView({ block: "nearest" }));
    };
    return make("li", {}, Object.assign(button(name, choose), { value: id, ariaPressed: String(id === chosen()) }));
  };
  const fill = () => {
    const words = wordsOf(box.value);
    const folds = groups.flatMap(([group, all]) => {
      const found = all.filter(({ id, name }) => words.every((word) => folded(`${group} ${name} ${id}`).includes(word)));
      const title = make("summary", {}, `${group} (${found.length})`);
      return found.length ? [make("details", { open: words.length > 0 }, title, make("ul", {}, ...found.map(entry)))] : [];
    });
    list.replaceChildren(...(folds.length ? folds : [make("p", { role: "status" }, "No table has all those words in its name.")]));
  };
  box.addEventListener("input", fill);
  find(root, ".rolled button", HTMLElement).onclick = rollAgain;
  fill();
  await roll();
}

/** Asks what a file that no adventure draws on is for.
 * @param {string} name @param {string | null} nearest @param {string[]} uses @param {(use: string) => unknown} choose */
function chooser(name, nearest, uses, choose) {
  const likeliest = nearest ? [new Option(`${tableNamed(nearest).name} (the nearest name)`, nearest)] : [];
  const groups = grouped(uses).map(([label, all]) => make("optgroup", { label }, ...all.map(({ id, name }) => new Option(name, id))));
  const select = make("select", {}, new Option("Only for rolling", ""), ...likeliest, ...groups);
  const use = button("Use it so", () => select.value && choose(select.value));
  return make("div", { className: "actions" }, make("label", {}, `What is ${name} for?`, select), use);
}

/** @param {HTMLElement} root */
function acceptFiles(root) {
  const [drop, verdict] = [find(root, ".drop", HTMLElement), find(root, ".verdict", HTMLElement)];
  const judge = async () => {
    /** @type {{lines: string[], rolls: string[], unused: [string, string | null][], uses: string[]}} */
    const { lines, rolls, unused, uses } = await ask(address("tables"), await uploads());
    verdict.replaceChildren(
      make("h2", {}, "No faults found"),
      make("ul", {}, ...items(lines)),
      ...unused.map(([name, nearest]) => chooser(name, nearest, uses, (use) => check(() => assign(name, use)))),
      ...(rolls.length ? [make("h2", {}, "A few rolls"), make("ol", {}, ...items(rolls))] : []),
      make("p", {}, make("a", { href: "#/" }, "Make an adventure with them"), "."),
    );
  };
  /** @param {() => unknown} [change] To the files. */
  const check = (change) =>
    work({ doing: "Reading your files, and trying them out", lane: "own files" }, async () => {
      verdict.replaceChildren();
      try {
        await change?.();
        listFiles(find(root, ".files", HTMLElement), check);
        if (fileNames().length) await judge();
      } catch (error) {
        listFiles(find(root, ".files", HTMLElement), check);
        verdict.replaceChildren(errorBox(error));
      }
    });
  onFiles(find(drop, "input", HTMLInputElement), (files) => check(() => addFiles(files)));
  drop.ondragleave = () => drop.classList.remove("over");
  drop.ondragover = (event) => {
    event.preventDefault();
    drop.classList.add("over");
  };
  drop.ondrop = (event) => {
    event.preventDefault();
    drop.classList.remove("over");
    const files = [...(event.dataTransfer?.files ?? [])];
    check(() => addFiles(files));
  };
  if (fileNames().length) check();
}
