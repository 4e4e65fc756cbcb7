// The forms that make an adventure or a batch, beside those already made.

import { address, ask } from "./api.js";
import { OWN_CONTENT } from "./book.js";
import { find, make, options, showPage, template, unfoldTo } from "./dom.js";
import { Drafts } from "./drafts.js";
import { front } from "./front.js";
import { zipChooser } from "./moving.js";
import { addFiles, fileNames, listFiles, onFiles, uploads } from "./own.js";
import { offerMaps, ownMaps } from "./own-maps.js";
import { go, link, staying } from "./place.js";
import { offerPremises } from "./premises.js";
import { queryOf } from "./sharing.js";
import { fillShelf, refreshShelf } from "./shelf.js";
import { inWords, labelOf } from "./words.js";
import { announce, work } from "./work.js";

/** @typedef {import("./api.js").Shelf} Shelf */
/** @typedef {import("./api.js").Choices} Choices */

const SAMPLE_SHEET = `Name,HD,AC,Attacks,Damage,Move,Morale,Number,Kind,Description
wick thief,1,7,snuffer,1d4,120,6,2d4,humanoid,Knee-high and waxy.
tallow hound,2,6,bite,1d6,150,9,1d6,beast,A lean dog of yellow fat.
`;

export async function showStart() {
  const { page, form, shelf, drafts } = await pageWithForm("start", "adventure", "adventures");
  const [played, made] = [find(page, ".played", HTMLElement), shelf.folders.filter(({ batch }) => !batch)];
  played.append(...made.map(({ name, title }) => tick("unlike", name, title)));
  played.hidden = made.length === 0;
  hold(form, drafts);
  offerMaps(form);
  offerPremises(form, drafts, () => values(form));
  showPage("Delvewright", "#/", page);
}

export async function showEncounters() {
  const { page, form, shelf, drafts } = await pageWithForm("encounters", "batch", "batches");
  find(page, ".ticks", HTMLElement).append(...shelf.choices.terrain.map((id) => tick("terrain", id, inWords(id))));
  hold(form, drafts);
  showPage("Battle maps", "#/encounters", page);
}

/** @param {string} name @param {string} value @param {string} words */
function tick(name, value, words) {
  return make("label", { className: "tick" }, make("input", { type: "checkbox", name, value }), words);
}

/** Brings back what she had chosen, once the form has all its controls. @param {HTMLFormElement} form @param {Drafts} drafts */
function hold(form, drafts) {
  drafts.holdAll(form);
  drafts.holdFold(find(form, "details", HTMLDetailsElement));
  form.addEventListener("input", () => disableIdle(form));
  disableIdle(form);
}

/** @param {string} id @param {"adventure" | "batch"} kind @param {string} route */
async function pageWithForm(id, kind, route) {
  /** @type {[Shelf, string, Choices | undefined]} */
  const [shelf, firstSeed, withOwn] = await Promise.all([ask(address("shelf")), ask(address("seed")), ownChoices().catch(() => undefined)]);
  const [page, drafts] = [template(id), new Drafts(`new ${kind}`)];
  const form = find(page, "form", HTMLFormElement);
  find(form, ".party", HTMLElement).prepend(template("party"));
  find(form, ".taste", HTMLElement).append(template("taste"));
  find(form, "details", HTMLElement).append(template("own"));
  offerChoices(form, withOwn ?? shelf.choices);
  find(form, "[name=season]", HTMLSelectElement).value = "summer";
  offerOwn(form, shelf.choices);
  const listed = find(page, ".shelf", HTMLElement);
  fillShelf(listed, shelf);
  listed.after(make("p", { className: "keeping" }, front.keeping), zipChooser());

  const seed = find(form, "[name=seed]", HTMLInputElement);
  if (!drafts.get("seed")) drafts.set("seed", { value: firstSeed, base: "" });
  find(form, ".shuffle", HTMLElement).onclick = () =>
    work({ doing: "Shuffling" }, async () => {
      seed.value = await ask(address("seed"));
      seed.dispatchEvent(new Event("input", { bubbles: true }));
    });
  form.onsubmit = (event) => {
    event.preventDefault();
    const [isStill, fields, sent] = [staying(), values(form), drafts.sending("seed", "plot")];
    const cause = (/** @type {unknown} */ error) => fieldOf(form, String(error)) ?? find(form, ":scope > .actions", HTMLElement);
    const doing = kind === "batch" ? "Making the maps" : "Making the adventure";
    const making = work({ doing, once: `${kind} ${seed.value}`, cause }, async (report) => {
      const order = await fields;
      if (!String(order.seed).trim()) order.seed = await ask(address("seed"));
      /** @type {{name: string}} */
      const { name } = await ask(address(route), kind === "batch" ? order : { ...order, link: queryOf(order, shelf.version) }, report);
      sent();
      const hasOwn = kind === "adventure" && Array.isArray(order.packs) && order.packs.length > 0;
      const href = link(kind, hasOwn ? [name, OWN_CONTENT] : [name]);
      if (isStill() && form.isConnected) go(href);
      else announce(kind === "batch" ? `The maps of “${name}” are ready.` : `The adventure “${name}” is ready.`, href, "Open it");
    });
    making.then(refreshShelf).catch(() => {});
  };
  return { page, form, shelf, drafts };
}

/** @returns {Promise<Choices | undefined>} Those that her own files give, if she has any. */
async function ownChoices() {
  return fileNames().length ? ask(address("choices"), await uploads()) : undefined;
}

/** Fills the menus, and keeps what is chosen in them. @param {HTMLFormElement} form @param {Choices} choices */
function offerChoices(form, choices) {
  for (const select of /** @type {NodeListOf<HTMLSelectElement>} */ (form.querySelectorAll("select:not(.fixed)"))) {
    const [chosen, blank] = [select.value, [...select.options].filter(({ value }) => !value)];
    const offered = select.name === "system" ? choices.system.map(([id, name]) => new Option(name, id, id === "bx", id === "bx")) : options(choices[select.name]);
    select.replaceChildren(...blank, ...offered);
    if (offered.some(({ value }) => value === chosen)) select.value = chosen;
    else if (blank.length) select.value = "";
  }
}

/** @param {HTMLFormElement} form @param {Choices} usual */
function offerOwn(form, usual) {
  const [input, list] = [find(form, "[name=packs]", HTMLInputElement), find(form, ".files", HTMLElement)];
  find(form, ".sample", HTMLAnchorElement).href = `data:text/csv,${encodeURIComponent(SAMPLE_SHEET)}`;
  /** @param {File[]} files */
  const take = (files = []) =>
    work({ doing: "Reading your files", lane: "own files", cause: () => list }, async () => {
      await addFiles(files).finally(() => listFiles(list, take));
      offerChoices(form, (await ownChoices()) ?? usual);
    }).then(() => form.dispatchEvent(new Event("input")));
  onFiles(input, take);
  listFiles(list, take);
  if (fileNames().length) unfoldTo(input);
}

/** A field that the others leave with nothing to do is not sent. @param {HTMLFormElement} form */
function disableIdle(form) {
  const data = new FormData(form);
  const isBelow = data.get("scope") === "dungeon";
  /** @param {string[]} names @param {boolean} isIdle */
  const disable = (names, isIdle) => names.forEach((name) => find(form, `[name=${name}]`, HTMLElement).toggleAttribute("disabled", isIdle));
  if (data.has("scope")) disable(["town_size", "region", "climate", "columns", "rows"], isBelow);
  disable(["time", "season"], isBelow || data.get("style") !== "painted");
}

/** As the form is when this is called. @param {HTMLFormElement} form @returns {Promise<Record<string, unknown>>} */
async function values(form) {
  const data = new FormData(form);
  /** @type {Record<string, unknown>} */
  const values = { ...Object.fromEntries(data), terrain: data.getAll("terrain"), unlike: data.getAll("unlike"), grid: data.has("grid") };
  for (const input of form.querySelectorAll("input")) {
    if (input.type === "number") values[input.name] = input.value && !input.disabled ? input.valueAsNumber : null;
  }
  return { ...values, maps: data.has("preset") ? ownMaps() : undefined, packs: await uploads() };
}

/** The field that a message is about. @param {HTMLFormElement} form @param {string} message @returns {Element | null} */
function fieldOf(form, message) {
  if (fileNames().some((name) => message.includes(name))) return form.querySelector(".files");
  if (ownMaps().some(({ name }) => message.includes(name))) return form.querySelector(".own-maps ol");
  const isNamed = (/** @type {HTMLInputElement} */ { name }) => message.includes(`for ${labelOf(name.replace("_", "-"))}`);
  return [...form.querySelectorAll("input")].find(isNamed)?.closest("label") ?? null;
}
