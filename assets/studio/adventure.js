// One adventure: a chapter's map beside its key.

import { Refusal, address, ask } from "./api.js";
import { anchorOf, chapterWith, parsed } from "./book.js";
import { Chart } from "./chart.js";
import { button, clearErrors, errorBox, find, make, options, showError, spoken, template } from "./dom.js";
import { offerSearch } from "./finder.js";
import { offerFiles } from "./takeaway.js";
import { tools } from "./tools.js";

/** @typedef {import("./book.js").Book} Book */
/** @typedef {import("./chart.js").Sheet} Sheet */

const CONFLICT = 409;

/** @type {Reading | undefined} */
let open;

/** @param {string} name @param {string} anchor */
export async function showAdventure(name, anchor) {
  if (open?.name !== name || !open.root.isConnected) {
    /** @type {[Book, import("./api.js").Shelf]} */
    const [book, { choices }] = await Promise.all([ask(address("adventures", name)), ask(address("shelf"))]);
    open = new Reading(name, book, choices);
    find(document, "#view", HTMLElement).replaceChildren(open.root);
  }
  await open.go(anchor);
}

class Reading {
  root = find(template("adventure"), ".table", HTMLElement);
  key = find(this.root, ".key", HTMLElement);
  chapters = find(this.root, ".chapters", HTMLSelectElement);
  players = find(this.root, ".players", HTMLInputElement);
  undo = find(this.root, ".undo", HTMLButtonElement);
  news = find(this.root, ".news", HTMLElement);
  dialog = find(this.root, "dialog", HTMLDialogElement);
  chart = new Chart(find(this.root, ".chart", HTMLElement));
  /** The heading that is chosen. */
  anchor = "";
  /** The map that is chosen, and the last one that was asked for. */
  stem = "";
  drawn = "";
  isPreviewing = false;

  /** @param {string} name @param {Book} book @param {Record<string, string[]>} choices */
  constructor(name, book, choices) {
    this.name = name;
    this.book = book;
    this.chapter = book.chapters[0];
    this.chapters.onchange = () => (location.hash = this.linkTo(this.chapters.value));
    this.players.onchange = () => this.draw();
    this.undo.onclick = () => this.act({ action: "undo" }, "");
    find(this.root, ".take", HTMLElement).onclick = () => offerFiles(this.dialog, name, this.book.is_one_shot, this.chapter, this.stem || undefined);
    offerSearch(find(this.root, "header", HTMLElement), () => this.book, this.linkTo);
    const [print, selects] = [find(this.dialog, ".print", HTMLElement), this.dialog.querySelectorAll("select")];
    print.id = "print";
    for (const select of selects) select.append(...options(choices[select.name]));
    print.onchange = () => {
      const [style, time, season, paper] = [...selects].map((select) => select.value);
      const weather = style === "painted" ? { time, season } : {};
      this.act({ action: "print", style, ...weather, grid: find(print, "input", HTMLInputElement).checked, paper }, "print");
    };
  }

  /** @param {string} anchor @returns {string} */
  linkTo = (anchor) => `#/adventure/${encodeURIComponent(this.name)}/${encodeURIComponent(anchor)}`;

  /** @param {string} anchor */
  async go(anchor) {
    const chapter = chapterWith(this.book, anchor) ?? chapterWith(this.book, "level-1") ?? this.chapter;
    if (chapter.name !== this.chapter.name || !this.stem) this.stem = chapter.maps[0]?.stem ?? "";
    [this.chapter, this.anchor] = [chapter, anchor];
    const keepsFocus = document.activeElement === this.chapters;
    this.write();
    const heading = document.getElementById(anchor);
    if (heading && anchor !== anchorOf(chapter)) heading.scrollIntoView();
    else this.key.scrollTop = 0;
    if (heading && !keepsFocus) Object.assign(heading, { tabIndex: -1 }).focus({ preventScroll: true });
    await this.draw();
  }

  /** Sets the chapter's text and controls. */
  write() {
    const { book, chapter, anchor } = this;
    const text = parsed(chapter);
    if (anchor.startsWith("hex-") && !text.getElementById(anchor)) {
      const about = make("p", {}, "Nothing is keyed here. A reroll gives it a site.");
      text.children[0].after(make("article", {}, make("h3", { id: anchor }, `Hex ${anchor.slice(4)}`), about));
    }
    text.querySelectorAll("a").forEach((link) => (link.href = this.linkTo(link.getAttribute("href")?.slice(1) ?? "")));
    const whole = book.parts[anchorOf(chapter)];
    const context = { folder: this.name, themes: book.themes, act: this.act };
    for (const heading of text.querySelectorAll("article > h3")) {
      const hex = heading.id.startsWith("hex-") ? { target: `hex:${heading.id.slice(4)}`, locked: false, note: "" } : undefined;
      const [own, title] = [book.parts[heading.id] ?? hex, heading.textContent];
      const part = own ?? whole;
      if (!part) continue;
      heading.append(make("a", { className: own?.locked ? "edit locked" : "edit", href: this.linkTo(heading.id), ariaLabel: `Change ${title}` }));
      if (heading.id !== anchor) continue;
      const name = own ? undefined : title.replace(/^\S*\d\S* /, "").replace(/ \(.*/, "");
      heading.parentElement?.classList.add("chosen");
      heading.parentElement?.append(tools({ ...context, id: "entry", part }, name));
    }
    if (whole) text.children[0].after(tools({ ...context, id: "chapter", part: whole }));
    if (book.warning) text.children[0].after(make("p", { role: "note" }, `Warning for maps and PDFs: ${book.warning}.`));
    this.key.replaceChildren(text);
    this.chapters.replaceChildren(...book.chapters.map((it) => new Option(it.title, anchorOf(it), false, it === chapter)));
    Object.assign(this.undo, { disabled: !book.undo, title: book.undo ? `Undo ${spoken(book.undo)}` : "Nothing to undo" });
    const [style, time, season, paper] = this.dialog.querySelectorAll("select");
    [style.value, time.value, season.value, paper.value] = [book.style, book.time, book.season, book.paper];
    time.disabled = season.disabled = book.style !== "painted" || !book.has_sites;
    find(this.dialog, ".print input", HTMLInputElement).checked = book.grid;
    document.title = book.title;
  }

  /** The map that the players' switch calls for. @returns {string} Empty if there is none. */
  sheetName() {
    if (!this.players.checked) return this.stem;
    return this.stem && this.stem !== "section" ? `${this.stem}-player` : "";
  }

  /** @param {Promise<Sheet>} [fresh] The map, if it has been asked for already. */
  async draw(fresh) {
    const [sheet, isForPlayers, before] = [this.sheetName(), this.players.checked, this.drawn];
    this.drawn = sheet;
    this.root.classList.toggle("for-players", isForPlayers);
    this.root.classList.toggle("no-map", !sheet && !isForPlayers);
    /** @param {{stem: string, caption: string}} map */
    const tab = ({ stem, caption }) =>
      Object.assign(button(caption, () => Object.assign(this, { stem }).draw()), { ariaPressed: String(stem === this.stem) });
    const none = isForPlayers && !sheet ? ["The players have no map of this chapter."] : [];
    find(this.root, ".sheets", HTMLElement).replaceChildren(...(this.chapter.maps.length > 1 ? this.chapter.maps.map(tab) : none));
    // The DM's map goes at once, and not when the players' arrives.
    if (sheet !== before && (isForPlayers || !sheet)) this.chart.sheet.replaceChildren();
    if (sheet && (fresh || sheet !== before)) {
      try {
        const map = await (fresh ?? this.fetchSheet(sheet));
        if (this.drawn === sheet) await this.chart.show(map, this.linkTo, before.replace("-player", "") === this.stem);
        if (this.drawn !== sheet && this.players.checked && !sheet.endsWith("-player")) this.chart.sheet.replaceChildren();
      } catch (error) {
        this.drawn = "";
        this.tell([errorBox(error)]);
      }
    }
    this.chart.mark(this.anchor, (anchor) => this.book.parts[anchor]?.locked ?? false);
  }

  /** @param {string} sheet @returns {Promise<Sheet>} */
  fetchSheet(sheet) {
    return ask(address("adventures", this.name, "maps", sheet));
  }

  /** Reads the adventure again, and stays at the same place in it. */
  async refresh() {
    const [sheet, position] = [this.sheetName(), this.book.chapters.indexOf(this.chapter)];
    const map = sheet ? this.fetchSheet(sheet) : undefined;
    map?.catch(() => {});
    /** @type {Book} */
    const book = (this.book = await ask(address("adventures", this.name)));
    // A site that is rerolled has another name, but the same place in the book.
    this.chapter = book.chapters.find((it) => it.name === this.chapter.name) ?? book.chapters[position] ?? book.chapters[0];
    if (!this.chapter.maps.some(({ stem }) => stem === this.stem)) this.stem = this.chapter.maps[0]?.stem ?? "";
    const row = document.activeElement?.closest(".tools .actions");
    const nth = row ? [...row.children].findIndex((control) => control.contains(document.activeElement)) : -1;
    this.write();
    const control = row && document.getElementById(row.id)?.children[nth];
    if (control instanceof HTMLElement) control.focus({ preventScroll: true });
    await this.draw(sheet === this.sheetName() ? map : undefined);
  }

  /** Shows the map that a reroll will give, since saving it takes longer than drawing it.
   * @param {Record<string, unknown>} reroll @returns {Promise<Record<string, unknown>>} The reroll, with a seed that repeats it. */
  async preview(reroll) {
    const [seeded, sheet] = [{ ...reroll, seed: reroll.seed ?? (await ask(address("seed"))) }, this.sheetName()];
    /** A refusal is reported when the reroll itself meets it. @type {Sheet | undefined} */
    const map = sheet ? await ask(address("adventures", this.name, "maps", sheet), seeded).catch(() => undefined) : undefined;
    this.isPreviewing = Boolean(map);
    if (map) await this.draw(Promise.resolve(map));
    return seeded;
  }

  /** @type {import("./tools.js").Act} */
  act = async (change, slot) => {
    if (this.root.ariaBusy === "true") return false;
    this.root.ariaBusy = "true";
    clearErrors();
    try {
      if ("seed" in change) change = await this.preview(change);
      /** @type {{said: string[], asides: string[]}} */
      const { said, asides } = await ask(address("adventures", this.name), { version: this.book.version, ...change });
      await this.refresh();
      this.tell([said[0], ...asides, ...said.slice(1)].map((line) => make("p", {}, spoken(line))));
      return true;
    } catch (error) {
      // Either way, what is shown is no longer what is stored.
      if (this.isPreviewing || (error instanceof Refusal && error.status === CONFLICT)) await this.refresh().catch(() => {});
      const cause = document.getElementById(slot);
      this.tell(cause ? [] : [errorBox(error)]);
      if (cause) showError(cause, error);
      return false;
    } finally {
      this.root.ariaBusy = "false";
      this.isPreviewing = false;
    }
  };

  /** @param {HTMLElement[]} lines */
  tell(lines) {
    this.news.replaceChildren(...(lines.length ? [make("div", {}, ...lines), button("Close", () => this.tell([]))] : []));
  }
}
