// Measures the static page in Chromium, on Linux: node benches/web.mjs "$(.ci/web)" CHROMIUM [RUNS]

import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { createRequire } from "node:module";
import { join } from "node:path";
import { reroll } from "./reroll.mjs";

/** @typedef {import("../.ci/node_modules/playwright-core").Page} Page */
/** @type {typeof import("../.ci/node_modules/playwright-core")} */
const { chromium } = createRequire(new URL("../.ci/", import.meta.url))("playwright-core");
const [folder, executablePath, runs = "5"] = process.argv.slice(2);

// It compresses nothing, as some hosts do not.
let sent = 0;
const host = createServer(({ url = "" }, response) => {
  const file = join(folder, url.slice(1) || "index.html");
  if (!existsSync(file)) return void response.writeHead(404).end();
  const bytes = readFileSync(file);
  sent += bytes.length;
  response.writeHead(200, { "content-type": file.endsWith(".js") ? "text/javascript" : "text/html" }).end(bytes);
});
await once(host.listen(0, "127.0.0.1").unref(), "listening");
const address = `http://127.0.0.1:${/** @type {import("node:net").AddressInfo} */ (host.address()).port}/`;

/** Runs in the page. @returns {Promise<number>} Milliseconds since it was opened. */
const mapShown = () => new Promise((done) => (function look() { return document.querySelector(".sheet img") ? done(performance.now()) : requestAnimationFrame(look); })());

/** @type {Map<string, number[]>} */
const figures = new Map();
/** @param {string} name @param {number} value */
const note = (name, value) => figures.set(name, [...(figures.get(name) ?? []), value]);

/** @param {Page} page @param {string} whose */
async function timeRerolls(page, whose) {
  for (let count = 0; count < 3; count++) {
    const [shown, saved] = await page.waitForTimeout(500).then(() => page.evaluate(reroll));
    note(`${whose} level rerolled, its map shown (ms; target 500)`, shown);
    note(`${whose} level rerolled, stored and its key shown (ms)`, saved);
  }
}

for (let run = 1; run <= Number(runs); run++) {
  const browser = await chromium.launch({ executablePath });
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
  page.setDefaultTimeout(300_000);
  sent = 0;
  await page.goto(`${address}#/new?seed=evening-${run}`);
  note("An evening's map on screen, from opening its link on a first visit (ms; target 3000)", await page.evaluate(mapShown));
  note("Downloaded by then (kB; target 5000)", sent / 1000);
  await timeRerolls(page, "An evening's");

  await page.goto(`${address}#/new?seed=default-${run}&preset=full`);
  await page.waitForURL(/#\/adventure\/default/);
  await page.getByLabel("Chapter", { exact: true }).selectOption("level-3");
  await page.locator('[id="spot-room-3.1"]').waitFor();
  await timeRerolls(page, "A default adventure's");

  await page.getByRole("button", { name: "Take away" }).click();
  const button = page.getByRole("button", { name: "The module", exact: true });
  await button.waitFor();
  const start = performance.now();
  await Promise.all([page.waitForEvent("download"), button.click()]);
  note("Its PDF (ms; target 15000)", performance.now() - start);
  const { processInfo } = await (await browser.newBrowserCDPSession()).send("SystemInfo.getProcessInfo");
  const peaks = processInfo.filter(({ type }) => type === "renderer").map(({ id }) => Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${id}/status`, "utf8"))?.[1]));
  note("The tab's greatest memory by then (MB; target 1000)", (Math.max(...peaks) * 1024) / 1e6);
  await browser.close();
}

for (const [name, values] of figures) {
  const sorted = values.map(Math.round).sort((a, b) => a - b);
  console.log(`${name}: median ${sorted[Math.floor(sorted.length / 2)]}, from ${sorted[0]} to ${sorted.at(-1)}, of ${sorted.length}`);
}
