// The stories that the first page offers, which follow its other choices.

import { address, ask, Refusal } from "./api.js";
import { find, make } from "./dom.js";
import { inWords } from "./words.js";

/** @typedef {{plot: string, villain: string, title: string, background: string}} Premise */

const PAUSE_MS = 300;
/** These have no bearing on the story. */
const LOOKS = "[name=style], [name=time], [name=season], [name=grid], [name=paper]";

/** @param {HTMLFormElement} form @param {import("./drafts.js").Drafts} drafts
 * @param {() => Promise<Record<string, unknown>>} values */
export function offerPremises(form, drafts, values) {
  const list = find(form, ".premises div", HTMLElement);
  let [timer, latest] = [0, 0];
  const refresh = async () => {
    const asked = latest;
    const shown = await values()
      .then((fields) => (String(fields.seed).trim() ? ask(address("premises"), { ...fields, plot: "" }) : []))
      .then((premises) => premises.map(card), (error) => [make("p", {}, complaint(error))]);
    if (asked !== latest) return;
    list.replaceChildren(...shown);
    for (const radio of list.querySelectorAll("input")) drafts.holdRadio(radio);
  };
  form.addEventListener("input", ({ target }) => {
    if (target instanceof Element && (list.contains(target) || target.matches(LOOKS))) return;
    // A story that was offered for other choices must not be sent with these.
    for (const input of list.querySelectorAll("input")) input.disabled = true;
    latest += 1;
    clearTimeout(timer);
    timer = window.setTimeout(refresh, PAUSE_MS);
  });
  refresh();
}

/** The first is the seed's own, and needs no id. @param {Premise} premise @param {number} place */
function card({ plot, villain, title, background }, place) {
  const input = make("input", { type: "radio", name: "plot", value: place ? plot : "", checked: place === 0 });
  return make("label", {}, input, make("b", {}, title), ` (${inWords(villain)})`, make("span", {}, background));
}

/** @param {unknown} error */
function complaint(error) {
  return error instanceof Refusal ? error.message : "No stories could be fetched.";
}
