// What the scenes of the static page alone share. Each has a host and a profile of its own, as on a first visit.

import assert from "node:assert/strict";
import { mkdtempSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { callIn } from "./fronts.mjs";
import { DESK, PATIENCE_MS, byId, executablePath, hear, press, scenes, tools } from "./harness.mjs";
import { serve } from "./site.mjs";

/** @typedef {import("./harness.mjs").Page} Page */
/** @typedef {{page: Page, site: Awaited<ReturnType<typeof serve>>, restart: () => Promise<Page>}} Visit */

export const SMALL = "seed=small&scope=dungeon&rooms=5";

/** `restart` opens the same profile again. @param {string} name @param {(visit: Visit) => Promise<void>} play */
export function visit(name, play) {
  const run = async () => {
    const [site, profile, faults] = [await serve(process.env.WEB_PAGE), mkdtempSync("profile-"), []];
    let context;
    const restart = async () => {
      await context?.close();
      context = await tools("playwright-core").chromium.launchPersistentContext(profile, { executablePath, viewport: DESK });
      context.setDefaultTimeout(PATIENCE_MS);
      context.on("weberror", (error) => faults.push(error.error().stack));
      return context.pages()[0];
    };
    try {
      await play({ page: await restart(), site, restart });
    } finally {
      await context?.close();
      site.close();
    }
    assert.deepEqual(faults, []);
  };
  scenes.push({ name, run });
}

/** Follows a link to its first map. @param {Page} page @param {string} address @param {string} query */
export async function make(page, address, query) {
  await page.goto(`${address}#/new?${query}`);
  await page.waitForURL(/#\/adventure\//);
  await byId(page, "spot-room-1.1").waitFor();
}

/** @param {Page} page @param {string} path @param {unknown} [body] @returns {Promise<any>} */
export const askIn = async (page, path, body) => JSON.parse(await callIn(page, path, body));

export const ONE_FILE = pathToFileURL(join(process.env.WEB_PAGE, "delvewright.html")).href;

/** Makes an evening, rerolls it, finds it again, shows the players a room and prints it.
 * @param {import("./harness.mjs").Page} page @param {string} address */
export async function mainPath(page, address) {
  await page.goto(address);
  await page.locator("[name=seed]").fill("evening");
  await press(page, "Make the adventure");
  await page.getByLabel("Chapter", { exact: true }).selectOption("level-1");
  await press(page, "Reroll this level");
  await hear(page, "Level 1 was");
  const titles = () => page.locator(".key article h3").allTextContents();
  const rerolled = await titles();
  await page.reload();
  await byId(page, "spot-room-1.1").click();
  assert.deepEqual(await titles(), rerolled);

  await page.getByLabel("Revealed").check();
  await press(page, "The game");
  const [screen] = await Promise.all([page.context().waitForEvent("page"), press(page, "Open the players’ screen")]);
  await screen.locator("main > img").waitFor();
  await screen.close();
  const pdf = await page.evaluate(async () => (await (await globalThis.delvewright.send("/api/adventures/evening/files/module.pdf")).text()).slice(0, 4));
  assert.equal(pdf, "%PDF");
}
