// It offers only what works, in a DM's words.

import assert from "node:assert/strict";
import { readFileSync, readdirSync, rmSync } from "node:fs";
import { api, canPrint, front, hear, inView, open, press, scene, studio } from "./harness.mjs";

scene("a town's hex rerolls its town, the villain can be renamed, and a long level has no single sheet", async (page) => {
  const { parts, villain } = await api("adventures/owlbear");
  await open(page, Object.keys(parts).find((anchor) => anchor.startsWith("town-")).replace("town", "hex"));
  await press(page.locator("article.chosen"), "Reroll this town");
  await hear(page, "tavern");
  assert.doesNotMatch(await page.locator("#view").innerText(), /\b(site|town|room):\w/);

  await open(page, "summary-the-villain");
  await page.getByText(`Rename ${villain}`).click();
  await page.getByLabel("New name").fill("Zebulon");
  await page.keyboard.press("Enter");
  await inView(page.locator(".key b", { hasText: "Zebulon" }).first());

  await press(page, "Take away");
  await press(page, "Check it");
  await inView(page.locator(".report").getByText("Nothing is wrong"));
  assert.equal(await page.getByRole("button", { name: "One-page levels" }).count(), 0);
  const theirs = await page.locator("h2:text('Safe to Give the Players') + .offers button").allInnerTexts();
  assert.deepEqual(theirs, canPrint ? ["Players’ guide"] : []);
});

scene("a battle map opens large beside its fight, and is rerolled and printed there", async (page) => {
  await page.goto(`${studio}/#/batch/b`);
  await page.locator(".gallery a").nth(1).click();
  await inView(page.getByRole("heading", { name: "Who Is Here" }));
  assert.ok((await page.locator(".sheet img").boundingBox()).width > 600);
  const shown = async () => [await page.locator(".key > div:last-child").innerText(), (await page.locator(".sheet img").screenshot()).toString("base64")];
  const before = await shown();
  await press(page, "Reroll this map");
  await hear(page, "Map 2 has another");
  assert.ok((await shown()).every((it, i) => it !== before[i]));
  await press(page, "Bring back the last one");
  await hear(page, "as it was");
  assert.equal((await shown())[0], before[0]);
  if (!canPrint) return;
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, "Print at an inch a square")]);
  assert.ok(readFileSync(await download.path(), "latin1").startsWith("%PDF"));
});

scene("the shelf shows what each is, finishes a batch, and puts back what she removes", async (page) => {
  const first = readdirSync("output/b").find((file) => file.startsWith("0001") && file.endsWith(".md"));
  for (const file of [first, "index.md"]) rmSync(`output/b/${file}`);
  await front.take("b");
  await page.goto(`${studio}/#/encounters`);
  await inView(page.getByText("Not finished: it has 2 of its 3 maps."));
  await press(page, "Finish it");
  await page.locator(".unfinished").waitFor({ state: "detached" });
  assert.ok((await api("batches/b"))[0].files.includes(first));

  const { title } = await api("adventures/owlbear");
  await page.getByRole("link", { name: "Adventures" }).click();
  const item = page.locator(".shelf li", { has: page.getByRole("link", { name: title }) });
  await item.locator("img[src]").evaluate((image) => image.decode());
  for (const part of ["img", "time", ".summary"]) await inView(item.locator(part));
  await press(item, `Remove: ${title}`);
  await item.waitFor({ state: "detached" });
  await page.reload();
  await page.getByText("Removed", { exact: true }).click();
  await press(page, `Put back: ${title}`);
  await inView(item);
});

scene("the tables are grouped, named and searched", async (page) => {
  await page.goto(`${studio}/#/tables`);
  await inView(page.locator(".catalogue summary").getByText("In the dungeon"));
  assert.equal(await page.locator(".catalogue button").count(), (await api("tables")).length);
  await page.getByLabel("Find a table").fill("tavern dish");
  await press(page, "Tavern dishes");
  await inView(page.getByRole("heading", { name: "Tavern dishes" }));
  await inView(page.locator(".rolls li").first());
});
