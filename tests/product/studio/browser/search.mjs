// Search, in the studio and in the web page.

import assert from "node:assert/strict";
import { api, atTop, front, inView, open, press, scene, studio } from "./harness.mjs";

/** @param {import("./harness.mjs").Page} page @param {string} words */
async function type(page, words) {
  await page.keyboard.press("/");
  await page.keyboard.type(words);
}

scene("a search lands on a person's own entry, with the name marked", async (page) => {
  const { html } = (await api("adventures/owlbear")).chapters.find(({ name }) => name === "appendix");
  const [, name] = [...html.matchAll(/id="person-\d+">([^<]*)<\/h4><p>[^\n]*?href="#(\w+)/g)].find((found) => found[2] === "place");
  await open(page, "chapter-summary");
  await type(page, name);
  assert.match(await page.locator("#found a").last().getAttribute("href"), /person-/);
  await inView(page.locator("#found mark").first());
  await page.keyboard.press("Enter");
  await inView(page.locator("article.chosen:has([id^=place-]) mark").first());
  assert.ok((await page.locator("article.chosen").innerText()).includes(name));

  await type(page, "1.2");
  await page.keyboard.press("Enter");
  await atTop(page, "room-1.2");
});

scene("a long list of results says so, and can be shown whole", async (page) => {
  await open(page, "level-1");
  await type(page, "door");
  const all = Number(/first 40 of (\d+)/.exec(await page.locator("#found li").last().innerText())[1]);
  await press(page, "Show the rest");
  assert.equal(await page.locator("#found a").count(), all);
  await inView(page.locator("#found a").nth(40));
});

scene("either apostrophe finds the same in the studio and in the web page", async (page) => {
  await api("adventures", { seed: "tiny", system: "bx", party_level: 1, party_size: 4, scope: "dungeon", levels: 1, rooms: 3 });
  const { version } = await api("adventures/tiny");
  await api("adventures/tiny", { version, action: "note", target: "room:1.2", text: "Quill's and Brack’s." });
  const body = await front.call("adventures/tiny/files/module.html");
  await page.route(`${studio}/module.html`, (route) => route.fulfill({ body, contentType: "text/html" }));
  for (const path of ["#/adventure/tiny", "module.html"]) {
    await page.goto(`${studio}/${path}`);
    await page.getByLabel("Search").fill("quill’s brack's");
    await inView(page.locator("#found a[href*='room-1.2']"));
  }
});
