// A map that can be moved, zoomed and pressed.

import { find, make } from "./dom.js";

/** Left, top, width and height, in hundredths of a percent. @typedef {[number, number, number, number]} Patch */
/** @typedef {{title: string, size: [number, number], svg: string, spots: [string, Patch][], ways: [string, Patch, string][],
 *   plan?: import("./plan.js").Plan | null}} Sheet */

const [ZOOM_STEP, MOST_ZOOM, KEY_STEP, LEAST_DRAG] = [1.35, 12, 60, 5];

/** @param {Blob} blob @param {string} alt @returns {Promise<HTMLImageElement>} */
export async function loaded(blob, alt) {
  const image = make("img", { alt, src: URL.createObjectURL(blob) });
  await new Promise((resolve, reject) => Object.assign(image, { onload: resolve, onerror: () => reject(new Error("The map could not be shown.")) }));
  return image;
}

export class Chart {
  /** The sheet's middle, as shares of its sides, and how many times larger it is than it would be to fit. */
  view = { x: 0.5, y: 0.5, zoom: 1 };
  size = [1, 1];
  picture = "";
  /** @type {Sheet | undefined} */
  map;
  /** Told whenever she moves or zooms it. */
  onmove = () => {};
  /** @type {Map<number, PointerEvent>} */
  pointers = new Map();
  dragged = 0;

  /** @param {HTMLElement} root */
  constructor(root) {
    this.root = root;
    const viewport = (this.viewport = find(root, ".viewport", HTMLElement));
    this.sheet = find(root, ".sheet", HTMLElement);
    new ResizeObserver(() => this.place()).observe(viewport);
    for (const button of find(root, ".zoom", HTMLElement).querySelectorAll("button")) button.onclick = () => this.press(button.dataset.key ?? "");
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

  /** Its picture must be loaded first. @param {Sheet} map @param {HTMLImageElement} image @param {(anchor: string) => string} linkTo */
  show(map, image, linkTo) {
    const { size, spots, ways } = (this.map = map);
    /** @param {string} anchor @param {Patch} patch @param {Partial<HTMLAnchorElement>} more */
    const link = (anchor, patch, more) => {
      const [made, [left, top, width, height]] = [make("a", { href: linkTo(anchor), ...more }), patch.map((it) => `${it / 100}%`)];
      Object.assign(made.style, { left, top, width, height });
      return made;
    };
    // The keyboard steps from entry to entry with N and P, so only the ways to other maps are stops here.
    const entries = spots.map(([anchor, patch]) => link(anchor, patch, { id: `spot-${anchor}`, className: "spot", tabIndex: -1, ariaHidden: "true" }));
    for (const entry of entries) entry.onfocus = () => this.viewport.focus();
    const exits = ways.map(([anchor, patch, label]) => link(anchor, patch, { className: "way", title: label, ariaLabel: label }));
    this.clear();
    this.sheet.append(image, ...entries, ...exits);
    this.sheet.classList.toggle("hexes", spots.some(([anchor]) => anchor.startsWith("hex-")));
    [this.size, this.picture] = [size, image.src];
    this.place();
  }

  clear() {
    if (this.sheet.contains(document.activeElement)) this.viewport.focus();
    URL.revokeObjectURL(this.picture);
    this.sheet.replaceChildren();
  }

  /** @param {string} name A class. @param {(anchor: string) => boolean} isSo */
  mark(name, isSo) {
    for (const spot of this.sheet.querySelectorAll(".spot")) spot.classList.toggle(name, isSo(spot.id.slice("spot-".length)));
  }

  /** Brings the chosen entry to the middle, if its own middle is out of view. */
  seek() {
    const [spot, frame] = [this.sheet.querySelector(".chosen")?.getBoundingClientRect(), this.viewport.getBoundingClientRect()];
    if (!spot) return;
    const [right, down] = [(frame.left + frame.right - spot.left - spot.right) / 2, (frame.top + frame.bottom - spot.top - spot.bottom) / 2];
    if (Math.abs(right) > frame.width / 2 || Math.abs(down) > frame.height / 2) this.move(right, down);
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
    this.onmove();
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
