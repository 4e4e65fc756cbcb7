// Times a reroll and an edit in the studio, from the click: node benches/studio.mjs ADDRESS_OF_AN_ADVENTURE CHROMIUM

import { createRequire } from "node:module";
import { reroll } from "./reroll.mjs";

/** @type {typeof import("../.ci/node_modules/playwright-core")} */
const { chromium } = createRequire(new URL("../.ci/", import.meta.url))("playwright-core");
const browser = await chromium.launch({ executablePath: process.argv[3] });
const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
await page.goto(`${process.argv[2]}/level-3`);
await page.locator(".sheet img").waitFor();

/** @type {number[][]} */
const times = [];
while (times.length < 11) times.push(await page.waitForTimeout(1000).then(() => page.evaluate(reroll)));
const [shown, saved] = [0, 1].map((which) => Math.round(times.map((it) => it[which]).sort((a, b) => a - b)[5]));
console.log(`Medians of 11: the map is shown after ${shown} ms, and the key and files are done after ${saved} ms.`);

/** Runs in the page. @param {string} who @returns {Promise<number>} Milliseconds until the key has the new creatures. */
async function edit(who) {
  const box = /** @type {HTMLInputElement} */ (document.querySelector(".roster"));
  const start = performance.now();
  Object.assign(box, { value: who }).form?.requestSubmit();
  while (box.isConnected) await new Promise(requestAnimationFrame);
  return performance.now() - start;
}

/** @type {number[]} */
const edits = [];
while (edits.length < 11) {
  await page.goto(`${process.argv[2]}/room-3.${edits.length + 2}`);
  await page.waitForTimeout(1000);
  await page.keyboard.press("e");
  await page.locator(".roster").waitFor();
  edits.push(await page.evaluate(edit, "4 ghouls"));
}
console.log(`Median of 11: other creatures are shown, and saved, after ${Math.round(edits.sort((a, b) => a - b)[5])} ms.`);
await browser.close();
