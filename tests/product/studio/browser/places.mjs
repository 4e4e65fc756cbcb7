// Going somewhere lands there.

import assert from "node:assert/strict";
import { DESK, PHONE, TABLET, api, atTop, byId, changeElsewhere, hear, inView, isStatic, open, press, scene, soon, studio } from "./harness.mjs";

for (const size of [DESK, TABLET, PHONE]) {
  scene(`a link from a chapter without a map opens its room, and Back returns to the link, at ${size.width} px`, async (page) => {
    await open(page, "chapter-appendix");
    const links = page.locator(".key a[href*='/room-']");
    for (const share of [0.1, 0.5, 0.9]) {
      const link = links.nth(Math.floor(share * (await links.count())));
      const room = (await link.getAttribute("href")).split("/").at(-1);
      await link.click();
      await atTop(page, room);
      await page.locator(`.chosen[id="spot-${room}"]`).waitFor();
      await page.goBack();
      await page.locator(".no-map").waitFor();
      await inView(link);
    }
  }, size);
}

scene("a scroll counts though the browser has not yet told of it, or a font is still on its way", async (page) => {
  await open(page, "level-2");
  /** It is all done between two frames, as on a busy machine. @param {string} id @param {string} selector */
  const scrollAndPress = (id, selector) =>
    byId(page, id).evaluate((heading, selector) => {
      heading.closest(".key").scrollTop = heading.offsetTop - 8;
      document.querySelector(selector).click();
    }, selector);
  await scrollAndPress("room-2.9", ".switch-editing");
  await atTop(page, "room-2.9");
  await scrollAndPress("room-2.14", ".key a[href*='/room-1.']");
  await byId(page, "level-1").waitFor();
  await page.goBack();
  await atTop(page, "room-2.14");

  // The static page may fetch no font.
  if (isStatic) return;
  const asked = new Promise((resolve) => page.route(`${studio}/late.ttf`, resolve));
  await page.evaluate(() => {
    const late = new FontFace("Late", "url(/late.ttf)");
    document.fonts.add(late);
    late.load().catch(() => {});
  });
  const route = await asked;
  await scrollAndPress("room-2.5", ".key");
  const isDone = page.evaluate(() => new Promise((resolve) => document.fonts.addEventListener("loadingdone", () => resolve(true))));
  await page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))));
  await route.abort();
  await isDone;
  await atTop(page, "room-2.5");
}, TABLET);

/** @param {import("./harness.mjs").Page} page @returns {Promise<number>} */
const zoomOf = (page) =>
  page.locator(".sheet:has(img)").evaluate((it) => Math.max(it.offsetWidth / it.parentElement.clientWidth, it.offsetHeight / it.parentElement.clientHeight));

scene("the place and the zoom outlast Back, a reload and a turn of the tablet", async (page) => {
  await open(page, "room-2.3");
  const fitted = await zoomOf(page);
  for (const key of "++") await page.locator(".viewport").press(key);
  const zoomed = await zoomOf(page);
  assert.ok(zoomed > 1.8 * fitted);
  await byId(page, "room-2.12").evaluate(async (heading) => {
    heading.closest(".key").scrollTop = heading.offsetTop - 8;
    await new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve)));
  });
  const isAsSheLeftIt = async () => {
    await atTop(page, "room-2.12");
    await soon(async () => assert.ok(Math.abs((await zoomOf(page)) - zoomed) < 0.02));
  };
  await page.getByLabel("Chapter", { exact: true }).selectOption("level-3");
  await byId(page, "spot-room-3.1").waitFor();
  assert.ok(Math.abs((await zoomOf(page)) - fitted) < 0.02);
  await page.goBack();
  await isAsSheLeftIt();
  await page.reload();
  await isAsSheLeftIt();
  await page.setViewportSize({ width: TABLET.height, height: TABLET.width });
  await isAsSheLeftIt();
  await page.setViewportSize(TABLET);
  await isAsSheLeftIt();

  await page.locator(".viewport").press("0");
  await byId(page, "spot-room-2.3").click();
  await atTop(page, "room-2.3");
}, TABLET);

scene("a number on the inn's plan leads to its room, and stairs and hexes to their maps", async (page) => {
  const { chapters } = await api("adventures/owlbear");
  const town = chapters.find(({ maps }) => maps.length > 1);
  await open(page, /id="(town-\d+)"/.exec(town.html)[1]);
  await page.locator(".sheets a").nth(1).click();
  const room = `${town.maps[1].stem}-2`;
  await byId(page, `spot-${room}`).click();
  await inView(page.locator(`li.chosen[id="${room}"]`));
  await inView(page.locator(`.chosen[id="spot-${room}"]`));

  await page.getByLabel("Chapter", { exact: true }).selectOption({ label: chapters.find(({ name }) => name === "wilderness").title });
  await page.locator(".way[href$='/room-1.1']").click();
  await atTop(page, "room-1.1");
  await page.getByRole("link", { name: /^Down to 2/ }).first().press("Enter");
  await inView(page.locator("article.chosen > [id^='room-2.']"));
  await page.locator(".viewport:focus img[alt*='Level 2']").waitFor();
});

scene("a site's address outlasts its reroll, and a lost room's leads to its level", async (page) => {
  const site = (await api("adventures/owlbear")).chapters.find(({ name }) => name.startsWith("site:"));
  await open(page, `${site.maps[0].stem}-1`);
  await atTop(page, `${site.maps[0].stem}-1`);
  const address = page.url();
  await changeElsewhere({ action: "reroll", target: site.name, seed: "another" });
  await page.reload();
  await inView(page.locator("article.chosen h3"));
  const title = await page.locator(".key h2").innerText();
  assert.ok(title !== site.title && title.startsWith(site.title.slice(0, "Hex 0000".length)) && page.url() === address);
  await press(page, "Undo");
  await page.locator(".key h2").getByText(site.title).waitFor();
  // Its news comes once the map is drawn, and would take the place of the next.
  await hear(page, "Undid");

  await open(page, "room-3.999");
  await hear(page, "no longer in the adventure");
  await inView(byId(page, "level-3"));
});

scene("the menu has every appendix, and the keyboard goes between the key and the map", async (page) => {
  await open(page, "room-2.15");
  await byId(page, "spot-room-2.15").waitFor();
  const focused = () => page.evaluate(() => document.activeElement.id || document.activeElement.className);
  await page.keyboard.press("m");
  assert.equal(await focused(), "viewport");
  await page.keyboard.press("p");
  await atTop(page, "room-2.14");
  await page.keyboard.press("k");
  assert.equal(await focused(), "room-2.14");
  for (const key of ["Tab", "Enter"]) await page.keyboard.press(key);
  assert.equal(await focused(), "viewport");
  for (const appendix of ["Magic Items", "People", "The Gods", "Spells"]) {
    const [id] = await page.getByLabel("Chapter", { exact: true }).selectOption({ label: `Appendix: ${appendix}` });
    await atTop(page, id);
    assert.equal(await page.getByLabel("Chapter", { exact: true }).inputValue(), id);
  }
});
