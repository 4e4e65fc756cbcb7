// Nothing that is typed is lost.

import assert from "node:assert/strict";
import { api, byId, changeElsewhere, hear, idle, inView, open, press, scene } from "./harness.mjs";

/** @param {import("./harness.mjs").Page} page */
const noteOf = (page) => page.getByLabel("Your note on this room");

scene("a second tab is shown the first one's note, and keeps both", async (page) => {
  await open(page, "room-4.2");
  await noteOf(page).fill("The second tab's.");
  await changeElsewhere({ action: "note", target: "room:4.2", text: "The first tab's." });
  await press(page.locator("article.chosen"), "Save note");
  await inView(page.locator(".chosen .error").getByText("another tab"));
  await inView(page.locator(".chosen blockquote").getByText("The first tab's."));
  assert.equal(await noteOf(page).inputValue(), "The second tab's.");
  await press(page, "Keep both");
  await hear(page, "saved");
  assert.equal((await api("adventures/owlbear")).parts["room-4.2"].note, "The first tab's.\n\nThe second tab's.");
  assert.equal(await noteOf(page).inputValue(), "The first tab's.\n\nThe second tab's.");
});

scene("a draft stays with its own room, through a reroll, its undoing and a reload", async (page) => {
  await open(page, "room-5.3");
  const title = await byId(page, "room-5.3").textContent();
  await noteOf(page).fill("Half a thought");
  await press(page, "Reroll this level");
  await hear(page, "Level 5 was");
  assert.equal(await noteOf(page).inputValue(), "");
  assert.equal(await page.getByLabel(`You had not saved this for ${title}`).inputValue(), "Half a thought");
  await press(page, "Undo");
  await hear(page, "Undid the reroll of level 5");
  assert.equal(await page.locator(".stray").count(), 0);
  await page.reload();
  assert.equal(await noteOf(page).inputValue(), "Half a thought");
});

scene("a refusal and a saved note leave the other boxes as they were", async (page) => {
  await open(page, "room-6.2");
  const entry = page.locator("article.chosen");
  await entry.locator("summary", { hasText: "Rename" }).click();
  await entry.getByLabel("Person or place").fill("Nobody At All");
  await entry.getByLabel("New name").fill("Somebody");
  await page.getByText("Steer the reroll").click();
  await page.getByLabel("Rooms", { exact: true }).fill("3");
  await page.getByLabel("Seed").fill("mine");
  await press(entry, "Lock");
  await hear(page, "Locked room 6.2");
  await press(page, "Reroll this level");
  await inView(page.locator("#chapter-reroll + .error").getByText("room 6.2"));

  await changeElsewhere({ action: "unlock", target: "room:6.2" });
  await press(entry, "Rename");
  await inView(entry.locator(".error").getByText("another tab"));
  await noteOf(page).fill("A note.");
  await press(entry, "Save note");
  await idle(page);
  const boxes = [entry.getByLabel("Person or place"), entry.getByLabel("New name"), page.getByLabel("Rooms", { exact: true }), page.getByLabel("Seed")];
  assert.deepEqual(await Promise.all(boxes.map((box) => box.inputValue())), ["Nobody At All", "Somebody", "3", "mine"]);
  assert.ok(await entry.getByLabel("New name").isVisible());
});
