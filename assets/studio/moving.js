// Moves a folder to and from another studio, or the command line, as a zip.

import { Refusal, address, ask, download } from "./api.js";
import { make } from "./dom.js";
import { onFiles } from "./own.js";
import { go, link, staying } from "./place.js";
import { announce, work } from "./work.js";

const LARGEST = 512 << 20;

/** @param {string} name @param {Element} [cause] What a refusal stands under. */
export function downloadFolder(name, cause) {
  const url = address("folders", name);
  return work({ doing: `Packing ${name}`, after: name, once: url, cause: () => cause }, (report) => download(url, `${name}.zip`, report));
}

/** @returns {HTMLElement} */
export function zipChooser() {
  const input = make("input", { type: "file", accept: ".zip,application/zip", multiple: true });
  const label = make("label", { className: "opening" }, "Open a zip of a folder, from here or the command line", input);
  input.dataset.keep = "zip";
  onFiles(input, (files) => {
    for (const file of files) {
      const isStill = staying();
      work({ doing: `Opening ${file.name}`, lane: "zips", cause: () => label }, async () => {
        if (file.size > LARGEST) throw new Refusal(413, `${file.name} is larger than 512 MB, which is the limit.`);
        const stem = file.name.replace(/(-everything)?( ?\(\d+\))?\.zip$/i, "").replace(/^\.+/, "") || "adventure";
        /** @type {{name: string, is_batch: boolean}} */
        const { name, is_batch } = await ask(address("folders", stem), new Blob([file], { type: "application/zip" }));
        const href = link(is_batch ? "batch" : "adventure", [name]);
        if (files.length === 1 && isStill()) go(href);
        else announce(`“${name}” is on the shelf.`, href, "Open it");
      });
    }
  });
  return label;
}
