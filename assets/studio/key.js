// The pane of text beside a map. It stays at the same words when it is drawn again, or its width changes.

import { keepingFocus } from "./drafts.js";
import { beforeLeaving, memory } from "./place.js";

/** How far the pane's top is below a heading: in pixels at this `width`, and as a share of the way to the next heading.
 * @typedef {{id: string, below: number, share: number, width: number}} Bookmark */

const MARGIN = 8;

export class Key {
  /** The scroll that was last set from here, and the width that it was set at. */
  settled = { top: 0, width: 0 };

  /** @param {HTMLElement} root */
  constructor(root) {
    this.root = root;
    root.onscroll = () => this.keepUp();
    beforeLeaving(() => this.keepUp());
    new ResizeObserver(() => root.clientWidth === this.settled.width || this.return()).observe(root);
    document.fonts.addEventListener("loadingdone", () => {
      this.keepUp();
      this.return();
    });
  }

  /** Notes where she has scrolled to, if she has. */
  keepUp() {
    const [{ isConnected, scrollTop, scrollHeight, clientWidth, clientHeight }, { top, width }] = [this.root, this.settled];
    // The browser scrolls too, when another width or font leaves the text too short for where it was.
    const isForced = clientWidth !== width || (scrollTop < top && scrollTop + clientHeight >= scrollHeight - 1);
    if (isConnected && scrollTop !== top && !isForced) this.note();
  }

  /** @param {Element} element @returns {number} From the top of the text. */
  depthOf(element) {
    return element.getBoundingClientRect().top - this.root.getBoundingClientRect().top + this.root.scrollTop;
  }

  /** @returns {{id: string, top: number, height: number}[]} */
  stretches() {
    const tops = [...this.root.querySelectorAll(":is(h2, h3, h4)[id]")].map((it) => ({ id: it.id, top: this.depthOf(it) - MARGIN }));
    return tops.map(({ id, top }, i) => ({ id, top, height: Math.max(1, (tops[i + 1]?.top ?? this.root.scrollHeight) - top) }));
  }

  note() {
    const [{ scrollTop, clientWidth: width }, all] = [this.root, this.stretches()];
    const at = all.filter(({ top }) => top <= scrollTop + 1).at(-1) ?? all[0];
    this.settled = { top: scrollTop, width };
    if (at) memory().bookmark = { id: at.id, below: scrollTop - at.top, share: (scrollTop - at.top) / at.height, width };
  }

  /** Goes back to where she was reading in this step. @returns {boolean} Whether it knows where that was. */
  return() {
    /** @type {Bookmark | undefined} */
    const mark = memory().bookmark;
    const at = this.root.isConnected ? this.stretches().find(({ id }) => id === mark?.id) : undefined;
    if (mark && at) this.root.scrollTop = at.top + (mark.width === this.root.clientWidth ? mark.below : mark.share * at.height);
    this.settled = { top: this.root.scrollTop, width: this.root.clientWidth };
    return Boolean(at);
  }

  /** @param {Element | null} element Without one, the top. @param {Element | null} [sought] It must be in view too. */
  land(element, sought) {
    const top = element ? this.depthOf(element) - MARGIN : 0;
    const isFar = sought && this.depthOf(sought) > top + 0.8 * this.root.clientHeight;
    this.root.scrollTop = isFar ? this.depthOf(sought) - this.root.clientHeight / 3 : top;
    this.note();
  }

  /** @param {DocumentFragment} text */
  set(text) {
    keepingFocus(this.root, () => this.root.replaceChildren(text));
  }
}
