// A batch of encounter maps.

import { address, ask, download } from "./api.js";
import { button, make, showPage } from "./dom.js";

/** @param {string} name */
export async function showGallery(name) {
  /** @type {{title: string, files: string[], html: string, warning: string | null}[]} */
  const maps = await ask(address("batches", name));
  /** @param {string} file */
  const url = (file) => address("batches", name, "files", file);
  const players = make("input", { type: "checkbox", role: "switch" });
  const gallery = make("ul", { className: "gallery" });

  /** @param {(typeof maps)[number]} map */
  const card = ({ title, files, html, warning }) => {
    const picture = files.find((file) => file.endsWith(".png") && file.endsWith("-player.png") === players.checked);
    const links = files.map((file) => {
      const kind = file.slice(file.lastIndexOf(".") + 1).toUpperCase();
      return make("a", { href: url(file), download: file }, file.includes("-player.") ? `Players’ ${kind}` : kind);
    });
    const fight = make("details", { hidden: players.checked || !html }, make("summary", {}, "The fight"), make("div", { innerHTML: html }));
    const image = picture ? make("img", { loading: "lazy", alt: `Map of ${title}`, src: url(picture) }) : "";
    const lacking = warning && !players.checked ? make("p", { role: "note" }, `Warning: ${warning}.`) : "";
    return make("li", {}, image, make("h2", {}, title), lacking, make("p", { className: "actions" }, ...links), fight);
  };
  players.onchange = () => gallery.replaceChildren(...maps.map(card));
  gallery.append(...maps.map(card));

  const actions = make(
    "p",
    { className: "actions" },
    button("Everything as a zip", (pressed) => download(pressed, url("everything.zip"), `${name}.zip`)),
    button("For Foundry VTT", (pressed) => download(pressed, url("foundry.zip"), `${name}-foundry.zip`)),
    make("label", { className: "tick" }, players, "Players’ view"),
  );
  showPage(name, "#/encounters", make("main", { className: "batch" }, make("h1", {}, name), actions, gallery));
}
