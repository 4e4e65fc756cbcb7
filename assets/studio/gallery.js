// A batch of battle maps, and one of them beside its fight.

import { address, ask, download, picture, request } from "./api.js";
import { Chart, loaded } from "./chart.js";
import { withDice } from "./dice.js";
import { button, errorBox, find, make, options, show, showPage, template } from "./dom.js";
import { Drafts, keepingFocus } from "./drafts.js";
import { downloadFolder } from "./moving.js";
import { here, link, memory } from "./place.js";
import { unfinished } from "./shelf.js";
import { offer } from "./takeaway.js";
import { tell, work } from "./work.js";

/** @typedef {{title: string, stem: string, number: number, rerolls: number, files: string[], html: string, warning: string | null}} Battle */

/** Each file's ending, what it is called and what it is for. */
const FILES = [
  [".png", "Your map as a picture", "With the foes and letters (PNG)"],
  [".svg", "Your map as a drawing", "The same, to edit (SVG)"],
  [".md", "The fight", "For you, as Markdown"],
  ["-player.png", "Players’ map as a picture", "No foes, letters or hazards (PNG)"],
  ["-player.svg", "Players’ map as a drawing", "The same, to edit (SVG)"],
  [".uvtt", "For a virtual tabletop", "The players’ map with walls and lights (Universal VTT)"],
];

/** A page is drawn again when its work ends, by which time she may have left it. @param {string} name @param {string} stem */
const isAt = (name, stem) => here().page === "batch" && here().name === name && here().anchor === stem;

/** @param {string} name @returns {Promise<[Battle[], import("./api.js").BatchState]>} */
const readBatch = (name) => Promise.all([ask(address("batches", name)), ask(address("batches", name, "state"))]);

/** @param {string} name @param {string} file @param {string} saveAs @param {string} words @param {string} about @param {() => string} [query] */
function fileOffer(name, file, saveAs, words, about, query = () => "") {
  return offer(words, about, (row) => {
    const url = address("batches", name, "files", file) + query();
    work({ doing: `Making “${words}”`, after: name, once: url, cause: () => row }, (report) => download(url, saveAs, report));
  });
}

/** @param {Battle} map @param {...string} wanted Endings, the best first. @returns {string | undefined} */
const pictureOf = ({ stem, files }, ...wanted) => wanted.map((ending) => stem + ending).find((file) => files.includes(file));

/** @param {string} name */
export async function showGallery(name) {
  const [maps, state] = await readBatch(name);
  if (!isAt(name, "")) return;
  /** @param {Battle} map */
  const card = (map) => {
    const file = pictureOf(map, "-player.png", ".png");
    const image = file ? picture(`${address("batches", name, "files", file)}?rerolls=${map.rerolls}`, "") : "";
    return make("li", {}, make("a", { href: link("batch", [name, map.stem]) }, image, make("h2", {}, `${map.number}. ${map.title}`)));
  };
  const whole = make(
    "div",
    { className: "offers" },
    fileOffer(name, "everything.zip", `${name}.zip`, "All its files as a zip", "Your maps, the players’ maps and the fights"),
    fileOffer(name, "foundry.zip", `${name}-foundry.zip`, "For Foundry VTT", "A module to install, with scenes, foes and the fights as journals"),
    offer("Its folder as a zip", "To open in another studio, or on the command line", (row) => downloadFolder(name, row)),
  );
  const top = state.is_whole ? whole : unfinished(name, state, () => isAt(name, "") && showGallery(name));
  showPage(name, "#/encounters", make("main", { className: "batch" }, make("h1", {}, name), top, make("ul", { className: "gallery" }, ...maps.map(card))));
}

/** @param {string} name @param {string} stem */
export async function showBattle(name, stem) {
  /** @type {[Awaited<ReturnType<typeof readBatch>>, import("./api.js").Shelf]} */
  const [[maps, state], shelf] = await Promise.all([readBatch(name), ask(address("shelf"))]);
  if (!isAt(name, stem)) return;
  const at = maps.findIndex((it) => it.stem === stem);
  if (at < 0) throw new Error("This batch has no such map.");
  const [map, root] = [maps[at], find(template("battle"), ".table", HTMLElement)];
  Object.assign(find(root, ".up", HTMLAnchorElement), { href: link("batch", [name]) });
  for (const [selector, other] of /** @type {const} */ ([[".before", maps[at - 1]], [".after", maps[at + 1]]])) {
    Object.assign(find(root, selector, HTMLAnchorElement), other ? { href: link("batch", [name, other.stem]) } : { hidden: true });
  }
  const files = FILES.filter(([ending]) => map.files.includes(stem + ending));
  const offers = make("div", { className: "offers" }, ...files.map(([ending, ...words]) => fileOffer(name, stem + ending, stem + ending, words[0], words[1])));
  const fight = withDice(make("div", { innerHTML: map.html }));
  // Its headings come as bold lines.
  for (const line of fight.querySelectorAll(":scope > p")) {
    if (line.querySelector("b")?.textContent === line.textContent) line.replaceWith(make("h2", { className: "lesser" }, line.textContent));
  }
  find(root, ".key", HTMLElement).append(
    make("h1", {}, `${map.number}. ${map.title}`),
    map.warning ? make("p", { role: "note" }, `Warning: ${map.warning}.`) : "",
    make("div", { className: "tools" }, ...(state.is_ours && state.is_whole ? [rerolling(name, map)] : []), printing(name, map, state.is_ours, shelf), new Drafts("battle").fold("Its files", offers)),
    fight,
  );
  keepingFocus(find(document, "#view", HTMLElement), () => show(map.title, root));
  drawBattle(name, map, root).catch((error) => tell(errorBox(error)));
}

/** @param {string} name @param {Battle} map */
function rerolling(name, { stem, number, rerolls }) {
  /** @param {string} words @param {number} count */
  const roll = (words, count) =>
    button(words, () =>
      work({ doing: `Drawing map ${number}`, lane: name, once: `${name} ${stem}` }, async () => {
        /** @type {{asides: string[]}} */
        const { asides } = await ask(address("batches", name), { action: "reroll", number, count });
        if (here().name === name) await (here().anchor ? showBattle(name, here().anchor) : showGallery(name));
        tell(count > rerolls ? `Map ${number} has another plan or another fight.` : `Map ${number} is as it was.`, ...asides);
      }),
    );
  return make("p", { className: "actions" }, roll("Reroll this map", rerolls + 1), rerolls ? roll("Bring back the last one", rerolls - 1) : "");
}

/** @param {string} name @param {Battle} map @param {boolean} isOurs @param {import("./api.js").Shelf} shelf */
function printing(name, { stem, files }, isOurs, { can_print, choices }) {
  const [file, words, about] = [`${stem}.pdf`, "Print at an inch a square", "The players’ map over several pages"];
  if (!(isOurs && can_print)) return files.includes(file) ? fileOffer(name, file, file, words, about) : "";
  const paper = new Drafts("battle").hold("paper", make("select", { ariaLabel: "Paper" }, ...options(choices.paper)));
  const row = fileOffer(name, file, file, words, about, () => `?paper=${paper.value}`);
  row.firstElementChild?.after(paper);
  return Object.assign(row, { className: "actions" });
}

/** @param {string} name @param {Battle} map @param {HTMLElement} root */
async function drawBattle(name, map, root) {
  const [chart, file, place] = [new Chart(find(root, ".chart", HTMLElement)), pictureOf(map, ".png", ".svg"), memory()];
  if (!file) return root.classList.add("no-map");
  const bytes = await (await request(address("batches", name, "files", file))).blob();
  const image = await loaded(new Blob([bytes], { type: file.endsWith(".svg") ? "image/svg+xml" : "image/png" }), `Map of ${map.title}`);
  chart.view = place.view ?? chart.view;
  chart.onmove = () => (place.view = chart.view);
  chart.show({ title: map.title, size: [image.naturalWidth, image.naturalHeight], svg: "", spots: [], ways: [] }, image, () => "");
}
