// The forms that make an adventure or a batch, beside those already made.

import { address, ask, busy, uploads } from "./api.js";
import { find, inWords, make, options, showPage, template } from "./dom.js";
import { offerPremises } from "./premises.js";
import { checked } from "./tables.js";

const SAMPLE_SHEET = `Name,HD,AC,Attacks,Damage,Move,Morale,Number,Kind,Description
wick thief,1,7,snuffer,1d4,120,6,2d4,humanoid,Knee-high and waxy.
tallow hound,2,6,bite,1d6,150,9,1d6,beast,A lean dog of yellow fat.
`;

export async function showStart() {
  const { page, made } = await pageWithForm("start", "adventure", "adventures");
  const [form, played] = [find(page, "form", HTMLFormElement), find(page, ".played", HTMLElement)];
  played.append(...made.map(({ name, title }) => tick("unlike", name, title)));
  played.hidden = made.length === 0;
  offerPremises(form, () => values(form));
  showPage("Delvewright", "#/", page);
}

export async function showEncounters() {
  const { page, choices } = await pageWithForm("encounters", "batch", "batches");
  find(page, ".ticks", HTMLElement).append(...choices.terrain.map((id) => tick("terrain", id, inWords(id))));
  showPage("Encounter maps", "#/encounters", page);
}

/** @param {string} name @param {string} value @param {string} words */
function tick(name, value, words) {
  return make("label", { className: "tick" }, make("input", { type: "checkbox", name, value }), words);
}

/** @param {string} id @param {"adventure" | "batch"} kind @param {string} route */
async function pageWithForm(id, kind, route) {
  /** @type {[import("./api.js").Shelf, string]} */
  const [{ folders, choices }, firstSeed] = await Promise.all([ask(address("shelf")), ask(address("seed"))]);
  const page = template(id);
  const form = find(page, "form", HTMLFormElement);
  find(form, ".party", HTMLElement).prepend(template("party"));
  find(form, ".taste", HTMLElement).append(template("taste"));
  for (const select of form.querySelectorAll("select")) {
    if (select.length < 2) select.append(...options(choices[select.name] ?? []));
  }
  find(form, "[name=season]", HTMLSelectElement).value = "summer";
  offerPacks(find(form, "[name=packs]", HTMLInputElement));
  form.onchange = () => disableIdle(form);
  disableIdle(form);
  const [seed, shuffle] = [find(form, "[name=seed]", HTMLInputElement), find(form, ".shuffle", HTMLButtonElement)];
  seed.value = firstSeed;
  shuffle.onclick = async () => {
    seed.value = await ask(address("seed"));
    seed.dispatchEvent(new Event("input", { bubbles: true }));
  };

  /** @param {string} name */
  const linkTo = (name) => `#/${kind}/${encodeURIComponent(name)}`;
  const made = folders.filter((folder) => folder.is_batch === (kind === "batch"));
  const items = made.map(({ name, title, about }) => make("li", {}, make("a", { href: linkTo(name) }, title), about));
  find(page, ".shelf", HTMLElement).append(...(items.length ? items : [make("li", {}, "None yet.")]));

  /** @param {HTMLElement} progress */
  const submit = async (progress) => {
    const job = crypto.randomUUID();
    const timer = setInterval(() => showProgress(job, progress), 150);
    try {
      /** @type {{name: string}} */
      const { name } = await ask(address(route), { job, ...(await values(form)) });
      location.hash = linkTo(name);
    } finally {
      clearInterval(timer);
    }
  };
  form.onsubmit = (event) => {
    event.preventDefault();
    busy(find(form, ".chief", HTMLButtonElement), "Starting…", submit, (error) => fieldOf(form, String(error)));
  };
  return { page, choices, made };
}

/** Brings over the files that were checked on the Tables page, and offers a sheet to start from. @param {HTMLInputElement} input */
function offerPacks(input) {
  const href = `data:text/csv,${encodeURIComponent(SAMPLE_SHEET)}`;
  input.closest("label")?.after(make("p", { className: "wide" }, make("a", { href, download: "monsters.csv" }, "A sample sheet of monsters")));
  const carried = new DataTransfer();
  for (const file of checked) carried.items.add(file);
  input.files = carried.files;
  if (checked.length) input.closest("details")?.setAttribute("open", "");
}

/** A field that the others leave with nothing to do is not sent. @param {HTMLFormElement} form */
function disableIdle(form) {
  const data = new FormData(form);
  const [names, isIdle] = data.has("scope")
    ? [["town_size", "region", "climate", "columns", "rows"], data.get("scope") === "dungeon"]
    : [["paper"], !data.has("pdf")];
  for (const name of names) find(form, `[name=${name}]`, HTMLElement).toggleAttribute("disabled", isIdle);
  const hasSky = data.get("style") === "painted" && data.get("scope") !== "dungeon";
  for (const name of ["time", "season"]) find(form, `[name=${name}]`, HTMLElement).toggleAttribute("disabled", !hasSky);
}

/** @param {string} job @param {HTMLElement} progress */
async function showProgress(job, progress) {
  /** @type {{doing: string, share: number} | null} */
  const state = await ask(address("jobs", job)).catch(() => null);
  if (!state) return;
  find(progress, "progress", HTMLProgressElement).value = state.share;
  find(progress, "span", HTMLElement).textContent = `${state.doing}…`;
}

/** @param {HTMLFormElement} form @returns {Promise<Record<string, unknown>>} */
async function values(form) {
  const data = new FormData(form);
  /** @type {Record<string, unknown>} */
  const values = { ...Object.fromEntries(data), terrain: data.getAll("terrain"), unlike: data.getAll("unlike"), pdf: data.has("pdf"), grid: data.has("grid") };
  for (const input of form.querySelectorAll("input")) {
    if (input.type === "number") values[input.name] = input.value && !input.disabled ? input.valueAsNumber : null;
    if (input.type === "file") values[input.name] = await uploads(input.files ?? []);
  }
  return values;
}

/** The field that a message is about. @param {HTMLFormElement} form @param {string} message @returns {Element | null} */
function fieldOf(form, message) {
  /** @param {HTMLInputElement} input */
  const isNamed = (input) =>
    input.files
      ? input.files.length > 0 && (/files|packs/.test(message) || [...input.files].some(({ name }) => message.includes(name)))
      : message.includes(`for ${input.name.replace("_", "-")}`);
  return [...form.querySelectorAll("input")].find(isNamed)?.closest("label") ?? null;
}
