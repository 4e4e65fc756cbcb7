// Uses the studio as a DM would, in headless Chromium. The subjects share one browser, one server and its adventures.
// node run.mjs HOST pdf|no-pdf [SUBJECT…], in the folder above an `output` with the adventure `owlbear` and the batch `b`.

import { browser, front, isStatic, scenes, server } from "./harness.mjs";

const SUBJECTS = ["places", "search", "drafts", "pending", "game", "offers", "making", "own-maps", "editing", "access", "moving"];
const STATIC_SUBJECTS = ["sameness", "keeping", "anywhere", "firefox"];

const asked = process.argv.slice(4);
for (const name of ["owlbear", "b"]) await front.take(name);
for (const subject of asked.length ? asked : [...SUBJECTS, ...(isStatic ? STATIC_SUBJECTS : [])]) await import(`./${subject}.mjs`);
for (const { name, run } of scenes) {
  await run().then(
    () => console.log(`ok: ${name}`),
    (error) => {
      console.log(`FAILED: ${name}\n${error.stack}`);
      process.exitCode = 1;
    },
  );
}
// What was done in the static page is checked on the command line too.
for (const name of isStatic && !asked.length ? ["owlbear", "browser"] : []) {
  if (name === "owlbear") await server.call("shelf", { action: "remove", name });
  await server.call(`folders/${name}`, await front.call(`folders/${name}`));
}
await browser.close();
