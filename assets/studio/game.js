// The game in progress: what the players' screen shows, what is cleared, the turns and the scheme's clock.

import { CONFLICT, Refusal, address, ask } from "./api.js";
import { headings, parsed } from "./book.js";
import { button, find, make, tick } from "./dom.js";
import { Drafts, keepingFocus } from "./drafts.js";
import { front } from "./front.js";
import { counted } from "./words.js";
import { openDialog, work } from "./work.js";

/** @typedef {import("./adventure.js").Reading} Reading */
/** @typedef {import("./book.js").Play} Play */

const [SCHEME, TRACKER] = ["story-scheme", "dungeon-turn-turn-tracker"];
const TURNS_AN_HOUR = 6;

/** Tells the players' screen and other tabs that there is something new to ask the server for. It carries nothing. */
const bell = new BroadcastChannel("play");

/** @param {Reading} reading @param {(play: Play) => Record<string, unknown>} move Given the game as earlier moves have left it. */
function play(reading, move) {
  return work({ doing: "Saving the game", lane: reading.name }, async () => {
    try {
      reading.book.play = await ask(address("adventures", reading.name, "play"), move(reading.book.play));
      bell.postMessage(null);
    } catch (error) {
      if (error instanceof Refusal && error.status === CONFLICT) await reading.refresh();
      throw error;
    }
  }).then(() => reading.mark());
}

/** @param {Reading} reading @param {"revealed" | "cleared"} list @param {string} anchor */
const isIn = ({ book }, list, anchor) => book.play[list].includes(book.rooms[anchor] ?? "");

/** @param {Reading} reading @param {"reveal" | "clear"} action @param {string} anchor @param {boolean} on */
function setRoom(reading, action, anchor, on) {
  const room = reading.book.rooms[anchor];
  if (room) play(reading, () => ({ action, room, on }));
}

/** @param {Reading} reading @param {"turn" | "clock"} action @param {number} by */
const advance = (reading, action, by) => play(reading, (now) => ({ action, to: Math.max(0, now[action] + by) }));

/** @type {import("./features.js").Feature} */
export const game = {
  keys: {
    // With Shift, since what the players have seen cannot be taken back.
    R: (reading) => setRoom(reading, "reveal", reading.anchor, !isIn(reading, "revealed", reading.anchor)),
    c: (reading) => setRoom(reading, "clear", reading.anchor, !isIn(reading, "cleared", reading.anchor)),
    t: (reading) => advance(reading, "turn", 1),
  },

  mount(reading) {
    const [{ root, chart }, on] = [reading, (/** @type {string} */ selector) => find(reading.root, selector, HTMLElement)];
    const revealing = new Drafts(reading.name).hold("revealing", find(root, ".revealing input", HTMLInputElement));
    chart.sheet.addEventListener("click", ({ target }) => {
      if (revealing.checked && target instanceof Element && target.matches(".spot")) setRoom(reading, "reveal", target.id.slice("spot-".length), true);
    });
    on(".showing").onclick = () => {
      const map = on(".showing").ariaPressed === "true" ? null : reading.map.stem;
      play(reading, () => ({ action: "show", map }));
    };
    on(".turn").onclick = () => advance(reading, "turn", 1);
    on(".open-game").onclick = () => {
      fillPanel(reading);
      openDialog(find(root, "dialog.game", HTMLDialogElement));
    };
    bell.addEventListener("message", () => {
      if (!root.isConnected) return;
      work({ doing: "Reading the game", lane: reading.name }, async () => {
        reading.book.play = await ask(address("adventures", reading.name, "play"));
        reading.mark();
      });
    });
  },

  write(reading, text) {
    const { book, anchor } = reading;
    const controls = book.handouts.filter(({ at }) => at === anchor).map((it, i) => handoutButton(reading, it.id, i ? `Show handout ${i + 1}` : "Show the handout"));
    /** @param {string} words @param {"reveal" | "clear"} action */
    const box = (words, action) => Object.assign(tick(words, false, (on) => setRoom(reading, action, anchor, on)), { className: `tick ${action}` });
    const ticks = book.rooms[anchor] ? [box("Revealed", "reveal"), box("Cleared", "clear")] : [];
    const toMap = reading.map.stem ? [Object.assign(button("To the map", () => reading.chart.viewport.focus()), { className: "skip" })] : [];
    text.querySelector("article.chosen > h3")?.after(make("div", { className: "actions playing" }, ...toMap, ...ticks, ...controls));
    // The inn's rooms are only a list.
    text.querySelector(".plan > .chosen")?.append(make("div", { className: "actions playing" }, box("Revealed", "reveal")));

    /** Ticking a box ticks all before it. @param {HTMLInputElement[]} boxes @param {"turn" | "clock"} action */
    const count = (boxes, action) =>
      boxes.forEach((box, i) => {
        Object.assign(box, { className: `counts-${action}`, ariaLabel: `${action === "turn" ? "Turn" : "Step"} ${i + 1}` });
        box.onchange = () => {
          const to = box.checked ? i + 1 : i;
          play(reading, (now) => ({ action, to: to + (action === "turn" ? sheetStart(now.turn, boxes.length) : 0) }));
        };
      });
    count([...(tableUnder(text, TRACKER)?.querySelectorAll("input") ?? [])], "turn");
    const steps = [...(tableUnder(text, SCHEME)?.tBodies[0].rows ?? [])];
    count(steps.map((step) => step.cells[0].children[0].appendChild(make("input", { type: "checkbox" }))), "clock");
  },

  mark(reading) {
    const { root, book, chart, anchor, map } = reading;
    const all = (/** @type {string} */ selector) => [.../** @type {NodeListOf<HTMLInputElement>} */ (root.querySelectorAll(selector))];
    for (const list of /** @type {const} */ (["revealed", "cleared"])) {
      chart.mark(list, (at) => isIn(reading, list, at));
      for (const heading of all(".key article > h3")) heading.classList.toggle(list, isIn(reading, list, heading.id));
    }
    for (const box of all(".playing .reveal input")) box.checked = isIn(reading, "revealed", anchor);
    for (const box of all(".playing .clear input")) box.checked = isIn(reading, "cleared", anchor);
    all(".counts-turn").forEach((box, i, { length }) => (box.checked = i < book.play.turn - sheetStart(book.play.turn, length)));
    all(".counts-clock").forEach((box, i) => (box.checked = i < book.play.clock));
    find(root, ".turn span", HTMLElement).textContent = String(book.play.turn);
    find(root, ".revealing", HTMLElement).hidden = !/^(level|site)-/.test(map.stem);
    const isShown = book.play.map === map.stem && !book.play.handout;
    Object.assign(find(root, ".showing", HTMLElement), { hidden: map.stem === "section", ariaPressed: String(isShown) });
    if (root.querySelector("dialog.game[open]")) fillPanel(reading);
    for (const pressed of all("[data-handout]")) pressed.ariaPressed = String(pressed.dataset.handout === book.play.handout);
  },
};

/** The tracker begins again when it is full. @param {number} turn @param {number} boxes */
const sheetStart = (turn, boxes) => Math.floor(Math.max(0, turn - 1) / boxes) * boxes;

/** @param {DocumentFragment} text @param {string} id @returns {HTMLTableElement | null} */
function tableUnder(text, id) {
  return text.querySelector(`#${id} ~ table`);
}

/** @param {Reading} reading @param {string} id @param {string} words */
function handoutButton(reading, id, words) {
  const made = button(words, () => play(reading, (now) => ({ action: "hand", handout: now.handout === id ? null : id })));
  Object.assign(made.dataset, { handout: id, keep: id });
  return Object.assign(made, { ariaPressed: String(reading.book.play.handout === id) });
}

/** @param {Reading} reading @returns {string} */
function onScreen({ book }) {
  const [{ map, handout, revealed }, maps] = [book.play, book.chapters.flatMap((chapter) => chapter.maps)];
  const [card, caption] = [book.handouts.find(({ id }) => id === handout), maps.find(({ stem }) => stem === map)?.caption];
  if (card) return "It shows a handout.";
  const level = /^level-0*(\d+)/.exec(map ?? "")?.[1];
  const isSite = map?.startsWith("site-");
  const isOnIt = (/** @type {string} */ anchor) => anchor.replace(/\d+$/, "") === (level ? `room-${level}.` : `${map}-`);
  const rooms = Object.entries(book.rooms).filter(([anchor, room]) => isOnIt(anchor) && revealed.includes(room ?? ""));
  if (!caption || ((level || isSite) && !rooms.length)) return "It is dark.";
  if (level) return `It shows ${counted(rooms.length, "room")} of level ${level}.`;
  return `It shows ${isSite ? `${counted(rooms.length, "area")} of ` : ""}the players’ ${caption.replace("Map", "map")}.`;
}

/** @param {Reading} reading */
function fillPanel(reading) {
  const [{ book }, panel] = [reading, find(reading.root, "dialog.game .panel", HTMLElement)];
  const { turn, clock, map, handout } = book.play;
  const story = headings(book).get(SCHEME)?.chapter;
  const steps = [...((story && tableUnder(parsed(story), SCHEME))?.tBodies[0].rows ?? [])].map((step) => step.cells[1].textContent);
  /** @param {string} words @param {boolean} isOffered @param {() => unknown} press */
  const offer = (words, isOffered, press) => Object.assign(button(words, press), { disabled: !isOffered });
  const actions = (/** @type {HTMLElement[]} */ ...buttons) => make("p", { className: "actions" }, ...buttons);
  const time = `${counted(Math.floor(turn / TURNS_AN_HOUR), "hour")} and ${(turn % TURNS_AN_HOUR) * 10} minutes`;
  const open = button("Open the players’ screen", () => window.open(front.screenPage(book.screen), `players-${book.screen}`, "popup,width=1280,height=720"));
  /** @param {import("./book.js").Handout} card */
  const item = ({ id, cue, words }) => make("li", {}, handoutButton(reading, id, "Show"), make("div", {}, make("b", {}, cue), make("p", {}, words)));
  keepingFocus(panel, () =>
    panel.replaceChildren(
      make("h2", {}, "The Players’ Screen"),
      make("p", {}, `${onScreen(reading)} Drag its window to a television, or share it. Then tick “Reveal” under the map of a level or a site, and press the rooms that they enter.`),
      actions(Object.assign(open, { className: "chief" }), offer("Darken it", Boolean(map || handout), () => play(reading, () => ({ action: "show", map: null })))),
      make("h2", {}, "Time"),
      make("p", {}, `${counted(turn, "turn")} gone: ${time}.`),
      actions(
        button("Next turn", () => advance(reading, "turn", 1)),
        offer("Back a turn", turn > 0, () => advance(reading, "turn", -1)),
        offer("Count from nought", turn > 0, () => play(reading, () => ({ action: "turn", to: 0 }))),
      ),
      make("h2", {}, "The Scheme’s Clock"),
      make("p", {}, clock ? `Step ${clock} of ${steps.length}. ${steps[clock - 1]}` : "It has not yet moved."),
      actions(offer("Move it on", clock < steps.length, () => advance(reading, "clock", 1)), offer("Move it back", clock > 0, () => advance(reading, "clock", -1))),
      new Drafts(reading.name).fold("Handouts", make("ul", { className: "handouts" }, ...book.handouts.map(item))),
    ),
  );
}
