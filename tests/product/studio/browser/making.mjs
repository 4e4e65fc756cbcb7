// The first page, and her own tables.

import assert from "node:assert/strict";
import { readFileSync, utimesSync, writeFileSync } from "node:fs";
import { TABLET, atTop, byId, canPrint, hear, inView, press, scene, studio } from "./harness.mjs";

/** @param {string} name @param {string} text */
const file = (name, text) => ({ name, mimeType: "text/plain", buffer: Buffer.from(text) });
/** Not by its label, whose words a story on offer may have too. @param {import("./harness.mjs").Page} page @param {string} name */
const field = (page, name) => page.locator(`[name=${name}]`);

scene("she makes an adventure, changes it and takes it away", async (page) => {
  await page.goto(`${studio}/`);
  await field(page, "seed").fill("browser");
  await page.getByText("More choices").click();
  await field(page, "scope").selectOption("dungeon");
  await field(page, "levels").fill("99");
  await field(page, "rooms").fill("6");
  await page.getByText("More choices").click();
  await page.getByRole("link", { name: "Tables" }).click();
  await page.getByLabel("Find a table").waitFor();
  await page.goBack();
  await press(page, "Make the adventure");
  await inView(page.locator("[name=levels]:focus:invalid"));
  await field(page, "levels").fill("2");
  await press(page, "Make the adventure");
  await byId(page, "spot-room-1.2").click();
  await page.getByLabel("Your note on this room").fill("The **owl** lies. <img src=x onerror=alert(1)>");
  await press(page.locator("article.chosen"), "Save note");
  await hear(page, "saved");
  assert.match(await page.locator("article.chosen > ul").innerText(), /DM's note: The owl lies. <img src=x/);

  await page.getByLabel("Chapter", { exact: true }).selectOption("level-2");
  await byId(page, "spot-room-2.1").waitFor();
  const [keyOf, picture] = [() => page.locator(".key article h3").allTextContents(), () => page.locator(".sheet img").screenshot()];
  const [oldKey, oldMap] = [await keyOf(), await picture()];
  await press(page, "Reroll this level");
  await hear(page, "Level 2 was");
  assert.notDeepEqual(await keyOf(), oldKey);
  assert.ok(!oldMap.equals(await picture()));
  await press(page, "Undo");
  await hear(page, "Undid the reroll of level 2");
  assert.deepEqual(await keyOf(), oldKey);

  await press(page, "Take away");
  const [name, start] = canPrint ? ["The module", "%PDF"] : ["Markdown", "# "];
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, name)]);
  assert.ok(readFileSync(await download.path(), "latin1").startsWith(start));
}, TABLET);

scene("a mended file is asked for again, and she is shown where her monsters went", async (page) => {
  const sheet = (morale) => `Name,HD,AC,Attacks,Damage,Move,Morale,Number,Kind\nwick thief,1,7,snuffer,1d4,120,${morale},2d4,humanoid\ntallow titan,18,2,fist,4d6,90,9,1,giant\n`;
  writeFileSync("monsters.csv", sheet(99));
  utimesSync("monsters.csv", 1, 1);
  await page.goto(`${studio}/`);
  await field(page, "seed").fill("mine");
  await page.getByText("More choices").click();
  await field(page, "scope").selectOption("dungeon");
  await page.getByLabel("Your own tables").setInputFiles("monsters.csv");
  await inView(page.locator(".files + .error").getByText("monsters.csv"));
  writeFileSync("monsters.csv", sheet(6));
  await press(page, "Make the adventure");
  await inView(page.locator(".files + .error").getByText("has changed since you chose it"));
  await page.getByLabel("Your own tables").setInputFiles("monsters.csv");
  await page.locator(".premises input:enabled").first().waitFor();
  await press(page, "Make the adventure");
  await inView(page.getByText(/^Left out: tallow titan \(too strong/));
  const link = page.locator("li", { hasText: /^wick thief:/ }).getByRole("link").first();
  const room = await link.innerText();
  await link.click();
  await atTop(page, `room-${room}`);
});

scene("files that are checked carry over, with their rule systems", async (page) => {
  await page.goto(`${studio}/#/tables`);
  const input = page.locator("input[type=file]");
  await input.setInputFiles(file("smell.csv", "d6,Smell\n1-2,tar\n4-6,ash\n"));
  await inView(page.locator(".verdict .error").getByText("smell.csv"));
  await input.setInputFiles(file("smell.csv", "d6,Smell\n1-6,<img src=x onerror=alert(2)>\n"));
  await page.locator(".verdict ol").getByText("<img src=x").first().waitFor();
  await press(page, "Leave out smell.csv");
  await input.setInputFiles(file("whiffs.txt", "tar\nash\n"));
  await page.getByLabel("What is whiffs.txt for?").selectOption({ label: "Smells" });
  await press(page, "Use it so");
  await page.locator(".verdict").getByText("smell.txt: 2 rows for").waitFor();
  await input.setInputFiles(file("grit.toml", readFileSync(new URL("../../../../examples/system/grit.toml", import.meta.url), "utf8")));
  await page.locator(".verdict").getByText("grit.toml").first().waitFor();
  await page.getByRole("link", { name: "Make an adventure with them" }).click();
  await field(page, "system").selectOption("grit");

  await page.getByRole("link", { name: "Battle maps" }).click();
  await page.getByLabel("Pixels a square").fill("9999");
  await page.locator(".files").getByText("smell.txt").waitFor();
  await press(page, "Make the maps");
  await inView(page.locator("label + .error").getByText("out of range for “Pixels a square”"));
  assert.doesNotMatch(await page.locator(".error").innerText(), /cell-px/);
});
