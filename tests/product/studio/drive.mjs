// Uses the studio as a DM would, in headless Chromium: node drive.mjs HOST pdf|no-pdf

import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { delimiter, join } from "node:path";

const { chromium } = createRequire(new URL("../../../.ci/", import.meta.url))("playwright-core");
const [host, pdf] = process.argv.slice(2);
const executablePath = process.env.PATH.split(delimiter).map((folder) => join(folder, "chromium")).find(existsSync);
const browser = await chromium.launch({ executablePath });
const context = await browser.newContext({ viewport: { width: 820, height: 1180 } });
context.setDefaultTimeout(240_000);
const faults = [];
context.on("weberror", (error) => faults.push(error.error().message));
context.on("dialog", (dialog) => faults.push(`a script ran: ${dialog.message()}`) && dialog.dismiss());
context.on("request", (request) => new URL(request.url()).origin === `http://${host}` || request.url().startsWith("data:") || faults.push(request.url()));

const page = await context.newPage();
const press = (name, within = page) => within.getByRole("button", { name, exact: true }).click();
const hear = (words) => page.locator(".news").getByText(words).waitFor();
const seeMap = (title) => page.locator(`.sheet img[alt*="${title}"]`).waitFor();
const picture = () => page.locator(".sheet img").screenshot();

await page.goto(`http://${host}/`);
await page.getByLabel("Seed").fill("browser");
await page.getByText("More choices").click();
await page.getByLabel("Levels", { exact: true }).fill("2");
await page.getByLabel("Rooms on each").fill("6");
await press("Make the adventure");
await page.getByRole("progressbar").waitFor();
await page.locator("#spot-room-1\\.1").waitFor();

// A stair leads to the next map, where the level is rerolled.
await page.getByRole("link", { name: /^Down to 2/ }).first().click();
await page.locator("#spot-room-2\\.1").waitFor();
const keyOf = () => page.locator(".key article h3").allTextContents();
const [oldKey, oldMap] = [await keyOf(), await picture()];
await press("Reroll this level");
await hear("Level 2 was");
await press("Close", page.locator(".news"));
assert.notDeepEqual(await keyOf(), oldKey);
assert.ok(!oldMap.equals(await picture()));

// The keyboard finds a room, and moves the map.
await page.keyboard.press("/");
await page.keyboard.type("1.2");
await page.keyboard.press("Enter");
await page.locator("#spot-room-1\\.2.chosen").waitFor();
const width = async () => (await page.locator(".sheet").boundingBox()).width;
const fitted = await width();
await page.locator(".viewport").press("+");
assert.ok((await width()) > 1.3 * fitted);
await page.locator(".viewport").press("0");

// A note stays text, and a second tab that has not seen it cannot overwrite it.
const rival = await context.newPage();
await rival.goto(page.url());
await rival.getByLabel("Your note on this room").fill("Too late.");
await page.bringToFront();
await page.getByLabel("Your note on this room").fill("The **owl** lies. <img src=x onerror=alert(1)>");
await press("Save note", page.locator(".chosen"));
await hear("Your note is saved");
assert.match(await page.locator("article.chosen > ul").innerText(), /DM's note: The owl lies. <img src=x/);
await press("Save note", rival.locator(".chosen"));
await rival.locator(".chosen .error").getByText("another tab").waitFor();
assert.equal(await rival.getByLabel("Your note on this room").inputValue(), "Too late.");
await rival.close();

await press("Undo");
await hear("Undid the reroll of level 2");
await page.getByLabel("Chapter").selectOption("level-2");
await page.locator("#spot-room-2\\.1").waitFor();
assert.deepEqual(await keyOf(), oldKey);

// A click on a room shows its entry, and a refusal stands beside its cause.
await page.locator("#spot-room-2\\.3").click();
await press("Lock", page.locator("article.chosen"));
await hear("Locked room 2.3");
await press("Reroll this level");
await page.locator("#chapter-reroll + .error").getByText("room 2.3").waitFor();

await page.getByLabel("Players’ view").check();
await page.locator(".sheet:has(img):not(:has(a))").waitFor();
assert.ok(await page.locator(".key").isHidden());
await page.getByLabel("Players’ view").uncheck();

// The dungeon's hex leads to its first level.
const { story, region } = JSON.parse(readFileSync("output/browser/adventure.json"));
await page.getByLabel("Chapter").selectOption(await page.locator(".chapters option", { hasText: new RegExp(region.name, "i") }).first().getAttribute("value"));
await page.getByRole("link", { name: `Into ${story.dungeon}`, exact: true }).click();
await seeMap("Level 1");

await press("Take away");
const [name, start] = pdf === "pdf" ? ["The module", "%PDF"] : ["Markdown", "# "];
const [download] = await Promise.all([page.waitForEvent("download"), press(name)]);
assert.ok(readFileSync(await download.path(), "latin1").startsWith(start));

await page.goto(`http://${host}/#/tables`);
const table = (text) => page.locator("input[type=file]").setInputFiles({ name: "smell.csv", mimeType: "text/csv", buffer: Buffer.from(text) });
await table("d6,Smell\n1-2,tar\n4-6,ash\n");
await page.locator(".verdict .error").getByText("smell.csv").waitFor();
await table("d6,Smell\n1-6,<img src=x onerror=alert(2)>\n");
await page.locator(".verdict ol").getByText("<img src=x").first().waitFor();

await page.locator("input[type=file]").setInputFiles({ name: "whiffs.txt", mimeType: "text/plain", buffer: Buffer.from("tar\nash\n") });
await page.getByLabel("What is whiffs.txt for?").selectOption("smell");
await page.locator(".verdict").getByText("smell.txt: 2 rows for").waitFor();

await page.getByRole("link", { name: "Encounter maps" }).click();
assert.match(await page.locator("[name=packs]").inputValue(), /smell\.txt$/);
await page.getByLabel("How many").fill("2");
await press("Make the maps");
await page.locator(".gallery img").nth(1).waitFor();
assert.equal(await page.evaluate(() => document.documentElement.scrollWidth > innerWidth), false);

assert.deepEqual(faults, []);
await browser.close();
