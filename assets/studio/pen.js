// Draws a new door, room or passage on a level's map, with a pointer or with a cursor that the arrow keys move.

import { ARROWS, STEPS, areaAt, block, cellAt, extended, middleOf, nameOf, outline, plus, shape, wallNear } from "./plan.js";
import { tell } from "./work.js";

/** @typedef {import("./plan.js").Point} Point */

/** In cells, how far beyond the sheet she can draw. */
const MARGIN = 40;

export class Pen {
  cursor = shape("rect", { class: "cursor", width: 1, height: 1, tabindex: 0, role: "application" });
  ghost = shape("path", { class: "ghost" });
  /** @type {Point} */
  at = [0, 0];
  /** The cells that she has gone through since she put the pen down. @type {Point[]} */
  path = [];

  /** @param {import("./edit-map.js").Overlay} overlay */
  constructor(overlay) {
    this.overlay = overlay;
    this.cursor.onkeydown = (event) => {
      if (!this.press(event.key)) return;
      event.preventDefault();
      event.stopPropagation();
    };
  }

  /** @param {import("./plan.js").Plan} plan @returns {SVGElement[]} */
  shapes({ view: [left, top, wide, high], areas }) {
    const paper = shape("rect", { class: "paper", x: left - MARGIN, y: top - MARGIN, width: wide + 2 * MARGIN, height: high + 2 * MARGIN });
    const { overlay } = this;
    paper.onpointerdown = (event) => {
      event.stopPropagation();
      if (!event.isPrimary) return this.lift();
      paper.setPointerCapture(event.pointerId);
      this.path = [cellAt(overlay.pointOf(event))];
      this.go(this.path[0]);
    };
    paper.onpointermove = (event) => event.isPrimary && this.go(cellAt(overlay.pointOf(event)));
    paper.onpointerup = (event) => this.path.length && this.finish(overlay.pointOf(event));
    paper.onpointercancel = () => this.lift();
    const room = areas.find(({ label }) => `room-${label}` === overlay.reading.anchor) ?? areas[0];
    this.path = [];
    this.go(room.cells[0]);
    return [paper, this.ghost, this.cursor];
  }

  /** @returns {Point[]} The rock that would be dug away. */
  cells() {
    const { tool, plan } = this.overlay;
    if (tool === "door" || !plan || !this.path.length) return [];
    return tool === "room" ? block(this.path[0], this.at) : this.path.filter((cell) => !areaAt(plan, cell));
  }

  /** @param {Point} cell */
  go(cell) {
    const { tool, plan } = this.overlay;
    this.at = cell;
    if (this.path.length) this.path = tool === "room" ? this.path : extended(this.path, cell);
    const [first, where] = [tool === "door" ? "Enter and then an arrow makes a door in that wall" : "Enter starts and ends", plan && areaAt(plan, cell)?.label];
    this.cursor.setAttribute("transform", `translate(${cell})`);
    this.cursor.setAttribute("aria-label", `Pen, in ${where ?? "rock"}. Arrow keys move it, ${first}, and Escape stops.`);
    this.cursor.classList.toggle("down", this.path.length > 0);
    this.ghost.setAttribute("d", outline(this.cells()));
  }

  lift() {
    this.path = [];
    this.go(this.at);
  }

  /** @param {string} key @returns {boolean} Whether it means anything here. */
  press(key) {
    const [side, isDown] = [ARROWS[key], this.path.length > 0];
    if (side && isDown && this.overlay.tool === "door") this.finish(middleOf({ cell: this.at, side }));
    else if (side) this.go(plus(this.at, STEPS[side]));
    else if (key === "Escape" && isDown) this.lift();
    else if (key === "Escape") this.stop();
    else if (key !== "Enter" && key !== " ") return false;
    else if (isDown) this.finish(plus(this.at, [0.5, 0.5]));
    else this.go((this.path = [this.at])[0]);
    return true;
  }

  stop() {
    this.overlay.take("choose");
    this.overlay.reading.chart.viewport.focus();
  }

  /** @param {Point} point Where she let go. */
  async finish(point) {
    const [{ tool, plan }, cells] = [this.overlay, this.cells()];
    const wall = plan && tool === "door" ? wallNear(plan, point) : undefined;
    this.path = [];
    if (!plan || !(wall || cells.length)) {
      this.lift();
      return tell(tool === "door" ? "A door must be in a wall between two rooms or passages. To go further, draw a passage." : "Draw it through rock.");
    }
    const edit = wall ? { edit: "door", door: nameOf(plan, wall), kind: "door" } : { edit: "dig", level: plan.level, what: tool, cells };
    if (await this.overlay.send(edit)) this.stop();
  }
}
