// Addresses that carry a seed and its options: #/new?seed=owlbear&preset=evening

import { address, ask } from "./api.js";
import { button, find, make, showPage } from "./dom.js";
import { front } from "./front.js";
import { link } from "./place.js";
import { announce, tell, work } from "./work.js";

/** The fields of the first page's form, with what each is when an address leaves it out. Null is for a number.
 * @type {Record<string, string | number | boolean | null>} */
const USUAL = {
  seed: "", preset: "evening", scope: "full", system: "bx", party_level: 1, party_size: 4, levels: null, rooms: null,
  theme: "", second_theme: "", villain: "", plot: "", town: "", tone: "classic", fights: "normal", treasure: "normal",
  units: "feet", without: "", town_size: "", region: "", climate: "", columns: null, rows: null,
  style: "ink", time: "day", season: "summer", grid: true, paper: "a4",
};

/** @param {Record<string, any>} order @param {string} version
 * @returns {string | undefined} None if it rests on files of hers, which an address cannot carry. */
export function queryOf(order, version) {
  if (["packs", "maps", "unlike"].some((files) => order[files]?.length)) return undefined;
  const chosen = Object.keys(USUAL).filter((field) => (order[field] ?? "") !== "" && order[field] !== USUAL[field]);
  return String(new URLSearchParams([...chosen.map((field) => [field, String(order[field])]), ["v", version]]));
}

/** @param {URLSearchParams} query @returns {Record<string, unknown>} */
function orderOf(query) {
  const order = { ...USUAL };
  for (const [field, typed] of query) {
    if (field === "v") continue;
    if (!Object.hasOwn(USUAL, field)) throw new Error(`This link has an option, “${field}”, that Delvewright does not know.`);
    const isNumber = USUAL[field] === null || typeof USUAL[field] === "number";
    if (isNumber && !/^\d{1,9}$/.test(typed)) throw new Error(`In this link, “${field}” must be a whole number.`);
    if (field === "grid" && !["true", "false"].includes(typed)) throw new Error("In this link, “grid” must be true or false.");
    order[field] = isNumber ? Number(typed) : field === "grid" ? typed === "true" : typed;
  }
  if (!String(order.seed).trim()) throw new Error("This link has no seed.");
  return order;
}

/** Opens the adventure that an address describes, and makes it if she has not yet. @param {URLSearchParams} query */
export async function showShared(query) {
  const [order, asked] = [orderOf(query), location.hash];
  /** @type {import("./api.js").Shelf} */
  const { folders, version } = await ask(address("shelf"));
  const own = queryOf(order, version);
  /** @param {string} name */
  const open = (name) => {
    if (location.hash === asked) location.replace(link("adventure", [name, "level-1"]));
    else announce(`The adventure “${name}” is ready.`, link("adventure", [name]), "Open it");
  };
  const had = folders.find((it) => it.link === own);
  if (had) return open(had.name);

  const actions = make("p", { className: "actions" });
  const makeIt = () =>
    work({ doing: "Making the adventure", once: own, cause: () => actions }, async (report) => {
      open((await ask(address("adventures"), { ...order, link: own }, report)).name);
      const madeBy = query.get("v") ?? version;
      if (madeBy !== version) announce(`That link is from version ${madeBy}, and this is ${version}, so the adventure may differ.`, "#/", "Your adventures");
    });
  actions.append(Object.assign(button("Make the adventure", makeIt), { className: "chief" }));
  const about = make("p", {}, `This link is to the adventure that comes from the seed “${order.seed}”.`);
  showPage("Delvewright", "", make("main", { className: "batch" }, make("h1", {}, "A Shared Adventure"), about, actions));
  // Any site can link here, so nothing is written to her disk unasked.
  if (front.isInPage) makeIt();
}

/** Whether the page has an address that others could open. */
export const canShare = () => front.isInPage && location.protocol !== "file:";

/** @param {string} query */
export async function copyLink(query) {
  const href = new URL(`#/new?${query}`, location.href).href;
  const isCopied = await navigator.clipboard?.writeText(href).then(() => true, () => false);
  const words = `${isCopied ? "The link is copied" : "Copy this link"}. It makes the adventure as it first was, with all its secrets and none of your changes.`;
  tell(words, make("input", { value: href, readOnly: true, ariaLabel: "The link" }));
  find(document, "#news input", HTMLInputElement).select();
}
