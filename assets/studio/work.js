// The one owner of work that is pending. It runs in the order in which she asked, and goes on whatever page she moves to.

import { button, errorBox, find, make, showError, unique } from "./dom.js";

/** Says how far the work has got. `offerCancel` puts a button beside that.
 * @typedef {((doing: string, share?: number) => void) & {offerCancel: () => AbortSignal}} Report */

/** The last work in each lane. @type {Map<string, Promise<unknown>>} */
const lanes = new Map();
/** @type {Set<string>} */
const pending = new Set();

addEventListener("beforeunload", (event) => {
  if (pending.size) event.preventDefault();
});

/**
 * @typedef {object} Order
 * @property {string} doing Such as "Saving your note". It is shown until the work ends.
 * @property {string} [lane] The work waits for all that came before it in this lane, and holds up all that comes after.
 * @property {string} [after] The work waits for this lane, and holds up nothing.
 * @property {string} [once] While work of this name is pending, more is not taken on.
 * @property {(error: unknown) => Element | null | undefined} [cause] What a refusal stands under, if that is still in view.
 */

/** @param {Order} order @param {(report: Report) => Promise<unknown>} task @returns {Promise<boolean>} Whether it was done. */
export function work({ doing, lane, after = lane, once = unique(), cause }, task) {
  if (pending.has(once)) return Promise.resolve(false);
  pending.add(once);
  const [bar, words] = [make("progress", { ariaLabel: doing }), make("span", {}, `${doing}…`)];
  const line = make("p", { className: "working" }, bar, words);
  find(document, "#working", HTMLElement).append(line);
  for (const old of document.querySelectorAll(".error.passing")) old.remove();
  const stop = new AbortController();
  const cancel = Object.assign(button("Cancel", () => stop.abort()), { ariaLabel: `Cancel: ${doing}` });
  /** @type {Report} */
  const report = (doing, share) => {
    words.textContent = `${doing}…`;
    if (share !== undefined) bar.value = share;
  };
  report.offerCancel = () => {
    line.append(cancel);
    return stop.signal;
  };
  const done = (lanes.get(after ?? "") ?? Promise.resolve())
    .then(() => task(report))
    .then(() => true)
    .catch((error) => {
      const beside = cause?.(error);
      if (error === stop.signal.reason) tell(`${doing}: cancelled.`);
      else if (beside?.isConnected && !beside.closest("dialog:not([open])")) showError(beside, error);
      else find(document, "#faults", HTMLElement).append(closable(errorBox(error)));
      return false;
    })
    .finally(() => {
      pending.delete(once);
      line.remove();
    });
  if (lane) lanes.set(lane, done);
  return done;
}

/** Takes the place of the last news. @param {(Node | string)[]} lines */
export function tell(...lines) {
  find(document, "#news", HTMLElement).replaceChildren(closable(...lines.map((line) => make("p", {}, line))));
}

/** News that stays until she closes it or follows its link. @param {string} words @param {string} href @param {string} offer */
export function announce(words, href, offer) {
  const notice = closable(make("p", {}, `${words} `, make("a", { href, onclick: () => notice.remove() }, offer)));
  find(document, "#ready", HTMLElement).append(notice);
}

/** A warning, which stays until she closes it. @param {HTMLElement[]} lines @returns {HTMLElement} */
export function warn(...lines) {
  return find(document, "#ready", HTMLElement).appendChild(closable(...lines));
}

/** News is of the last thing that she did, so it goes when she moves on. */
export function clearNews() {
  find(document, "#news", HTMLElement).replaceChildren();
}

/** @param {HTMLElement[]} lines */
function closable(...lines) {
  const notice = make("div", { className: "notice" }, make("div", { tabIndex: 0 }, ...lines));
  notice.append(button("Close", () => notice.remove()));
  return notice;
}

/** All else on the page is out of reach behind a dialog, so the notices go in with it. @param {HTMLDialogElement} dialog */
export function openDialog(dialog) {
  const notices = find(document, "#notices", HTMLElement);
  dialog.append(notices);
  dialog.addEventListener("close", recallNotices, { once: true });
  dialog.showModal();
}

export function recallNotices() {
  document.body.append(find(document, "#notices", HTMLElement));
}
