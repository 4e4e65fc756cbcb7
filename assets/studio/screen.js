// The players' window. It shows all that it is sent, so it has nothing to hide.

import { address, ask, request } from "./api.js";
import { loaded } from "./chart.js";
import { find, make } from "./dom.js";

/** For changes that ring no bell: those of the command line, or of another browser. */
const PAUSE_MS = 1500;

const main = find(document, "main", HTMLElement);
let [shown, isAsking, isRung] = ["", false, false];

/** @param {Node} content */
function show(content) {
  URL.revokeObjectURL(main.querySelector("img")?.src ?? "");
  main.replaceChildren(content);
}

async function look() {
  const token = location.hash.slice(1);
  /** @type {{picture: string | null, words: string | null}} */
  const state = await ask(address("screens", token));
  if (JSON.stringify(state) === shown) return;
  const image = state.picture ? [await loaded(await (await request(address("screens", token, "picture"))).blob(), "The map")] : [];
  show(state.words ? make("div", { className: "card" }, ...image, make("p", {}, state.words)) : (image[0] ?? make("p", {}, "All is dark.")));
  shown = JSON.stringify(state);
}

async function keepUp() {
  isRung = true;
  if (isAsking) return;
  for (isAsking = true; isRung; ) {
    isRung = false;
    // The last picture stays while the studio is stopped.
    await look().catch(() => shown || show(make("p", {}, "Waiting for the DM.")));
  }
  isAsking = false;
}

find(document, "button", HTMLElement).onclick = () => (document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen());
new BroadcastChannel("play").onmessage = keepUp;
setInterval(keepUp, PAUSE_MS);
keepUp();
