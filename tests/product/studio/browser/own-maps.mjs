// Her own maps, on the first page.

import assert from "node:assert/strict";
import { byId, inView, press, scene, studio } from "./harness.mjs";

const THREE_ROOMS = ["F F F DL F F F DL F F F", "F F F - F F F - F F F", "F F F - F F F - F F F"].join("\n").replaceAll(" ", "\t").replaceAll("-", "");

scene("she drops a map on the first page, and it is stocked", async (page) => {
  await page.goto(`${studio}/`);
  await page.getByLabel("Seed").fill("dropped");
  await page.getByLabel("Your own maps").setInputFiles({ name: "torn.json", mimeType: "text/plain", buffer: Buffer.from('{"rects": [') });
  await inView(page.locator(".own-maps .error").getByText("JSON is damaged"));

  const dataTransfer = await page.evaluateHandle((text) => {
    const dropped = new DataTransfer();
    for (const name of ["spare.tsv", "cellar.tsv"]) dropped.items.add(new File([text], name));
    return dropped;
  }, THREE_ROOMS);
  await page.getByRole("heading", { name: "Your Adventures" }).dispatchEvent("drop", { dataTransfer });
  await page.getByText("Level 2 is cellar.tsv").waitFor();
  await press(page, "Leave out spare.tsv");
  await page.reload();
  await page.getByText("Level 1 is cellar.tsv: 3 rooms, 2 doors").waitFor();

  await page.getByText("More choices").click();
  await page.getByLabel("World").selectOption("dungeon");
  await press(page, "Make the adventure");
  await byId(page, "spot-room-1.3").waitFor();
  assert.equal(await page.locator('[id^="spot-room-"]').count(), 3);
});
