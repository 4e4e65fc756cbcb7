// A level's plan as the server sends it, in cells, and the shapes that stand for its parts over the map.

/** @typedef {[number, number]} Point */
/** @typedef {"north" | "east" | "south" | "west"} Side */
/** @typedef {{cell: Point, side: Side}} Edge */
/** @typedef {Edge & {kind: string, between: string[]}} Door */
/** @typedef {{room: string, number: number, name: string, at: [number, number, number, number]}} Prop */
/** @typedef {{label: string, is_room: boolean, cells: Point[]}} Area */
/** @typedef {{level: number, view: [number, number, number, number], areas: Area[], doors: Door[], props: Prop[]}} Plan */

/** In cells, the most rock that a door is cut through. */
const THICKEST_WALL = 4;

/** @type {Record<Side, Point>} */
export const STEPS = { north: [0, -1], east: [1, 0], south: [0, 1], west: [-1, 0] };
/** @type {Record<string, Side | undefined>} */
export const ARROWS = { ArrowUp: "north", ArrowRight: "east", ArrowDown: "south", ArrowLeft: "west" };

/** @param {Point} a @param {Point} b @param {number} [times] @returns {Point} */
export const plus = (a, b, times = 1) => [a[0] + b[0] * times, a[1] + b[1] * times];
/** @param {Point} a @param {Point} b */
export const isSame = (a, b) => a[0] === b[0] && a[1] === b[1];
/** @param {Point} point @returns {Point} */
export const cellAt = ([x, y]) => [Math.floor(x), Math.floor(y)];
/** @param {Edge} edge @returns {Point} */
export const middleOf = ({ cell, side }) => plus(plus(cell, [0.5, 0.5]), STEPS[side], 0.5);
/** As the server names a doorway. @param {Plan} plan @param {Edge} edge */
export const nameOf = ({ level }, { cell, side }) => `${level}:${cell}:${side}`;
/** @param {Plan} plan @param {Point} cell */
export const areaAt = ({ areas }, cell) => areas.find(({ cells }) => cells.some((it) => isSame(it, cell)));

/** The nearest stretch of wall that parts two areas, if one is within a cell or so. @param {Plan} plan @param {Point} point @returns {Edge | undefined} */
export function wallNear(plan, point) {
  const cells = [-1, 0, 1].flatMap((x) => [-1, 0, 1].map((y) => plus(cellAt(point), [x, y])));
  const edges = cells.flatMap((cell) => /** @type {Side[]} */ (Object.keys(STEPS)).map((side) => ({ cell, side })));
  const parts = (/** @type {Edge} */ { cell, side }) => {
    const beyond = Array.from({ length: THICKEST_WALL + 1 }, (_, i) => areaAt(plan, plus(cell, STEPS[side], i + 1)));
    const [near, far] = [areaAt(plan, cell), beyond.find(Boolean)];
    return near && far && near !== far;
  };
  const away = (/** @type {Edge} */ edge) => Math.hypot(...plus(middleOf(edge), point, -1));
  return edges.filter((edge) => away(edge) < 1 && parts(edge)).sort((a, b) => away(a) - away(b))[0];
}

/** @param {Point} a @param {Point} b @returns {Point[]} The cells of the rectangle with these corners. */
export function block(a, b) {
  const [xs, ys] = [0, 1].map((i) => Array.from({ length: Math.abs(a[i] - b[i]) + 1 }, (_, step) => Math.min(a[i], b[i]) + step));
  return ys.flatMap((y) => xs.map((x) => /** @type {Point} */ ([x, y])));
}

/** A path that goes on to `to` by steps north, south, east and west. Going back over it rubs it out.
 * @param {Point[]} path @param {Point} to @returns {Point[]} */
export function extended(path, to) {
  const last = path[path.length - 1];
  if (isSame(last, to)) return path;
  const [east, south] = plus(to, last, -1);
  const next = plus(last, Math.abs(east) >= Math.abs(south) ? [Math.sign(east), 0] : [0, Math.sign(south)]);
  const again = path.findIndex((cell) => isSame(cell, next));
  return extended(again < 0 ? [...path, next] : path.slice(0, again + 1), to);
}

/** @param {Point[]} cells @returns {string} A path's data. */
export const outline = (cells) => cells.map(([x, y]) => `M${x} ${y}h1v1h-1z`).join("");

/** @param {string} tag @param {Record<string, string | number>} attributes @returns {SVGElement} */
export function shape(tag, attributes) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  return made;
}
