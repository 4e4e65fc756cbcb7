// Prints the seconds that rot-js takes for each of 50 layouts: node digger.mjs FOLDER_WITH_NODE_MODULES

import { createRequire } from "node:module";

/** @type {{RNG: {setSeed(seed: number): void}, Map: {Digger: new (width: number, height: number) => {create(): void}}}} */
const rot = createRequire(`${process.argv[2]}/`)("rot-js");

/** @param {number} seed @returns {number} */
function layOut(seed) {
  const start = performance.now();
  rot.RNG.setSeed(seed);
  new rot.Map.Digger(75, 75).create();
  return (performance.now() - start) / 1000;
}

// The first ten warm the engine up.
console.log(JSON.stringify(Array.from({ length: 60 }, (_, seed) => layOut(seed + 1)).slice(10)));
