// Uses module.html as a reader would, and leaves what happened in an <output> for the test to read.

/**
 * @param {string} selector
 * @returns {HTMLElement}
 */
function one(selector) {
  return /** @type {HTMLElement} */ (document.querySelector(selector));
}

/**
 * Presses a pixel of the first level's map, and then the way back from the entry that opens.
 * @param {[string, number, number]} press
 * @returns {(string | null)[]}
 */
function visit([id, x, y]) {
  one(`[id="map-room-${id}"]`).scrollIntoView({ block: "center" });
  const picture = one('figure:has([id="map-room-1.1"]) img');
  const { left, top, width } = picture.getBoundingClientRect();
  const scale = width / Number(picture.getAttribute("width"));
  /** @type {HTMLElement} */ (document.elementFromPoint(left + x * scale, top + y * scale)).click();
  const heading = one(":target").textContent;
  one(":target .to-map").click();
  return [heading, one(":target").id];
}

/**
 * @param {{ presses: [string, number, number][], query: string }} given
 * @returns {void}
 */
export function probe({ presses, query }) {
  const visits = presses.map(visit);
  const box = /** @type {HTMLInputElement} */ (one("#search"));
  box.value = query;
  box.dispatchEvent(new Event("input"));
  one("#found a").click();
  const found = one(":target").textContent;
  const creature = one("article .creature");
  const before = getComputedStyle(creature, "::after").content;
  creature.focus();
  const after = getComputedStyle(creature, "::after").content;
  const overflows = document.documentElement.scrollWidth > innerWidth;
  document.body.appendChild(document.createElement("output")).append(JSON.stringify({ visits, found, before, after, overflows }));
}
