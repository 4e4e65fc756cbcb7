// Every page fits each size of screen, and axe finds nothing serious on it.

import assert from "node:assert/strict";
import { DESK, PHONE, TABLET, api, byId, front, open, press, scene, studio, tools } from "./harness.mjs";

/** @param {import("./harness.mjs").Page} page */
async function inspect(page) {
  if (!(await page.evaluate("'axe' in window"))) await page.evaluate(tools("axe-core").source);
  const { violations } = await page.evaluate("axe.run({ resultTypes: ['violations'] })");
  const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
  assert.deepEqual(serious.map(({ id, nodes }) => `${id}: ${nodes[0].html}`), [], page.url());
  const tooWide = await page.locator("html, .key, dialog[open]").evaluateAll((all) => all.filter((it) => it.scrollWidth > it.clientWidth).length);
  assert.equal(tooWide, 0, page.url());
}

for (const size of [DESK, TABLET, PHONE]) {
  scene(`every page fits and passes axe at ${size.width} px`, async (page) => {
    await page.emulateMedia({ colorScheme: size === TABLET ? "dark" : "light" });
    const [{ stem }, { screen }] = [(await api("batches/b"))[0], await api("adventures/owlbear")];
    const pages = { "#/": ".premises input", "#/encounters": ".ticks input", "#/tables": ".rolls li", "#/batch/b": ".gallery img[src]", [`#/batch/b/${stem}`]: ".sheet img" };
    for (const [address, last] of Object.entries(pages)) {
      await page.goto(`${studio}/${address}`);
      await page.locator(last).first().waitFor();
      await inspect(page);
    }
    for (const anchor of ["chapter-dungeon-turn", "chapter-rules", "room-2.2"]) {
      await open(page, anchor);
      await byId(page, anchor).waitFor();
      await inspect(page);
    }
    await byId(page, "spot-room-2.2").waitFor();
    const [header, map, bar] = await Promise.all(["header", ".viewport", ".bar"].map((part) => page.locator(part).boundingBox()));
    assert.ok(header.height < 90 && bar.height < 50 && bar.y >= map.y + map.height - 1, JSON.stringify([header, map, bar]));
    for (const name of ["The game", "Take away"]) {
      await press(page, name);
      await page.getByRole("dialog").waitFor();
      await inspect(page);
      await page.keyboard.press("Escape");
    }
    await byId(page, "room-2.2").press("e");
    await page.locator("#editor").waitFor();
    await inspect(page);
    await page.goto(front.screen(screen));
    await page.locator("main[aria-live] > *").waitFor();
    await inspect(page);
  }, size);
}
