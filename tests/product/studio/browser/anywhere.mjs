// The static page needs no network and no host, and sends nothing.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { ONE_FILE, SMALL, mainPath, make, visit } from "./alone.mjs";
import { byId, inView, soon } from "./harness.mjs";
import { serve } from "./site.mjs";

visit("the one file works from a disk, and asks for nothing", async ({ page }) => {
  const asked = [];
  page.context().on("request", (request) => /^(blob|data):/.test(request.url()) || request.url().startsWith(ONE_FILE) || asked.push(request.url()));
  await mainPath(page, ONE_FILE);
  assert.deepEqual(asked, []);
});

visit("after one visit it can be installed, works with its host gone, and takes a new build when there is one", async ({ page, site, restart }) => {
  await page.goto(`${site.address}/`);
  await page.waitForFunction(() => navigator.serviceWorker.controller);
  assert.deepEqual((await (await page.context().newCDPSession(page)).send("Page.getInstallabilityErrors")).installabilityErrors, []);
  assert.equal(site.asked.filter((it) => it.includes("/engine-")).length, 2);

  const read = (file) => readFileSync(join(process.env.WEB_PAGE, file), "utf8");
  const [name] = await page.evaluate(() => caches.keys());
  site.files.set("offline.js", read("offline.js").replace(name.split(" ")[1], "newer")).set("index.html", read("index.html").replace('lang="en"', 'lang="en-GB"'));
  await page.evaluate(async () => void (await (await navigator.serviceWorker.ready).update()));
  await soon(async () => assert.deepEqual(await page.evaluate(() => caches.keys()), [name.replace(/ .*/, " newer")]));

  site.close();
  const offline = await restart();
  await mainPath(offline, `${site.address}/`);
  assert.equal(await offline.locator("html").getAttribute("lang"), "en-GB");
});

visit("its host is asked only for its files, and neither the page nor a worker can reach another", async ({ page, site }) => {
  const other = await serve(process.env.WEB_PAGE);
  for (const address of [`${site.address}/`, ONE_FILE]) {
    await make(page, address, SMALL);
    const reach = (url) => fetch(url, { mode: "no-cors" }).then(() => "sent", () => "refused");
    const worker = page.workers().at(-1);
    assert.deepEqual([await page.evaluate(reach, `${other.address}/`), await worker.evaluate(reach, `${other.address}/`)], ["refused", "refused"]);
    await page.evaluate((src) => new Promise((onerror) => Object.assign(new Image(), { src, onerror, onload: onerror })), `${other.address}/icon.png`);
    await inView(byId(page, "level-1"));
  }
  assert.deepEqual(other.asked, []);
  assert.deepEqual(site.asked.filter((it) => !/^GET \/games\/delve\/(|engine-\w+\.bin|offline\.js|manifest\.json|icon\.png)$/.test(it)), []);
});
