// The static page makes what the command line makes. DELVEWRIGHT names the program.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { askIn, make, visit } from "./alone.mjs";
import { callIn } from "./fronts.mjs";
import { server } from "./harness.mjs";

/** @param {string} line */
const command = (line) => execFileSync(process.env.DELVEWRIGHT, line.split(" "), { stdio: "pipe" });

/** As a DM would move it. @param {import("./harness.mjs").Page} page @param {string} name @returns {Promise<string>} Its folder. */
const broughtOut = async (page, name) => `output/${JSON.parse(await server.call(`folders/${name}-web`, await callIn(page, `folders/${name}`))).name}`;

const ORDERS = [
  ["seed=one", "--seed one --preset evening"],
  ["seed=two&preset=full", "--seed two --preset full"],
  ["seed=three&preset=short&system=5e&party_level=5&tone=wry&units=metres", "--seed three --preset short --system 5e --party-level 5 --tone wry --units metres"],
  ["seed=četiri&system=dtg&without=spiders&town_size=city&climate=arid", "--seed četiri --preset evening --system dtg --without spiders --town-size city --climate arid"],
];

visit("a link gives the command line's adventure.json, and so does a reroll", async ({ page, site }) => {
  for (const [query, options] of ORDERS) {
    const name = new URLSearchParams(query).get("seed");
    await make(page, `${site.address}/`, query);
    command(`new ${options} --only json --out twins/${name}`);
    if (name === "one") {
      await askIn(page, "adventures/one", { version: (await askIn(page, "adventures/one")).version, action: "reroll", target: "level:1", seed: "x" });
      command("reroll twins/one level:1 --seed x");
    }
    const folder = await broughtOut(page, name);
    assert.ok(readFileSync(`${folder}/adventure.json`).equals(readFileSync(`twins/${name}/adventure.json`)), query);
  }
  assert.match(readFileSync("output/one-web/module.md", "utf8"), /\(maps\/level-01\.png\)/);
  assert.doesNotMatch(String(command("undo output/one-web --quiet")) + String(command("check output/one-web")), /edited/);
});

const START = { pdf: "%PDF", zip: "PK", png: "\x89PNG", svg: "<svg", html: "<!doctype", uvtt: "{" };

visit("every book, map and export can be had, and those of words are the server's to the byte", async ({ page, site }) => {
  await make(page, `${site.address}/`, "seed=all&scope=dungeon&rooms=4");
  const name = (await broughtOut(page, "all")).slice("output/".length);
  for (const file of ["module.md", "plan.json", "dungeon.dot", "playtest.txt", "check.txt"]) {
    assert.equal(String(await callIn(page, `adventures/all/files/${file}`)), String(await server.call(`adventures/${name}/files/${file}`)), file);
  }
  const books = ["module", "module-full", "players", "handouts", "booklet", "one-page", "tokens", "level:1", "inch:level:1"].map((it) => `${it}.pdf`);
  const zips = ["obsidian", "homebrewery", "foundry", "uvtt", "everything"].map((it) => `${it}.zip`);
  for (const file of [...books, ...zips, "level-01.png", "level-01-player.svg", "level-01.uvtt", "module.html"]) {
    const bytes = await callIn(page, `adventures/all/files/${encodeURIComponent(file)}`);
    assert.ok(bytes.length > 1000 && bytes.toString("latin1", 0, 100).includes(START[file.split(".")[1]]), file);
  }
});
