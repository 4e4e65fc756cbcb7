// Shows the page that the address names.

import { showAdventure } from "./adventure.js";
import { errorBox, make, showPage } from "./dom.js";
import { showGallery } from "./gallery.js";
import { showEncounters, showStart } from "./start.js";
import { showTables } from "./tables.js";

async function route() {
  try {
    const [page, name = "", anchor = ""] = location.hash.split("/").slice(1).map(decodeURIComponent);
    if (page === "adventure") await showAdventure(name, anchor);
    else if (page === "batch") await showGallery(name);
    else if (page === "encounters") await showEncounters();
    else if (page === "tables") await showTables();
    else await showStart();
  } catch (error) {
    showPage("Delvewright", "", make("main", {}, errorBox(error)));
  }
}

// One at a time, so that a slow page cannot replace the one that was asked for after it.
let last = route();
addEventListener("hashchange", () => (last = last.then(route)));
