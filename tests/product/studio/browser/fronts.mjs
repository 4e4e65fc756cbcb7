// The two fronts that the same scenes are played on: the server, and the static page in the folder that WEB_PAGE names.

import assert from "node:assert/strict";
import { serve } from "./site.mjs";

/** @typedef {import("playwright-core").Page} Page */
/**
 * @typedef {object} Front
 * @property {string} address
 * @property {(path: string, body?: unknown) => Promise<Buffer>} call Asks a route as another tab would. A buffer goes as a zip.
 * @property {(viewport: object, hasTouch: boolean) => Promise<[Page, () => Promise<void>]>} open A new tab, and what ends its scene.
 * @property {(page: Page, path: string) => Promise<() => unknown>} holdBack Holds back a route's POSTs, until its result is called.
 * @property {(token: string) => string} screen
 * @property {(screen: Page) => Promise<string[]>} askedBy The routes that a players' window has asked.
 * @property {(name: string) => Promise<void>} take Brings in a folder of the server's, in place of its own.
 */

/** @param {import("playwright-core").Browser} browser @param {string} address @returns {Front} */
export function serverFront(browser, address) {
  return {
    address,
    async call(path, body) {
      const isZip = Buffer.isBuffer(body);
      const post = { method: "POST", headers: { "content-type": isZip ? "application/zip" : "application/json" }, body: isZip ? body : JSON.stringify(body) };
      const response = await fetch(`${address}/api/${path}`, body ? post : {});
      assert.ok(response.ok, `${path}: ${response.status}`);
      return Buffer.from(await response.arrayBuffer());
    },
    async open(viewport, hasTouch) {
      const context = await browser.newContext({ viewport, hasTouch });
      return [await context.newPage(), () => context.close()];
    },
    async holdBack(page, path) {
      let release;
      const gate = new Promise((resolve) => (release = resolve));
      await page.route(`${address}/api/${path}`, async (route) => {
        if (route.request().method() === "POST") await gate;
        await route.fallback();
      });
      return release;
    },
    screen: (token) => `${address}/screen#${token}`,
    askedBy: (screen) => screen.evaluate(() => performance.getEntriesByType("resource").map(({ name }) => name).filter((url) => url.includes("/api/"))),
    take: async () => {},
  };
}

/** @param {Page} page @param {string} path @param {unknown} [body] @returns {Promise<Buffer>} */
export async function callIn(page, path, body) {
  const send = async ([url, body, zip]) => {
    const sent = zip ? new Blob([Uint8Array.from(atob(zip), (letter) => letter.charCodeAt(0))], { type: "application/zip" }) : body;
    const [response, reader] = [await globalThis.delvewright.send(url, { body: sent }), new FileReader()];
    reader.readAsDataURL(await response.blob());
    await new Promise((resolve) => (reader.onload = resolve));
    return [response.ok, reader.result.slice(reader.result.indexOf("base64,") + "base64,".length)];
  };
  const [isOk, data] = await page.evaluate(send, Buffer.isBuffer(body) ? [`/api/${path}`, null, body.toString("base64")] : [`/api/${path}`, body]);
  const answer = Buffer.from(data, "base64");
  assert.ok(isOk, isOk ? "" : `${path}: ${answer}`);
  return answer;
}

/** Runs in each page, before its own script. */
function noteRequests() {
  const note = (front) => {
    const { send } = front;
    front.send = (url, asking) => (globalThis.asked.push(url), send(url, asking));
    Object.defineProperty(globalThis, "delvewright", { value: front });
  };
  globalThis.asked = [];
  Object.defineProperty(globalThis, "delvewright", { set: note, configurable: true });
}

/** Its scenes share one store, as the server's share one folder.
 * @param {import("playwright-core").Browser} browser @param {string} folder @param {Front} server @returns {Promise<Front>} */
export async function pageFront(browser, folder, server) {
  const [{ address }, context] = [await serve(folder), await browser.newContext({ serviceWorkers: "block" })];
  await context.addInitScript(noteRequests);
  const other = await context.newPage();
  await other.goto(`${address}/#/tables`);
  const call = (path, body) => callIn(other, path, body);
  return {
    address,
    call,
    async open(viewport, hasTouch) {
      const page = await context.newPage();
      await page.setViewportSize(viewport);
      if (hasTouch) await (await context.newCDPSession(page)).send("Emulation.setTouchEmulationEnabled", { enabled: true });
      return [page, async () => void (await Promise.all(context.pages().filter((it) => it !== other).map((it) => it.close())))];
    },
    async holdBack(page, path) {
      await page.evaluate((held) => {
        const [{ send }, gate] = [globalThis.delvewright, new Promise((resolve) => (globalThis.release = resolve))];
        globalThis.delvewright.send = async (url, asking) => (url === held && asking?.body && (await gate), send(url, asking));
      }, `/api/${path}`);
      return () => page.evaluate(() => globalThis.release());
    },
    screen: (token) => `${address}/?screen#${token}`,
    askedBy: (screen) => screen.evaluate(() => globalThis.asked),
    async take(name) {
      const isThere = JSON.parse(await call("shelf")).folders.some((it) => it.name === name);
      if (isThere) await call("shelf", { action: "delete", name: JSON.parse(await call("shelf", { action: "remove", name })).name });
      await call(`folders/${name}`, await server.call(`folders/${name}`));
    },
  };
}
