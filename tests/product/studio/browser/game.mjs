// Running a game, with both screens.

import assert from "node:assert/strict";
import { api, atTop, byId, front, idle, inView, open, press, scene, soon } from "./harness.mjs";

/** @param {import("./harness.mjs").Page} screen @returns {Promise<number>} How much of its picture is not black. */
const litShare = (screen) =>
  screen.locator("main > img").evaluate((image) => {
    const pen = new OffscreenCanvas(100, 100).getContext("2d");
    pen.drawImage(image, 0, 0, 100, 100);
    return pen.getImageData(0, 0, 100, 100).data.filter((value, i) => i % 4 === 0 && value > 12).length / 10_000;
  });

scene("the players' screen shows what she reveals, and is sent nothing else", async (page) => {
  const book = await api("adventures/owlbear");
  await open(page, "level-1");
  await press(page, "The game");
  const [screen] = await Promise.all([page.waitForEvent("popup"), press(page, "Open the players’ screen")]);
  await inView(screen.getByText("All is dark."));
  await page.getByText("Handouts").click();
  await page.locator(".handouts button").first().click();
  await inView(screen.getByText(book.handouts[0].words));
  await page.keyboard.press("Escape");

  await byId(page, "spot-room-1.2").click();
  await atTop(page, "room-1.2");
  await idle(page);
  assert.deepEqual((await api("adventures/owlbear/play")).revealed, []);
  await page.getByLabel("Reveal", { exact: true }).check();
  await byId(page, "spot-room-1.1").click();
  await page.locator(".revealed[id='spot-room-1.1']").waitFor();
  const lit = await litShare(screen);
  assert.ok(lit > 0.01 && lit < 0.6, String(lit));
  const sent = await front.askedBy(screen);
  await screen.reload();
  assert.equal(await litShare(screen), lit);
  const told = `${screen.url()} ${await screen.title()} ${await screen.content()}`;
  assert.ok(!told.includes("owlbear") && !told.includes(book.title));
  assert.ok(sent.length > 0 && sent.every((url) => url.includes(`/api/screens/${book.screen}`)), String(sent));

  await page.getByLabel("Revealed").uncheck();
  await inView(screen.getByText("All is dark."));
  await page.getByLabel("Chapter", { exact: true }).selectOption({ label: book.chapters.find(({ name }) => name.startsWith("town:")).title });
  await press(page, "Show players");
  assert.ok((await litShare(screen)) > 0.9);

  const { stem } = book.chapters.find(({ name }) => name.startsWith("site:")).maps[0];
  await open(page, `${stem}-1`);
  await press(page, "Show players");
  await inView(screen.getByText("All is dark."));
  await byId(page, `spot-${stem}-2`).click();
  await page.locator(`.revealed[id='spot-${stem}-2']`).waitFor();
  assert.ok((await litShare(screen)) < 0.9);
  await press(page, "The game");
  await inView(page.getByText("It shows 1 area of"));
  await page.keyboard.press("Escape");
  await page.getByLabel("Revealed").uncheck();
  await inView(screen.getByText("All is dark."));
});

scene("cleared rooms, the turns and the clock are there when she comes back", async (page) => {
  await open(page, "room-1.3");
  for (const key of "ctt") await page.keyboard.press(key);
  await press(page, "Turn 2 +");
  await page.getByLabel("Chapter", { exact: true }).selectOption("chapter-dungeon-turn");
  await soon(async () => assert.equal(await page.locator(".key input:checked").count(), 3));
  await page.getByLabel("Turn 8", { exact: true }).check();
  await open(page, "story-scheme");
  await page.getByLabel("Step 2").check();
  await idle(page);

  const later = await page.context().newPage();
  await open(later, "room-1.3");
  await later.locator(".cleared[id='spot-room-1.3']").waitFor();
  assert.ok(await later.getByLabel("Cleared").isChecked());
  await press(later, "The game");
  await inView(later.getByText("8 turns gone: 1 hour and 20 minutes."));
  await inView(later.getByText(/^Step 2 of/));
  await press(later, "Next turn");
  await inView(page.getByRole("button", { name: "Turn 9 +" }));
});

scene("dice in the key and the wanderers' table roll when pressed", async (page) => {
  await open(page, "level-2-wandering-monsters");
  await page.evaluate(() => (Math.random = () => 0.999));
  const table = page.locator("table:has(th .die)").first();
  await table.locator("th .die").press("Enter");
  await inView(table.locator("tbody tr.rolled:last-child"));
  await table.locator("th output").getByText(String(await table.locator("tbody tr").count())).waitFor();
  const most = (dice) => String(dice.split("d").reduce((count, sides) => count * sides));
  for (const [name, result] of [[/^1-in-6$/, () => "6, no"], [/^[2-9]d\d+$/, most]]) {
    const roll = page.locator(".roll", { has: page.getByRole("button", { name }) }).first();
    await roll.locator("button").click();
    assert.equal(await roll.locator("output").innerText(), result(await roll.locator("button").innerText()));
  }
});
