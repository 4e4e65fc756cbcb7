// Times a reroll for the benchmarks of both fronts.

/** Runs in the page. @returns {Promise<number[]>} Milliseconds until the new map is in it, and until all is saved. */
export async function reroll() {
  /** @param {() => boolean} isSo @returns {Promise<number>} */
  const until = (isSo) => new Promise((done) => (function look() { return isSo() ? done(performance.now()) : requestAnimationFrame(look); })());
  const [old, start] = [document.querySelector(".sheet img"), performance.now()];
  document.querySelector("#chapter-reroll button")?.dispatchEvent(new MouseEvent("click"));
  const shown = await until(() => document.querySelector(".sheet img") !== old);
  return [shown - start, (await until(() => !document.querySelector(".working"))) - start];
}
