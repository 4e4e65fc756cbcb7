// Edits on a level's map: a sheet of handles over its doors and props, and the tools that draw on it.

import { button, find, make } from "./dom.js";
import { keepingFocus } from "./drafts.js";
import { isEditing, sendEdit } from "./editing.js";
import { Pen } from "./pen.js";
import { ARROWS, STEPS, isSame, middleOf, nameOf, outline, plus, shape, wallNear } from "./plan.js";
import { inWords } from "./words.js";
import { tell } from "./work.js";

/** @typedef {import("./adventure.js").Reading} Reading */
/** @typedef {import("./plan.js").Point} Point */
/** Something that can be chosen. `id` outlasts an edit of it, and `move` is given cells east and south.
 * @typedef {{id: string, name: string, rooms: string[], shape: SVGElement, controls: () => HTMLElement[], step?: number, move?: (by: Point) => unknown}} Handle */

const TOOLS = {
  choose: "Press a door, prop or passage. Drag a door or prop to move it.",
  door: "Press a wall between two rooms or passages.",
  room: "Drag out a room against a wall.",
  passage: "Draw a passage from one wall to another.",
};
const KINDS = ["open", "arch", "door", "stuck", "locked", "barred", "gate", "secret"];
/** In pixels, and in cells. */
const [LEAST_DRAG, PROP_STEP, LEAST_HANDLE] = [5, 0.25, 0.5];

/** @type {WeakMap<Reading, Overlay>} */
const overlays = new WeakMap();

/** @type {import("./features.js").Feature} */
export const editMap = {
  mount: (reading) => void overlays.set(reading, new Overlay(reading)),
  mark: (reading) => overlays.get(reading)?.draw(),
};

export class Overlay {
  svg = /** @type {SVGSVGElement} */ (shape("svg", { class: "handles", preserveAspectRatio: "none", role: "group", "aria-label": "Doors and props" }));
  panel = make("div", { className: "map-tools", role: "group", ariaLabel: "Edit the map" });
  /** @type {keyof typeof TOOLS} */
  tool = "choose";
  /** The handle that is chosen, until she goes from this entry to another. */
  chosen = "";
  anchor = "";
  /** @type {Handle[]} */
  handles = [];
  /** @type {import("./plan.js").Plan | undefined} */
  plan;
  pen = new Pen(this);

  /** @param {Reading} reading */
  constructor(reading) {
    this.reading = reading;
    find(reading.chart.root, ".bar", HTMLElement).before(this.panel);
  }

  /** @param {Record<string, unknown>} edit */
  async send(edit) {
    const hadFocus = this.svg.contains(document.activeElement);
    const isMade = await sendEdit(this.reading, edit);
    this.plan = undefined;
    this.draw();
    if (hadFocus) (this.handles.find(({ id }) => id === this.chosen)?.shape ?? this.pen.cursor).focus({ preventScroll: true });
    return isMade;
  }

  /** @param {{clientX: number, clientY: number}} event @returns {Point} */
  pointOf({ clientX, clientY }) {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(this.svg.getScreenCTM()?.inverse());
    return [x, y];
  }

  draw() {
    const { chart, anchor } = this.reading;
    const plan = isEditing(this.reading) && chart.sheet.childElementCount ? (chart.map?.plan ?? undefined) : undefined;
    if (anchor !== this.anchor) Object.assign(this, { anchor, chosen: "" });
    this.panel.hidden = !plan;
    if (!plan) return this.svg.remove();
    if (plan !== this.plan || !this.svg.isConnected) {
      this.plan = plan;
      this.handles = this.tool === "choose" ? [...this.passages(plan), ...this.props(plan), ...this.doors(plan)] : [];
      this.handles.forEach((handle) => this.wire(handle));
      this.svg.setAttribute("viewBox", plan.view.join(" "));
      this.svg.replaceChildren(...this.handles.map((it) => it.shape), ...(this.tool === "choose" ? [] : this.pen.shapes(plan)));
      chart.sheet.append(this.svg);
    }
    // The keyboard goes from room to room with N and P, and then through that room's handles.
    for (const { id, rooms, shape } of this.handles) {
      shape.tabIndex = id === this.chosen || rooms.includes(anchor.slice("room-".length)) ? 0 : -1;
      shape.classList.toggle("chosen", id === this.chosen);
    }
    keepingFocus(this.panel, () => this.panel.replaceChildren(this.toolRow(), this.controlRow(plan)));
  }

  /** @param {keyof typeof TOOLS} tool */
  take(tool) {
    Object.assign(this, { tool, chosen: "", plan: undefined });
    this.draw();
    if (tool !== "choose") this.pen.cursor.focus({ preventScroll: true });
  }

  toolRow() {
    const each = /** @type {(keyof typeof TOOLS)[]} */ (Object.keys(TOOLS));
    const named = (/** @type {string} */ tool) => (tool === "choose" ? "Choose" : `New ${tool}`);
    return make("p", {}, ...each.map((tool) => Object.assign(button(named(tool), () => this.take(tool)), { ariaPressed: String(tool === this.tool) })));
  }

  /** @param {import("./plan.js").Plan} plan */
  controlRow({ areas }) {
    const handle = this.handles.find(({ id }) => id === this.chosen);
    if (handle) return make("p", {}, make("b", {}, handle.name), ...handle.controls());
    const room = this.tool === "choose" ? areas.find(({ label }) => `room-${label}` === this.reading.anchor) : undefined;
    const remove = room ? [button(`Remove room ${room.label}`, () => this.send({ edit: "fill", area: room.label }))] : [];
    return make("p", {}, ...remove, make("span", {}, TOOLS[this.tool]));
  }

  /** @param {import("./plan.js").Plan} plan @returns {Handle[]} */
  passages({ areas }) {
    return areas.filter((area) => !area.is_room).map(({ label, cells }) => ({
      id: label,
      name: "Passage",
      rooms: (this.plan?.doors ?? []).flatMap(({ between }) => (between.includes(label) ? between : [])),
      shape: shape("path", { class: "passage", d: outline(cells) }),
      controls: () => [button("Remove it", () => this.send({ edit: "fill", area: label }))],
    }));
  }

  /** @param {import("./plan.js").Plan} plan @returns {Handle[]} */
  props({ props }) {
    return props.map(({ room, number, name, at: [left, top, wide, high] }) => {
      const [width, height] = [wide, high].map((side) => Math.max(side, LEAST_HANDLE));
      /** @param {object} how */
      const change = (how) => this.send({ edit: "prop", target: `room:${room}`, prop: `#${number}`, ...how });
      const turn = (/** @type {number} */ degrees) =>
        Object.assign(button(`${degrees < 0 ? "↺" : "↻"} ${Math.abs(degrees)}°`, () => change({ turn: degrees })), { ariaLabel: `Turn ${degrees < 0 ? "left" : "right"} ${Math.abs(degrees)}°` });
      return {
        id: `${room} #${number}`,
        name: `${inWords(name)} in ${room}`,
        rooms: [room],
        shape: shape("rect", { class: "prop", x: left + (wide - width) / 2, y: top + (high - height) / 2, width, height, rx: 0.08 }),
        controls: () => [-90, -15, 15, 90].map(turn),
        step: PROP_STEP,
        move: (by) => change({ by }),
      };
    });
  }

  /** @param {import("./plan.js").Plan} plan @returns {Handle[]} */
  doors(plan) {
    return plan.doors.map((door) => {
      const [middle, name] = [middleOf(door), nameOf(plan, door)];
      const kinds = () => {
        const kind = make("select", { ariaLabel: "Kind of door" }, ...KINDS.map((it) => new Option(inWords(it), it, false, it === door.kind)));
        kind.dataset.keep = "kind";
        kind.onchange = () => this.send({ edit: "door", door: name, kind: kind.value });
        return kind;
      };
      return {
        id: String(middle),
        name: `Door from ${door.between.map((label) => (label.includes("p") ? "a passage" : label)).join(" to ")}`,
        rooms: door.between,
        shape: shape("circle", { class: "door", cx: middle[0], cy: middle[1], r: 0.42 }),
        controls: () => [kinds(), button("Wall it up", () => this.send({ edit: "door", door: name, kind: "none" }))],
        step: 1,
        move: (by) => {
          const to = wallNear(plan, plus(middle, by));
          if (!to) return tell("A door must be in a wall between two rooms or passages.");
          this.chosen = String(middleOf(to));
          return isSame(middleOf(to), middle) || this.send({ edit: "move-door", door: name, to: nameOf(plan, to) });
        },
      };
    });
  }

  /** It is dragged, or moved with the arrows and put down with Enter. @param {Handle} handle */
  wire({ id, name, shape, step = 0, move }) {
    /** @type {{by: Point, grip?: PointerEvent}} */
    const held = { by: [0, 0] };
    const shift = (/** @type {Point} */ by) => shape.setAttribute("transform", `translate(${(held.by = by)})`);
    const drop = async () => {
      if (!isSame(held.by, [0, 0])) await move?.(held.by);
      shift([0, 0]);
    };
    shape.setAttribute("role", "button");
    shape.setAttribute("aria-label", move ? `${name}. Arrow keys move it, and Enter puts it down.` : name);
    const choose = () => {
      this.chosen = id;
      this.draw();
      shape.focus({ preventScroll: true });
    };
    shape.addEventListener("focus", choose);
    shape.onclick = choose;
    // The click that follows a tap is aimed afresh, and may land on the room or passage beside a small handle.
    shape.addEventListener("touchend", (event) => event.cancelable && event.preventDefault());
    shape.onpointerdown = (event) => {
      // A finger that lands on another room's handle is moving the map.
      if (!move || (event.pointerType === "touch" && shape.tabIndex < 0)) return;
      event.stopPropagation();
      shape.setPointerCapture((held.grip = event).pointerId);
    };
    shape.onpointermove = (event) => {
      const { grip } = held;
      if (!grip) return;
      const isDragged = Math.hypot(event.clientX - grip.clientX, event.clientY - grip.clientY) > LEAST_DRAG;
      shift(isDragged ? plus(this.pointOf(event), this.pointOf(grip), -1) : [0, 0]);
    };
    shape.onpointerup = shape.onpointercancel = ({ type, pointerType, clientX, clientY }) => {
      const { grip } = held;
      if (grip) {
        held.grip = undefined;
        this.chosen = id;
        if (type === "pointerup") drop();
        else shift([0, 0]);
      }
      const isTap = type === "pointerup" && pointerType === "touch" && (!grip || Math.hypot(clientX - grip.clientX, clientY - grip.clientY) <= LEAST_DRAG);
      if (isTap) choose();
    };
    shape.onkeydown = (event) => {
      const side = move && ARROWS[event.key];
      if (side) shift(plus(held.by, STEPS[side], step));
      else if (event.key === "Escape") shift([0, 0]);
      else if (event.key !== "Enter") return;
      else if (isSame(held.by, [0, 0])) /** @type {HTMLElement | null} */ (this.panel.querySelector("p + p :is(select, button)"))?.focus();
      else drop();
      event.preventDefault();
      event.stopPropagation();
    };
  }
}
