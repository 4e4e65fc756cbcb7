// The static page loses nothing: not to a crash, a full store, another tab or a cancelled job.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { SMALL, askIn, make, visit } from "./alone.mjs";
import { byId, hear, idle, inView, press, server, soon } from "./harness.mjs";

/** @param {import("./harness.mjs").Page} page @param {string} text */
async function writeNote(page, text) {
  await byId(page, "spot-room-1.2").click();
  await page.getByLabel("Your note on this room").fill(text);
  await press(page.locator("article.chosen"), "Save note");
}

visit("a browser that is killed in the middle of a save has all that was saved before it", async ({ page, site, restart }) => {
  await make(page, `${site.address}/`, SMALL);
  await hear(page, "This browser may clear");
  await press(page.locator("#ready"), "Close");
  await writeNote(page, "Saved.");
  await hear(page, "saved");
  const before = await askIn(page, "adventures/small");
  // The save stops with its adventure.json in the database, and goes on asking for something so that it cannot end.
  await page.evaluate(() => {
    const { put } = IDBObjectStore.prototype;
    IDBObjectStore.prototype.put = function (value, key) {
      const request = put.call(this, value, key);
      const linger = () => (this.get(key).onsuccess = linger);
      if (key === "small/adventure.json") request.onsuccess = () => (console.log("half saved"), linger());
      return request;
    };
  });
  const session = await page.context().browser().newBrowserCDPSession();
  const { id } = (await session.send("SystemInfo.getProcessInfo")).processInfo.find(({ type }) => type === "browser");
  await Promise.all([page.waitForEvent("console", (it) => it.text() === "half saved"), press(page, "Reroll this level")]);
  await Promise.all([page.context().waitForEvent("close"), process.kill(id, "SIGKILL")]);

  const again = await restart();
  await again.goto(`${site.address}/#/adventure/small/room-1.2`);
  await inView(again.locator("article.chosen > ul").getByText("Saved."));
  assert.deepEqual(await askIn(again, "adventures/small"), before);
  await press(again, "Reroll this level");
  await hear(again, "Level 1 was");
});

visit("a full store is told of, the work can be downloaded, and it is stored when there is room", async ({ page, site }) => {
  await page.goto(`${site.address}/`);
  await inView(page.locator(".keeping").getByText("may clear them"));
  const [session, origin] = [await page.context().newCDPSession(page), new URL(site.address).origin];
  await session.send("Storage.overrideQuotaForOrigin", { origin, quotaSize: 1 });
  await make(page, `${site.address}/`, SMALL);
  await hear(page, "storage is full");
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, "Download small")]);
  const { name } = JSON.parse(await server.call("folders/rescued", readFileSync(await download.path())));
  assert.equal(JSON.parse(await server.call(`adventures/${name}`)).version, (await askIn(page, "adventures/small")).version);

  await session.send("Storage.overrideQuotaForOrigin", { origin });
  await press(page.locator(".key"), "Lock");
  await page.getByText("storage is full").waitFor({ state: "detached" });
  await idle(page);
  await page.reload();
  await page.getByRole("button", { name: "Unlock" }).waitFor();
});

visit("of two tabs that save at once, neither overwrites the other", async ({ page, site }) => {
  await make(page, `${site.address}/`, SMALL);
  const tabs = [page, await page.context().newPage()];
  await make(tabs[1], `${site.address}/`, SMALL);
  /** Both work from the same files, since neither stores anything until both are ready to. @param {string} path @param {object[]} bodies */
  const atOnce = async (path, bodies) => {
    const begin = ([url, body]) => {
      const { set } = Object.getOwnPropertyDescriptor(Worker.prototype, "onmessage");
      const gate = new Promise((resolve) => (globalThis.release = resolve));
      return new Promise((ready) => {
        const hold = (hear) => (event) => (event.data.changes?.size ? (ready(), gate.then(() => hear(event))) : hear(event));
        Object.defineProperty(Worker.prototype, "onmessage", { set(hear) { set.call(this, hold(hear)); } });
        globalThis.answer = globalThis.delvewright.send(url, { body });
      });
    };
    await Promise.all(tabs.map((tab, i) => tab.evaluate(begin, [`/api/${path}`, bodies[i]])));
    return Promise.all(tabs.map((tab) => tab.evaluate(async () => (globalThis.release(), (await globalThis.answer).status))));
  };
  const { version } = await askIn(page, "adventures/small");
  const statuses = await atOnce("adventures/small", ["first", "second"].map((text) => ({ version, action: "note", target: "room:1.2", text })));
  assert.deepEqual(statuses.toSorted(), [200, 409]);
  for (const tab of tabs) assert.equal((await askIn(tab, "adventures/small")).parts["room-1.2"].note, statuses[0] === 200 ? "first" : "second");

  await atOnce("adventures/small/play", [{ action: "turn", to: 7 }, { action: "clock", to: 1 }]);
  const { turn, clock } = await askIn(page, "adventures/small/play");
  assert.deepEqual([turn, clock], [7, 1]);
  await atOnce("adventures", [3, 4].map((rooms) => ({ seed: "twin", system: "bx", party_level: 1, party_size: 4, scope: "dungeon", levels: 1, rooms })));
  assert.deepEqual((await askIn(page, "shelf")).folders.map(({ name }) => name).sort(), ["small", "twin", "twin-2"]);
});

visit("long work shows how far it has got, leaves the page free, and can be cancelled", async ({ page, site }) => {
  await page.goto(`${site.address}/#/new?seed=vast&preset=full&levels=30&rooms=300`);
  await hear(page, "Digging and stocking");
  await press(page, "Cancel: Making the adventure");
  await hear(page, "cancelled");
  assert.deepEqual((await askIn(page, "shelf")).folders, []);

  await page.getByRole("link", { name: "Battle maps" }).click();
  for (const [label, value] of [["Seed", "many"], ["How many", "1000"], ["Pixels a square", "10"]]) await page.getByLabel(label).fill(value);
  await press(page, "Make the maps");
  await hear(page, /Drawn \d+ of 1000/);
  await press(page.locator("#ready"), "Close");
  await page.getByRole("link", { name: "Adventures" }).click();
  await page.locator(".premises input").first().waitFor();
  assert.ok((await askIn(page, "batches/many/state")).is_running);
  await press(page, "Cancel: Making the maps");
  await hear(page, "cancelled");
  await page.reload();
  await page.getByRole("link", { name: "Battle maps" }).click();
  await inView(page.getByText(/^Not finished: it has [1-9]\d* of its 1,000 maps/));
  const { made } = await askIn(page, "batches/many/state");
  await press(page, "Finish it");
  await soon(async () => assert.ok((await askIn(page, "batches/many/state")).made > made));
  await press(page, "Cancel: Finishing many");
  await idle(page);
});
