// What the browser tests share. With FROM_DISK set, the page's files are read from `assets/studio`, and need no build.
// With WEB_PAGE set to the folder that `.ci/web` builds, the scenes are played on that page and not on the server.

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { createRequire } from "node:module";
import { delimiter, join } from "node:path";
import { setTimeout as pause } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { pageFront, serverFront } from "./fronts.mjs";

/** @typedef {import("playwright-core").Page} Page */
/** @typedef {import("playwright-core").Locator} Locator */

const ROOT = new URL("../../../../", import.meta.url);
export const PATIENCE_MS = Number(process.env.PATIENCE_MS ?? 240_000);

export const tools = createRequire(new URL(".ci/", ROOT));
export const isStatic = Boolean(process.env.WEB_PAGE);
export const canPrint = isStatic || process.argv[3] === "pdf";
export const [PHONE, TABLET, DESK] = [{ width: 390, height: 844 }, { width: 820, height: 1180 }, { width: 1280, height: 800 }];
/** @param {string} program @returns {string | undefined} */
export const onPath = (program) => process.env.PATH.split(delimiter).map((folder) => join(folder, program)).find(existsSync);
export const executablePath = onPath("chromium");
export const browser = await tools("playwright-core").chromium.launch({ executablePath });
export const server = serverFront(browser, `http://${process.argv[2]}`);
export const front = isStatic ? await pageFront(browser, process.env.WEB_PAGE, server) : server;
export const studio = front.address;
/** @type {{name: string, run: () => Promise<void>}[]} */
export const scenes = [];

/** It fails too if a script fails, or asks anything of another site.
 * @param {string} name @param {(page: Page) => Promise<void>} play @param {{width: number, height: number}} [viewport]
 * @param {{hasTouch?: boolean}} [more] */
export function scene(name, play, viewport = DESK, { hasTouch = false } = {}) {
  const run = async () => {
    const [[page, end], faults] = [await front.open(viewport, hasTouch), []];
    const context = page.context();
    const listeners = Object.entries({
      weberror: (error) => faults.push(error.error().stack),
      dialog: (dialog) => (dialog.type() === "beforeunload" ? dialog.accept() : faults.push(`a script ran: ${dialog.message()}`) && dialog.dismiss()),
      request: (request) => new URL(request.url()).origin === new URL(studio).origin || request.url().startsWith("data:") || faults.push(request.url()),
    });
    context.setDefaultTimeout(PATIENCE_MS);
    for (const [event, listener] of listeners) context.on(event, listener);
    if (process.env.FROM_DISK) await context.route(({ pathname }) => existsSync(onDisk(pathname)), (route) => route.fulfill({ path: onDisk(new URL(route.request().url()).pathname) }));
    try {
      await play(page);
    } finally {
      await end();
      for (const [event, listener] of listeners) context.off(event, listener);
      assert.deepEqual(faults, []);
    }
  };
  scenes.push({ name, run });
}

/** @param {string} path @returns {string} */
const onDisk = (path) => fileURLToPath(new URL(`assets/studio/${{ "/": "index.html", "/screen": "screen.html" }[path] ?? path.replace("/assets/", "")}`, ROOT));

/** @param {string} path @param {unknown} [body] @returns {Promise<any>} */
export const api = async (path, body) => JSON.parse(await front.call(path, body));

/** As another tab would. @param {object} change */
export const changeElsewhere = async (change) => api("adventures/owlbear", { version: (await api("adventures/owlbear")).version, ...change });

/** @param {Page} page @param {string} anchor */
export async function open(page, anchor) {
  await page.goto(`${studio}/#/adventure/owlbear/${anchor}`);
  await page.locator(".key h2").first().waitFor();
  await page.evaluate(() => document.fonts.ready);
}

/** @param {Page | Locator} within @param {string | RegExp} name */
export const press = (within, name) => within.getByRole("button", { name, exact: true }).click();
/** @param {Page} page @param {string | RegExp} words */
export const hear = (page, words) => page.locator("#notices").getByText(words).first().waitFor();
/** @param {Page} page */
export const idle = (page) => page.locator("#working:empty").waitFor({ state: "attached" });
/** @param {Page} page @param {string} id @returns {Locator} */
export const byId = (page, id) => page.locator(`[id="${id}"]`);

/** Waits for an assertion to hold. @param {() => Promise<void>} check */
export async function soon(check) {
  for (const end = Date.now() + PATIENCE_MS; ; await pause(50)) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > end) throw error;
    }
  }
}

/** Its first line can be seen where it is, with nothing over it. @param {Locator} locator */
export function inView(locator) {
  const isSeen = (element) => {
    const { left, top, width, height } = element.getClientRects()[0];
    return element.contains(document.elementFromPoint(left + Math.min(width / 2, 30), top + Math.min(height / 2, 10)));
  };
  return soon(async () => assert.ok(await locator.evaluate(isSeen), `${locator} is out of view`));
}

/** @param {Page} page @param {string} id */
export function atTop(page, id) {
  const below = (heading) => heading.getBoundingClientRect().top - heading.closest(".key").getBoundingClientRect().top;
  return soon(async () => {
    const gap = await byId(page, id).evaluate(below);
    assert.ok(gap >= 0 && gap < 30, `${id} is ${gap} px below the top`);
  });
}

export const { holdBack } = front;
