// The files that can be downloaded from an adventure, by whose they are.

import { address, ask, download, request } from "./api.js";
import { button, find, make, options } from "./dom.js";
import { downloadFolder } from "./moving.js";
import { canShare, copyLink } from "./sharing.js";
import { openDialog, work } from "./work.js";

/** @typedef {import("./adventure.js").Reading} Reading */
/** What it is called, its file, and what it is for. @typedef {[string, string, string]} Offer */

/** The choices of style that are not yet saved, by adventure. @type {Map<string, number>} */
const unsaved = new Map();

/** @param {Reading} reading @returns {[string, (Offer | false)[]][]} */
function offers({ book, chapter, map: { stem } }) {
  const [prints, isMapped, hasCopy] = [book.can_print, stem !== "", stem !== "" && stem !== "section"];
  const place = /^(level|site)-/.test(stem) ? stem.replace(/^level-0*/, "level:").replace(/^site-/, "site:") : "";
  return [
    ["For You Alone", [
      prints && ["The module", "module.pdf", book.is_one_shot ? "Just what you need for the evening, to print" : "The whole book, to print"],
      prints && book.is_one_shot && ["The whole book", "module-full.pdf", "Every chapter, to print"],
      prints && chapter.name !== "yours" && ["This chapter", `${chapter.name}.pdf`, "To print again after a change"],
      prints && ["Booklet", "booklet.pdf", "The module, to print on both sides and fold"],
      prints && book.has_one_page && ["One-page levels", "one-page.pdf", "Each level of up to 15 rooms on a sheet"],
      prints && ["Handouts", "handouts.pdf", "Cards to cut out, with your cue above each"],
      isMapped && ["Your map as a picture", `${stem}.png`, "This map with its numbers and secrets (PNG)"],
      isMapped && ["Your map as a drawing", `${stem}.svg`, "The same, to edit or print at any size (SVG)"],
      ["Web page", "module.html", "The book and its maps in one file, for a tablet"],
      ["Markdown", "module.md", "The book’s text, to edit"],
      ["Obsidian vault", "obsidian.zip", "The book as linked notes"],
      ["Homebrewery", "homebrewery.zip", "The book in pages, to restyle and publish"],
    ]],
    ["For Miniatures", [
      prints && ["Paper tokens", "tokens.pdf", "Enough of each creature for any one fight, to cut out"],
      prints && place !== "" && ["This map at full size", `inch:${place}.pdf`, "An inch to the square, over several pages"],
    ]],
    ["Safe to Give the Players", [
      prints && ["Players’ guide", "players.pdf", "The letter, the town and ready-made characters, to print"],
      hasCopy && ["Players’ map as a picture", `${stem}-player.png`, "This map without numbers or secrets (PNG)"],
      hasCopy && ["Players’ map as a drawing", `${stem}-player.svg`, "The same, to print at any size (SVG)"],
    ]],
    ["For Your Virtual Tabletop", [
      ["Foundry VTT", "foundry.zip", "A module to install, with scenes, pins, creatures and the book"],
      ["Universal VTT maps", "uvtt.zip", "Maps, walls and tokens for Roll20, Owlbear Rodeo and others"],
      place !== "" && ["This map for a tabletop", `${stem}.uvtt`, "With its walls and doors (Universal VTT)"],
    ]],
    ["To Keep, or for Programs", [
      ["Everything as a zip", "everything.zip", "All that is offered here, for every map, with your notes and the game so far. A long adventure’s takes a minute or two"],
      ["Plan for scripts", "plan.json", "Rooms, doors and creatures as JSON"],
      ["Graph of rooms", "dungeon.dot", "For Graphviz"],
    ]],
  ];
}

/** A button, and what it gives. @param {string} words @param {string} about @param {(row: HTMLElement) => unknown} press */
export function offer(words, about, press) {
  /** @type {HTMLElement} */
  const row = make("div", { className: "offer" }, button(words, () => press(row)), make("span", {}, about));
  return row;
}

/** @param {Reading} reading @param {HTMLElement} dialog */
function fill(reading, dialog) {
  const [{ name }, pre] = [reading, find(dialog, ".report", HTMLElement)];
  const url = (/** @type {string} */ file) => address("adventures", name, "files", file);
  /** It waits for any change that she has asked for. @param {string} doing @param {string} file @param {(report: import("./work.js").Report) => Promise<unknown>} task */
  const later = (doing, file, task) => (/** @type {HTMLElement} */ row) => work({ doing, after: name, once: url(file), cause: () => row }, task);
  /** The folder is named after the seed, which is not for the players. @param {string} file */
  const saveAs = (file) => (/-player\.|^players\./.test(file) ? file.replace(/^site-.*-player/, "site-player") : `${name}-${file.replaceAll(":", "-")}`);
  /** @param {Offer} offered */
  const file = ([words, file, about]) => offer(words, about, later(`Making “${words}”`, file, (report) => download(url(file), saveAs(file), report)));
  /** @param {string} words @param {string} file @param {string} about */
  const report = (words, file, about) =>
    offer(words, about, later("Working it out", file, async (report) => {
      Object.assign(pre, { textContent: await (await request(url(file), undefined, report)).text(), hidden: false });
      pre.scrollIntoView({ block: "nearest" });
    }));
  const groups = offers(reading).map(([title, all]) => /** @type {const} */ ([title, all.filter((it) => it !== false).map(file)]));
  const { link } = reading.book;
  groups.push(["To Move or Share", [
    offer("Its folder as a zip", "With your notes, the game and undo, to open in another studio or on the command line", (row) => downloadFolder(name, row)),
    ...(link && canShare() ? [offer("Copy its link", "Another DM gets the same adventure, without your changes", () => copyLink(link))] : []),
  ]]);
  groups.push(["Reports", [
    report("Check it", "check.txt", "Whether it can be played through"),
    report("Simulate every fight", "playtest.txt", "How the party would fare"),
  ]]);
  const shown = groups.filter(([, rows]) => rows.length);
  find(dialog, ".groups", HTMLElement).replaceChildren(...shown.flatMap(([title, rows]) => [make("h2", {}, title), make("div", { className: "offers" }, ...rows)]));
  pre.hidden = true;
}

/** @param {Reading} reading */
function controls({ root }) {
  const print = find(root, "#print", HTMLElement);
  const [style, time, season, paper] = print.querySelectorAll("select");
  return { print, style, time, season, paper, grid: find(print, "input", HTMLInputElement) };
}

/** While a choice waits to be saved, the controls are ahead of the book. @param {Reading} reading */
function showChoices(reading) {
  const [{ book, name }, { style, time, season, paper, grid }] = [reading, controls(reading)];
  if (!unsaved.get(name)) [style.value, time.value, season.value, paper.value, grid.checked] = [book.style, book.time, book.season, book.paper, book.grid];
  time.disabled = season.disabled = style.value !== "painted" || !book.has_sites;
}

/** @type {import("./features.js").Feature} */
export const takeaway = {
  mount(reading) {
    const [{ name }, dialog] = [reading, find(reading.root, "dialog.takeaway", HTMLDialogElement)];
    const { print, style, time, season, paper, grid } = controls(reading);
    find(reading.root, ".take", HTMLElement).onclick = () =>
      work({ doing: "Opening", once: "take away" }, async () => {
        if (!style.length) {
          /** @type {import("./api.js").Shelf} */
          const { choices } = await ask(address("shelf"));
          for (const select of [style, time, season, paper]) select.append(...options(choices[select.name]));
        }
        if (!dialog.isConnected) return;
        showChoices(reading);
        fill(reading, dialog);
        openDialog(dialog);
      });
    print.onchange = async () => {
      const waiting = (/** @type {number} */ more) => unsaved.set(name, (unsaved.get(name) ?? 0) + more);
      waiting(1);
      showChoices(reading);
      const weather = time.disabled ? {} : { time: time.value, season: season.value };
      await reading.act({ action: "print", style: style.value, ...weather, grid: grid.checked, paper: paper.value }, { doing: "Drawing the maps again", slot: "print" });
      waiting(-1);
      showChoices(reading);
    };
  },
};
