// The files that can be downloaded from an adventure.

import { address, busy, download, request } from "./api.js";
import { button, find, make } from "./dom.js";

/** @param {HTMLDialogElement} dialog @param {string} name @param {boolean} isOneShot
 * @param {import("./book.js").Chapter} chapter @param {string} [stem] */
export function offerFiles(dialog, name, isOneShot, chapter, stem) {
  /** @param {string} file */
  const url = (file) => address("adventures", name, "files", file);
  /** @param {string} words @param {string} file */
  const file = (words, file) => button(words, (pressed) => download(pressed, url(file), `${name}-${file.replace(":", "-")}`));
  const pre = find(dialog, ".report", HTMLElement);
  /** @param {string} words @param {string} file */
  const report = (words, file) =>
    button(words, (pressed) =>
      busy(pressed, "Working…", async () => {
        Object.assign(pre, { textContent: await (await request(url(file))).text(), hidden: false });
        pre.scrollIntoView({ block: "nearest" });
      }),
    );
  const players = stem === "section" ? [] : [file("Players’ PNG", `${stem}-player.png`), file("Players’ SVG", `${stem}-player.svg`)];
  const tabletop = /^(level|site)-/.test(stem ?? "") ? [file("Universal VTT", `${stem}.uvtt`)] : [];
  /** @type {[string, HTMLElement[]][]} */
  const groups = [
    ["To print", [
      file("The module", "module.pdf"), ...(isOneShot ? [file("The whole book", "module-full.pdf")] : []),
      file("Players’ guide", "players.pdf"), file("Handouts", "handouts.pdf"),
      file("This chapter", `${chapter.name}.pdf`), file("Booklet", "booklet.pdf"), file("One-page levels", "one-page.pdf"),
    ]],
    ["This map", stem ? [file("PNG", `${stem}.png`), file("SVG", `${stem}.svg`), ...players, ...tabletop] : []],
    ["The whole adventure", [
      file("Everything as a zip", "everything.zip"), file("Web page", "module.html"), file("Markdown", "module.md"),
      file("Obsidian vault", "obsidian.zip"), file("Foundry VTT", "foundry.zip"), file("Universal VTT maps", "uvtt.zip"),
      file("Plan for scripts", "plan.json"), file("Graph of rooms", "dungeon.dot"),
    ]],
    ["Reports", [report("Check that it can be played through", "check.txt"), report("Simulate every fight", "playtest.txt")]],
  ];
  const shown = groups.filter(([, buttons]) => buttons.length);
  find(dialog, ".offers", HTMLElement).replaceChildren(
    ...shown.flatMap(([title, buttons]) => [make("h2", {}, title), make("p", { className: "actions" }, ...buttons)]),
  );
  pre.hidden = true;
  dialog.showModal();
}
