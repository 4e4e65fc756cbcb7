// The static page's main path in Firefox. A later Playwright sends a command that Firefox ESR does not know.

import { ONE_FILE, mainPath } from "./alone.mjs";
import { PATIENCE_MS, onPath, scenes, tools } from "./harness.mjs";
import { serve } from "./site.mjs";

if (onPath("firefox-esr")) {
  const run = async () => {
    const firefox = await tools("playwright-for-firefox").firefox.launch({ channel: "moz-firefox", executablePath: onPath("firefox-esr"), timeout: PATIENCE_MS });
    try {
      for (const address of [`${(await serve(process.env.WEB_PAGE)).address}/`, ONE_FILE]) {
        const context = await firefox.newContext();
        context.setDefaultTimeout(PATIENCE_MS);
        await mainPath(await context.newPage(), address);
        await context.close();
      }
    } finally {
      await firefox.close();
    }
  };
  scenes.push({ name: "the main path works in Firefox, from a host and from a disk", run });
}
