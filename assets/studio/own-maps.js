// The DM's own maps on the first page, one for each level. A file may be dropped anywhere on it.

import { Refusal, address, ask } from "./api.js";
import { button, find, make } from "./dom.js";
import { kept } from "./kept.js";
import { inBase64, onFiles } from "./own.js";
import { work } from "./work.js";

/** With what the studio found in it, and had to change. @typedef {{data: string, found: string, remarks: string[]}} OwnMap */

const LARGEST = 8 * 1024 * 1024;

/** By name, from the top level down. @type {Map<string, OwnMap>} */
const maps = kept("own maps");

/** @returns {import("./own.js").Upload[]} */
export function ownMaps() {
  return [...maps].map(([name, { data }]) => ({ name, data }));
}

/** One that cannot be used is refused at once. It takes the place of any of its name. @param {File} file */
async function add(file) {
  if (file.size > LARGEST) throw new Refusal(413, `${file.name} is larger than 8 MB, which is the limit for a map.`);
  const data = await inBase64(file);
  /** @type {Omit<OwnMap, "data">} */
  const { found, remarks } = await ask(address("maps"), { name: file.name, data });
  maps.set(file.name, { data, found, remarks });
}

/** @param {HTMLFormElement} form */
export function offerMaps(form) {
  const field = find(form, ".own-maps", HTMLElement);
  const [input, list] = [find(field, "input", HTMLInputElement), find(field, "ol", HTMLElement)];

  /** @param {string} name */
  const leaveOut = (name) => {
    maps.delete(name);
    input.focus();
    changed();
  };
  const show = () => {
    const items = [...maps].map(([name, { found, remarks }], place) => {
      const remove = Object.assign(button("Leave out", () => leaveOut(name)), { ariaLabel: `Leave out ${name}` });
      return make("li", {}, make("span", {}, `Level ${place + 1} is ${[found, ...remarks].join(". ")}.`), remove);
    });
    list.replaceChildren(...items);
  };
  const changed = () => {
    show();
    form.dispatchEvent(new Event("input"));
  };
  /** @param {File[]} files */
  const take = (files) =>
    work({ doing: "Reading your map", lane: "own maps", cause: () => list }, async () => {
      for (const file of files) await add(file);
    }).then(changed);
  onFiles(input, take);
  show();

  const page = form.closest("main") ?? form;
  /** A file that is dropped on another chooser is meant for that. @param {DragEvent} event */
  const isForMaps = ({ dataTransfer, target }) =>
    dataTransfer?.types.includes("Files") && (target === input || !(target instanceof HTMLInputElement && target.type === "file"));
  page.ondragleave = () => field.classList.remove("over");
  page.ondragover = (event) => {
    if (!isForMaps(event)) return;
    event.preventDefault();
    field.classList.add("over");
  };
  page.ondrop = (event) => {
    field.classList.remove("over");
    if (!isForMaps(event)) return;
    event.preventDefault();
    take([...(event.dataTransfer?.files ?? [])]);
  };
}
