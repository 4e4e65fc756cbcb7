// Uses the studio as a DM would, in headless Chromium. The subjects share one browser, one server and its adventures.
// node run.mjs HOST pdf|no-pdf [SUBJECT…], in the folder above an `output` with the adventure `owlbear` and the batch `b`.

import { browser, scenes } from "./harness.mjs";

const SUBJECTS = ["places", "search", "drafts", "pending", "game", "offers", "making", "own-maps", "editing", "access"];

const asked = process.argv.slice(4);
for (const subject of asked.length ? asked : SUBJECTS) await import(`./${subject}.mjs`);
for (const { name, run } of scenes) {
  await run().then(
    () => console.log(`ok: ${name}`),
    (error) => {
      console.log(`FAILED: ${name}\n${error.stack}`);
      process.exitCode = 1;
    },
  );
}
await browser.close();
