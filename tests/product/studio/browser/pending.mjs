// Nothing that is chosen while other work is pending is lost.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { api, atTop, byId, front, hear, holdBack, idle, inView, open, press, scene, soon, studio } from "./harness.mjs";

scene("choices and a download wait for the style that is being saved", async (page) => {
  const drawing = async () => String(await front.call("adventures/owlbear/files/level-01.svg"));
  const inInk = await drawing();
  await open(page, "level-1");
  const release = await holdBack(page, "adventures/owlbear");
  await press(page, "Take away");
  await page.getByLabel("Map style").selectOption("colour");
  await page.getByLabel("Paper").selectOption("letter");
  const download = page.waitForEvent("download");
  await press(page, "Your map as a drawing");
  await page.locator("dialog #working").getByText("Your map as a drawing").waitFor();
  release();
  const taken = readFileSync(await (await download).path(), "utf8");
  const { style, paper } = await api("adventures/owlbear");
  assert.deepEqual([style, paper], ["colour", "letter"]);
  assert.ok(taken !== inInk && taken === (await drawing()));
  await idle(page);
  await page.keyboard.press("Escape");
  for (let steps = 0; steps < 2; steps++) await press(page, "Undo").then(() => idle(page));
  await hear(page, "Undid the change of style");
  await press(page, "Take away");
  await soon(async () => assert.equal(await page.getByLabel("Map style").inputValue(), "ink"));
  assert.equal(await drawing(), inInk);
});

scene("she can type on and move on while a note is being saved", async (page) => {
  await open(page, "room-7.2");
  const [release, box] = [await holdBack(page, "adventures/owlbear"), page.getByLabel("Your note on this room")];
  await box.fill("First");
  await press(page.locator("article.chosen"), "Save note");
  await byId(page, "spot-room-7.5").click();
  await atTop(page, "room-7.5");
  await box.pressSequentially("Sec");
  release();
  await hear(page, "saved");
  await page.keyboard.type("ond");
  assert.equal(await box.inputValue(), "Second");
  await inView(box);
});

scene("a job that ends leaves her where she has gone, and tells her", async (page) => {
  await page.goto(`${studio}/#/encounters`);
  const release = await holdBack(page, "batches");
  for (const [label, value] of [["Seed", "later"], ["How many", "1"], ["Pixels a square", "10"]]) await page.getByLabel(label).fill(value);
  await press(page, "Make the maps");
  await page.getByRole("link", { name: "Tables" }).click();
  await page.getByLabel("Find a table").fill("trap");
  release();
  await hear(page, "are ready");
  assert.equal(await page.getByLabel("Find a table").inputValue(), "trap");
  await page.getByRole("link", { name: "Open it" }).click();
  await inView(page.locator(".gallery img[src]"));
});
