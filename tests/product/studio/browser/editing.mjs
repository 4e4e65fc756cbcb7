// Each gesture of editing: by mouse, by touch and by keyboard. They work on level 7, and undo what they do to its map.

import assert from "node:assert/strict";
import { DESK, PHONE, api, byId, changeElsewhere, hear, idle, inView, open, press, scene, soon } from "./harness.mjs";

/** @typedef {import("./harness.mjs").Page} Page */
/** @typedef {[number, number]} Point */

const LEVEL = 7;
const SIDES = { north: [0, -1], east: [1, 0], south: [0, 1], west: [-1, 0] };
const planNow = async () => (await api(`adventures/owlbear/maps/level-0${LEVEL}`)).plan;
/** @param {Page} page */
const editor = (page) => page.locator("#editor");

/** A press, or a drag through more points. @param {Page} page @param {string} hand @param {Point[]} points On the screen. */
async function stroke(page, hand, [[x, y], ...rest]) {
  if (hand === "mouse") {
    await page.mouse.move(x, y);
    await page.mouse.down();
    for (const to of rest) await page.mouse.move(...to, { steps: 2 });
    return page.mouse.up();
  }
  const screen = await page.context().newCDPSession(page);
  await screen.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [{ x, y }] });
  for (const [x, y] of rest) await screen.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: [{ x, y }] });
  await screen.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
}

/** @param {Page} page @param {string} hand @param {import("./harness.mjs").Locator} words */
async function pressOn(page, hand, words) {
  // Unlike a click, a stroke waits for nothing: neither for the text to be drawn again, nor for a notice to be out of its way.
  await words.waitFor();
  await idle(page);
  await words.evaluate((it) => it.scrollIntoView({ block: "start" }));
  await inView(words);
  const { x, y, height } = await words.evaluate((it) => it.getClientRects()[0].toJSON());
  await stroke(page, hand, [[x + 8, y + height / 2]]);
}

/** Zooms in there first. @param {Page} page @param {string} hand @param {Point[]} points In cells. */
async function onMap(page, hand, points) {
  const shown = (cells) => page.locator(".handles").evaluate((svg, all) => all.map((it) => new DOMPoint(...it).matrixTransform(svg.getScreenCTM())).map(({ x, y }) => [x, y]), cells);
  await press(page, "Fit");
  const [[clientX, clientY]] = await shown(points);
  for (let turn = 0; turn < 6; turn++) await page.locator(".viewport").dispatchEvent("wheel", { deltaY: -100, clientX, clientY });
  await stroke(page, hand, await shown(points));
}

/** @param {Page} page @param {string[]} keys */
async function type(page, ...keys) {
  for (const key of keys) await page.keyboard.press(key);
}

/** Does something, and undoes it once the plan is as wanted. @param {Page} page @param {() => Promise<unknown>} act @param {(plan: any) => unknown} isSo */
async function changes(page, act, isSo) {
  const { version } = await api("adventures/owlbear");
  await act();
  await page.locator("#notices .notice").first().waitFor();
  await idle(page);
  assert.ok(isSo(await planNow()), await page.locator("#notices").textContent());
  await press(page, "Undo");
  await hear(page, "Undid the edit");
  await idle(page);
  assert.equal((await api("adventures/owlbear")).version, version);
  await press(page.locator("#notices"), "Close");
}

for (const [hand, size, room] of [["mouse", DESK, 2], ["touch", PHONE, 3]]) {
  scene(`words, things and creatures are edited by ${hand}`, async (page) => {
    const entry = page.locator("article.chosen");
    await open(page, `room-${LEVEL}.${room}`);
    await press(page, "Edit");
    await pressOn(page, hand, entry.locator("h3"));
    await editor(page).getByLabel("Its words").fill(`Owl Hall ${room}`);
    await press(editor(page), "Save");
    await entry.locator("h3", { hasText: `Owl Hall ${room}` }).waitFor();

    await pressOn(page, hand, entry.locator("h3"));
    await editor(page).getByText("Add something").click();
    await editor(page).getByLabel("In your own words").fill(`A stuffed **owl** stares. It faces ${LEVEL}.1.`);
    await press(editor(page), "Add");
    await pressOn(page, hand, entry.locator("p b", { hasText: /^owl$/ }));
    await soon(async () => assert.equal(await editor(page).getByLabel("Its words").inputValue(), "A stuffed **owl** stares."));
    await editor(page).getByLabel("Its words").fill("A <b>live</b> **hawk** stares.");
    await press(editor(page), "Save");
    await entry.getByText("A <b>live</b>").waitFor();
    await entry.locator("li", { hasText: "Hawk:" }).getByRole("link", { name: `${LEVEL}.1` }).waitFor();

    await pressOn(page, hand, entry.getByText("Hawk:"));
    await page.locator(".roster").fill("4 gouls");
    await press(editor(page), "Change");
    await inView(editor(page).locator(".error").getByText("4 ghouls"));
    await page.locator(".roster").fill("4 ghouls");
    await press(editor(page), "Change");
    await pressOn(page, hand, entry.getByText("Ghouls (4)"));
    await page.locator(".roster:focus").waitFor();
    await pressOn(page, hand, entry.getByText("Hawk:"));
    await page.locator("#editor textarea:focus").waitFor();
    await press(editor(page), "Reroll it");
    await hear(page, '"Hawk" is now');
    await press(page, "Undo");
    await pressOn(page, hand, entry.getByText("Hawk:"));
    await press(editor(page), "Delete it");
    await hear(page, 'Removed "Hawk"');
    await press(page, "Undo");
    await press(page, "Redo");
    await hear(page, "Redid the edit");
    assert.equal(await entry.getByText("Hawk:").count(), 0);
  }, size, { hasTouch: hand === "touch" });
}

scene("words are edited by keyboard, and a reroll asks before it loses them", async (page) => {
  await open(page, `room-${LEVEL}.4`);
  await type(page, "e");
  await page.locator("#editor select:focus").waitFor();
  await type(page, "ArrowDown", "Tab", "Control+a");
  await page.keyboard.type("It is mine.");
  await type(page, "Enter");
  await page.locator("article.chosen > p", { hasText: "It is mine." }).waitFor();
  await idle(page);
  await type(page, "u");
  await hear(page, "Undid");
  await type(page, "Shift+U");
  await hear(page, "Redid");
  await press(page, "Reroll this room");
  await press(page.getByRole("dialog"), "Keep my edits");
  await idle(page);
  await page.getByText("It is mine.").waitFor();
  await press(page, "Reroll this room");
  await press(page.getByRole("dialog"), "Go ahead");
  await page.getByText("It is mine.").waitFor({ state: "detached" });
});

scene("a problem is shown where it is, and a lost note can be moved and deleted", async (page) => {
  const lair = (await api("adventures/owlbear/files/plan.json")).goal;
  await changeElsewhere({ action: "edit", edit: { edit: "creatures", target: `room:${lair}`, creatures: "none" } });
  await open(page, `room-${lair}`);
  await inView(page.locator(".chosen .problem").getByText("does not hold the villain"));
  await page.locator(".spot.troubled").waitFor();
  await changeElsewhere({ action: "undo" });

  for (const room of [1, 2]) await changeElsewhere({ action: "note", target: `room:8.${room}`, text: `Lost ${room}.` });
  await changeElsewhere({ action: "reroll", target: "level:8", seed: "lost" });
  await page.goto("about:blank");
  await open(page, "chapter-notes");
  const [first, second] = [1, 2].map((room) => page.getByRole("group", { name: `The note notes/orphaned/8.${room}.md` }));
  await first.getByLabel("Move it to").selectOption("room:8.3");
  await press(first, "Move it");
  await hear(page, "now on room 8.3");
  await press(second, "Delete it");
  await hear(page, "deleted");
  const { parts, orphans } = await api("adventures/owlbear");
  assert.deepEqual([parts["room-8.3"].note, orphans.filter(({ text }) => text.startsWith("Lost"))], ["Lost 1.", []]);
});

scene("each building has its own note", async (page) => {
  const places = Object.keys((await api("adventures/owlbear")).parts).filter((anchor) => anchor.startsWith("place-")).slice(0, 2);
  for (const anchor of places) {
    await open(page, anchor);
    await page.locator("article.chosen", { has: byId(page, anchor) }).getByLabel("Your note on this building").fill(anchor);
    await press(page.locator("article.chosen"), "Save note");
    await idle(page);
  }
  const { parts } = await api("adventures/owlbear");
  assert.deepEqual(places.map((anchor) => parts[anchor].note), places);
});

/** The first whose edit can be made, which a preview tells without saving. @template T @param {T[]} all @param {(it: T) => object[]} editsOf */
async function firstPossible(all, editsOf) {
  const previewed = (edit) => api(`adventures/owlbear/maps/level-0${LEVEL}`, { action: "edit", edit });
  for (const it of all) if (await Promise.all(editsOf(it).map(previewed)).catch(() => false)) return it;
  assert.fail("the level has nothing to try that on");
}

/** Three cells by two, to the east of one. @param {Point} cell */
const annex = ([x, y]) => ({ edit: "dig", level: LEVEL, what: "room", cells: [1, 2, 3].flatMap((east) => [[x + east, y], [x + east, y + 1]]) });

/** A prop that can be moved and turned, and two cells of a room's east wall with rock beyond. @param {any} plan */
async function subjects({ areas, doors, props }) {
  const owner = (x, y) => areas.find(({ cells }) => cells.some((it) => it[0] === x && it[1] === y));
  const isDoorNear = (x, y) => doors.some(({ cell }) => Math.hypot(cell[0] - x, cell[1] - y) < 2.5);
  const isRock = (x, y) => [1, 2, 3, 4, 5].every((east) => [-2, -1, 0, 1, 2, 3].every((south) => !owner(x + east, y + south)));
  const walls = areas.filter((area) => area.is_room).flatMap((room) => room.cells.filter(([x, y]) => owner(x, y + 1) === room && isRock(x, y)).map((cell) => ({ room, cell })));
  const isAlone = ({ at }) => !isDoorNear(at[0], at[1]) && props.every((it) => it.at === at || Math.hypot(it.at[0] - at[0], it.at[1] - at[1]) > 1.2);
  const hasFloor = ({ at: [x, y, wide], room }) => owner(Math.floor(x + wide + 1), Math.floor(y))?.label === room;
  const changesOf = ({ room, number }) => [{ by: [0.75, 0] }, { turn: 90 }].map((how) => ({ edit: "prop", target: `room:${room}`, prop: `#${number}`, ...how }));
  return { edge: await firstPossible(walls, ({ cell }) => [annex(cell)]), prop: await firstPossible(props.filter(isAlone).filter(hasFloor), changesOf) };
}

for (const [hand, size] of [["mouse", DESK], ["touch", PHONE], ["keyboard", DESK]]) {
  scene(`the map is edited by ${hand}`, async (page) => {
    const [before, isTyped] = [await planNow(), hand === "keyboard"];
    const { edge, prop } = await subjects(before);
    /** @param {string} room */
    const goTo = async (room) => {
      await open(page, `room-${room}`);
      await page.locator(`[id="spot-room-${room}"].chosen`).waitFor();
    };
    /** @param {string} name @param {Point} at */
    const tabTo = async (name, at) => {
      await page.locator(".viewport").focus();
      const isThere = ([name, [x, y]]) => document.activeElement.classList.contains(name) && document.activeElement.isPointInFill(new DOMPoint(x, y));
      for (let tabs = 0; !(await page.evaluate(isThere, [name, at])); tabs++) await (tabs < 80 ? type(page, "Tab") : assert.fail(`no ${name} at ${at}`));
    };
    /** @param {string} name @param {Point} at @param {Point} by @param {string[]} keys */
    const drag = async (name, at, by, keys) => (isTyped ? tabTo(name, at).then(() => type(page, ...keys, "Enter")) : onMap(page, hand, [at, [at[0] + by[0], at[1] + by[1]]]));
    /** @param {string} name @param {Point} at */
    const choose = (name, at) => (isTyped ? tabTo(name, at) : onMap(page, hand, [at]));
    /** @param {string} name */
    const use = (name) => (isTyped ? page.getByRole("button", { name, exact: true }).press("Enter") : press(page, name));
    /** The pen starts in the first cell of the chosen room. @param {any} room @param {Point} to */
    const penTo = (room, to) => type(page, ...[0, 1].flatMap((i) => Array(Math.abs(to[i] - room.cells[0][i])).fill([["ArrowLeft", "ArrowRight"], ["ArrowUp", "ArrowDown"]][i][Number(to[i] > room.cells[0][i])])));

    await goTo(prop.room);
    await press(page, "Edit");
    const middle = [prop.at[0] + prop.at[2] / 2, prop.at[1] + prop.at[3] / 2];
    const same = (plan) => plan.props.find((it) => it.room === prop.room && it.number === prop.number);
    await changes(page, () => drag("prop", middle, [0.75, 0], ["ArrowRight", "ArrowRight", "ArrowRight"]), (plan) => Math.abs(same(plan).at[0] - prop.at[0] - 0.75) < 0.2);
    await changes(page, () => choose("prop", middle).then(() => use("Turn right 90°")), (plan) => Math.abs(same(plan).at[2] - prop.at[3]) < 0.02);

    const { room, cell: [x, y] } = edge;
    await goTo(room.label);
    for (const [what, south] of [["room", 1], ["passage", 0]]) {
      const dig = async () => {
        await use(`New ${what}`);
        if (!isTyped) return onMap(page, hand, [[x + 1.5, y + 0.5], [x + 3.5, y + south + 0.5]]);
        await penTo(room, [x + 1, y]);
        await type(page, "Enter", "ArrowRight", "ArrowRight", ...(south ? ["ArrowDown"] : []), "Enter");
      };
      await changes(page, dig, (plan) => plan.areas.some((it) => it.is_room === (what === "room") && it.cells.length === 3 + 3 * south && it.cells.some((cell) => String(cell) === String([x + 3, y]))));
    }

    await changeElsewhere({ action: "edit", edit: annex([x, y]) });
    const dug = await planNow();
    const own = dug.areas.find((area) => before.areas.every((it) => it.label !== area.label));
    const { label } = own;
    await page.goto("about:blank");
    await goTo(label);
    await press(page, "Edit");
    const sill = (it) => [0, 1].map((i) => it.cell[i] + 0.5 + SIDES[it.side][i] / 2);
    const doorAt = (plan, point) => plan.doors.find((it) => String(sill(it)) === String(point));
    const south = doorAt(dug, [x + 1, y + 0.5]) ? 1 : -1;
    const [at, next] = [-south, south].map((way) => [x + 1, y + 1 + way / 2]);
    await changes(page, () => drag("door", at, [0, south], [south > 0 ? "ArrowDown" : "ArrowUp"]), (plan) => doorAt(plan, next) && !doorAt(plan, at));
    await changes(page, () => choose("door", at).then(() => page.getByLabel("Kind of door").selectOption("gate")), (plan) => doorAt(plan, at).kind === "gate");
    await changes(page, () => choose("door", at).then(() => use("Wall it up")), (plan) => !doorAt(plan, at));
    const addDoor = async () => {
      await use("New door");
      if (!isTyped) return onMap(page, hand, [next]);
      await penTo(own, next.map(Math.floor));
      await type(page, "Enter", "ArrowLeft");
    };
    await changes(page, addDoor, (plan) => doorAt(plan, next) && doorAt(plan, at));
    await changes(page, () => use(`Remove room ${label}`), (plan) => plan.areas.length === before.areas.length);
    await changeElsewhere({ action: "undo" });
  }, size, { hasTouch: hand === "touch" });
}
