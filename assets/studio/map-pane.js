// Which of a chapter's maps is shown, and how it is zoomed.

import { address, ask } from "./api.js";
import { loaded } from "./chart.js";
import { errorBox, find, make } from "./dom.js";
import { memory } from "./place.js";
import { tell } from "./work.js";

/** @typedef {import("./chart.js").Sheet} Sheet */
/** @typedef {{stem: string, sheet: Promise<Sheet>}} Fetched */

export class MapPane {
  /** The map that is chosen. Empty if the chapter has none. */
  stem = "";
  /** The map that is on the chart or on its way, and the book that it is of. */
  drawn = { stem: "", book: /** @type {unknown} */ (undefined), isShown: false };
  /** How each map was last zoomed. @type {Map<string, import("./chart.js").Chart["view"]>} */
  views = new Map();

  /** @param {import("./adventure.js").Reading} reading */
  constructor(reading) {
    this.reading = reading;
    reading.chart.onmove = () => this.note();
  }

  note() {
    this.views.set(this.stem, (memory().view = { ...this.reading.chart.view }));
  }

  /** An entry is shown on the map that has its number. @param {string | null} asked */
  choose(asked) {
    const { chapter, anchor, root, linkTo } = this.reading;
    const stems = chapter.maps.map(({ stem }) => stem);
    this.stem = stems.find((stem) => stem === asked) ?? stems.find((stem) => anchor.startsWith(`${stem}-`)) ?? stems[0] ?? "";
    const tab = (/** @type {{stem: string, caption: string}} */ { stem, caption }) =>
      make("a", { href: linkTo(anchor, { map: stem }), title: caption, ariaCurrent: String(stem === this.stem) }, stem.startsWith("town-") ? "Town" : "Inn");
    find(root, ".sheets", HTMLElement).replaceChildren(...(stems.length > 1 ? chapter.maps.map(tab) : []));
  }

  /** @param {unknown} [change] With one, the map as that would leave it. @returns {Fetched | undefined} */
  fetch(change) {
    if (!this.stem) return undefined;
    /** @type {Promise<Sheet>} */
    const sheet = ask(address("adventures", this.reading.name, "maps", this.stem), change);
    // It may never be waited for.
    sheet.catch(() => {});
    return { stem: this.stem, sheet };
  }

  /** @param {Fetched} [fresh] The map, if it has been asked for already. */
  async draw(fresh) {
    const [{ stem, reading }, { book, chart }] = [this, this.reading];
    const isOther = stem !== this.drawn.stem;
    const remembered = memory().view;
    chart.view = { ...(remembered ?? this.views.get(stem) ?? { x: 0.5, y: 0.5, zoom: 1 }) };
    if (isOther) chart.clear();
    if (isOther || fresh || book !== this.drawn.book || !this.drawn.isShown) {
      this.drawn = { stem, book, isShown: false };
      const { drawn } = this;
      try {
        const sheet = await (fresh?.stem === stem ? fresh : this.fetch())?.sheet;
        const image = sheet && (await loaded(new Blob([sheet.svg], { type: "image/svg+xml" }), sheet.title));
        if (!sheet || !image || drawn !== this.drawn) return;
        chart.show(sheet, image, reading.linkTo);
        drawn.isShown = true;
      } catch (error) {
        if (drawn === this.drawn) tell(errorBox(error));
        return;
      }
    }
    if (!reading.root.isConnected) return;
    chart.place();
    reading.mark();
    if (!remembered) chart.seek();
    this.note();
  }

  /** Shows the map that a reroll will give, since saving it takes longer than drawing it.
   * @param {unknown} reroll With a seed that repeats it. @returns {Promise<boolean>} Whether it did. */
  async preview(reroll) {
    const fresh = this.reading.root.isConnected ? this.fetch(reroll) : undefined;
    // A refusal is reported when the reroll itself meets it.
    if (!(await fresh?.sheet.catch(() => undefined)) || fresh?.stem !== this.stem) return false;
    await this.draw(fresh);
    return true;
  }
}
