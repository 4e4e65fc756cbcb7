// A map that can be moved, zoomed and pressed.

import { find, make } from "./dom.js";

/** Left, top, width and height, in hundredths of a percent. @typedef {[number, number, number, number]} Patch */
/** @typedef {{title: string, size: [number, number], svg: string, spots: [string, Patch][], ways: [string, Patch, string][]}} Sheet */

const [ZOOM_STEP, MOST_ZOOM, KEY_STEP, LEAST_DRAG] = [1.35, 12, 60, 5];

export class Chart {
  /** The sheet's middle, as shares of its sides, and how many times larger it is than it would be to fit. */
  view = { x: 0.5, y: 0.5, zoom: 1 };
  size = [1, 1];
  picture = "";
  /** @type {Map<number, PointerEvent>} */
  pointers = new Map();
  dragged = 0;

  /** @param {HTMLElement} root */
  constructor(root) {
    const viewport = (this.viewport = find(root, ".viewport", HTMLElement));
    this.sheet = find(root, ".sheet", HTMLElement);
    new ResizeObserver(() => this.place()).observe(viewport);
    for (const button of root.querySelectorAll("button")) button.onclick = () => this.press(button.dataset.key ?? "");
    viewport.onkeydown = (event) => {
      if (!event.ctrlKey && !event.metaKey && !event.altKey && this.press(event.key)) event.preventDefault();
    };
    viewport.onwheel = (event) => {
      event.preventDefault();
      this.zoomAt(Math.exp(-Math.max(-100, Math.min(100, event.deltaY * (event.deltaMode ? 30 : 1))) / 400), event);
    };
    viewport.ondragstart = (event) => event.preventDefault();
    viewport.onpointerdown = (event) => {
      this.pointers.set(event.pointerId, event);
      this.dragged = 0;
    };
    viewport.onpointermove = (event) => this.drag(event);
    viewport.onpointerup = viewport.onpointercancel = viewport.onpointerleave = (event) => this.pointers.delete(event.pointerId);
  }

  /** @param {Sheet} map @param {(anchor: string) => string} linkTo @param {boolean} keepsView */
  async show({ title, size, svg, spots, ways }, linkTo, keepsView) {
    const image = make("img", { alt: title, src: URL.createObjectURL(new Blob([svg], { type: "image/svg+xml" })) });
    await image.decode();
    /** @param {string} anchor @param {Patch} patch @param {Partial<HTMLAnchorElement>} more */
    const link = (anchor, patch, more) => {
      const [made, [left, top, width, height]] = [make("a", { href: linkTo(anchor), ...more }), patch.map((it) => `${it / 100}%`)];
      Object.assign(made.style, { left, top, width, height });
      return made;
    };
    // The key is the keyboard's way to an entry, so only the ways to other maps are stops here.
    const entries = spots.map(([anchor, patch]) => link(anchor, patch, { id: `spot-${anchor}`, tabIndex: -1, ariaHidden: "true" }));
    const exits = ways.map(([anchor, patch, label]) => link(anchor, patch, { className: "way", title: label, ariaLabel: label }));
    URL.revokeObjectURL(this.picture);
    this.sheet.replaceChildren(image, ...entries, ...exits);
    this.sheet.classList.toggle("hexes", spots.some(([anchor]) => anchor.startsWith("hex-")));
    if (!keepsView || String(size) !== String(this.size)) this.view = { x: 0.5, y: 0.5, zoom: 1 };
    [this.size, this.picture] = [size, image.src];
    this.place();
  }

  /** @param {string} chosen @param {(anchor: string) => boolean} isLocked */
  mark(chosen, isLocked) {
    for (const spot of this.sheet.querySelectorAll("a")) {
      const anchor = spot.id.replace("spot-", "");
      spot.classList.toggle("chosen", anchor !== "" && anchor === chosen);
      spot.classList.toggle("locked", isLocked(anchor));
    }
    const [spot, frame] = [this.sheet.querySelector(".chosen")?.getBoundingClientRect(), this.viewport.getBoundingClientRect()];
    if (spot && (spot.right < frame.left || spot.left > frame.right || spot.bottom < frame.top || spot.top > frame.bottom)) {
      this.move((frame.left + frame.right - spot.left - spot.right) / 2, (frame.top + frame.bottom - spot.top - spot.bottom) / 2);
    }
  }

  /** The sheet's sides on the screen. @returns {number[]} */
  sides() {
    const fit = 0.97 * Math.min(this.viewport.clientWidth / this.size[0], this.viewport.clientHeight / this.size[1]);
    return this.size.map((side) => Math.max(1, side * fit * this.view.zoom));
  }

  place() {
    const [width, height] = this.sides();
    const [left, top] = [this.viewport.clientWidth / 2 - this.view.x * width, this.viewport.clientHeight / 2 - this.view.y * height];
    Object.assign(this.sheet.style, { left: `${left}px`, top: `${top}px`, width: `${width}px`, height: `${height}px` });
  }

  /** @param {number} right @param {number} down */
  move(right, down) {
    const [width, height] = this.sides();
    this.view.x = Math.min(1, Math.max(0, this.view.x - right / width));
    this.view.y = Math.min(1, Math.max(0, this.view.y - down / height));
    this.place();
  }

  /** @param {number} factor @param {{clientX: number, clientY: number}} [point] What is to stay where it is. */
  zoomAt(factor, point) {
    const [frame, before] = [this.viewport.getBoundingClientRect(), this.view.zoom];
    this.view.zoom = Math.min(MOST_ZOOM, Math.max(1, before * factor));
    const shift = point ? 1 - this.view.zoom / before : 0;
    this.move(((point?.clientX ?? 0) - frame.x - frame.width / 2) * shift, ((point?.clientY ?? 0) - frame.y - frame.height / 2) * shift);
  }

  /** @param {string} key @returns {boolean} Whether it means anything here. */
  press(key) {
    const step = { ArrowLeft: [1, 0], ArrowRight: [-1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] }[key];
    const factor = { "+": ZOOM_STEP, "=": ZOOM_STEP, "-": 1 / ZOOM_STEP, 0: 1 }[key];
    if (key === "0") this.view = { x: 0.5, y: 0.5, zoom: 1 };
    if (step) this.move(step[0] * KEY_STEP, step[1] * KEY_STEP);
    if (factor) this.zoomAt(factor);
    return Boolean(step ?? factor);
  }

  /** @param {PointerEvent} event */
  drag(event) {
    const last = this.pointers.get(event.pointerId);
    if (!last) return;
    const other = [...this.pointers.values()].find((pointer) => pointer !== last);
    const [right, down] = [event.clientX - last.clientX, event.clientY - last.clientY];
    this.pointers.set(event.pointerId, event);
    this.dragged += Math.hypot(right, down);
    // Once it is captured, letting go no longer presses the room beneath.
    if (this.dragged > LEAST_DRAG) this.viewport.setPointerCapture(event.pointerId);
    if (!other) return this.move(right, down);
    /** @param {PointerEvent} finger */
    const span = (finger) => Math.max(1, Math.hypot(finger.clientX - other.clientX, finger.clientY - other.clientY));
    this.zoomAt(span(event) / span(last), other);
  }
}
