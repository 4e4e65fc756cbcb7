// Adventures come and go as zips and as links.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { api, byId, front, hear, inView, isStatic, press, scene, studio } from "./harness.mjs";

scene("a folder is downloaded, deleted for good, and comes back from its zip with its note and its undo", async (page) => {
  await api("adventures", { seed: "moved", system: "bx", party_level: 1, party_size: 4, scope: "dungeon", levels: 1, rooms: 3 });
  const { title, version } = await api("adventures/moved");
  await api("adventures/moved", { version, action: "note", target: "room:1.2", text: "Packed with it." });
  await page.goto(`${studio}/`);
  const item = page.locator(".shelf li", { hasText: "“moved”" });
  const [download] = await Promise.all([page.waitForEvent("download"), press(item, `Download: ${title}`)]);
  await press(item, `Remove: ${title}`);
  await page.getByText("Removed", { exact: true }).click();
  await press(item, `Delete for good: ${title}`);
  await press(page, "Delete it");
  await item.waitFor({ state: "detached" });

  const choose = (name, buffer) => page.getByLabel("Open a zip").setInputFiles({ name, mimeType: "application/zip", buffer });
  const zip = readFileSync(await download.path());
  await choose("torn.zip", zip.subarray(0, 999));
  await inView(page.locator(".opening + .error").getByText("is not a zip"));
  await choose(download.suggestedFilename(), zip);
  await page.waitForURL(/#\/adventure\/moved\//);
  assert.equal((await api("adventures/moved")).parts["room-1.2"].note, "Packed with it.");
  await press(page, "Undo");
  await hear(page, "Undid the note");
});

scene("the link of an adventure makes it again, once, and a bad link says what is wrong", async (page) => {
  await page.goto(`${studio}/`);
  await page.locator("[name=seed]").fill("why? & how");
  await page.locator("[name=tone]").selectOption("grim");
  await page.getByText("More choices").click();
  await page.locator("[name=scope]").selectOption("dungeon");
  await page.locator("[name=rooms]").fill("5");
  await page.locator(".premises input:enabled").nth(1).check();
  await press(page, "Make the adventure");
  await page.waitForURL(/#\/adventure\/why-how/);
  const [{ link }, plan] = [await api("adventures/why-how"), await front.call("adventures/why-how/files/plan.json")];
  if (isStatic) {
    await press(page, "Take away");
    await press(page, "Copy its link");
    assert.equal(await page.getByLabel("The link").inputValue(), `${studio}/#/new?${link}`);
  }
  await api("shelf", { action: "remove", name: "why-how" });

  for (const isFirst of [true, false]) {
    await page.goto(`${studio}/#/new?${link}`);
    if (isFirst && !isStatic) await press(page, "Make the adventure");
    await page.waitForURL(/#\/adventure\/why-how\//);
    await byId(page, "spot-room-1.1").waitFor();
  }
  assert.ok(plan.equals(await front.call("adventures/why-how/files/plan.json")));
  for (const [query, says] of [["preset=full", "has no seed"], ["seed=a&levels=two", "whole number"], ["seed=a&colour=red", "“colour”"]]) {
    await page.goto(`${studio}/#/new?${query}`);
    await inView(page.locator(".error").getByText(says));
  }
});
