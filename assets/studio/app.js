// Shows the page that the address names.

import { showAdventure } from "./adventure.js";
import { showBattle, showGallery } from "./gallery.js";
import { errorBox, make, showPage, unfoldTo } from "./dom.js";
import { beforeLeaving, follow, memory } from "./place.js";
import { showShared } from "./sharing.js";
import { showEncounters, showStart } from "./start.js";
import { showTables } from "./tables.js";
import { clearNews, recallNotices } from "./work.js";

let isTurning = false;
const noteScroll = () => void (isTurning || (memory().down = scrollY));
addEventListener("scroll", noteScroll);
beforeLeaving(noteScroll);
// The browser can say what is wrong with a field only if it is in view.
addEventListener("invalid", ({ target }) => target instanceof Element && unfoldTo(target), true);

follow(async (address) => {
  const { page, name, anchor } = address;
  isTurning = true;
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  recallNotices();
  clearNews();
  try {
    if (page === "adventure") await showAdventure(address);
    else if (page === "batch") await (anchor ? showBattle(name, anchor) : showGallery(name));
    else if (page === "new") await showShared(address.query);
    else if (page === "encounters") await showEncounters();
    else if (page === "tables") await showTables();
    else await showStart();
  } catch (error) {
    showPage("Delvewright", "", make("main", {}, make("h1", {}, "It Cannot Be Opened"), errorBox(error)));
  }
  scrollTo(0, memory().down ?? 0);
  isTurning = false;
});
