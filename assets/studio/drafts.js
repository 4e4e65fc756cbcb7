// The one owner of what has been typed or chosen and not yet saved. A control can be drawn again at any time, since it
// reads its value from here.

import { make } from "./dom.js";
import { kept } from "./kept.js";

/** `base` is what was stored when she began. Only prose has `about`, which says what it was written for.
 * @typedef {{value: string | boolean, base: string | boolean, about?: string}} Draft */
/** @typedef {HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement} Control */

/** By scope and field, with a line break between. @type {Map<string, Draft>} */
const all = kept("drafts");

addEventListener("beforeunload", (event) => {
  if ([...all.values()].some(({ about, value }) => about && value)) event.preventDefault();
});

/** @param {Control} control @returns {control is HTMLInputElement} */
const isTick = (control) => control.type === "checkbox" || control.type === "radio";

/** The drafts of one thing. Its scope must never come to mean another, as a room's number does after a reroll. */
export class Drafts {
  /** @param {string} scope */
  constructor(scope) {
    this.scope = scope;
  }

  /** @param {string} field @returns {Draft | undefined} */
  get(field) {
    return all.get(`${this.scope}\n${field}`);
  }

  /** @param {string} field @param {Draft} draft */
  set(field, draft) {
    all.set(`${this.scope}\n${field}`, draft);
  }

  /** @param {string[]} fields */
  drop(...fields) {
    for (const field of fields) all.delete(`${this.scope}\n${field}`);
  }

  /** Call it as a save begins, and its result once that has succeeded. What she has typed since stays a draft.
   * @param {string[]} fields @returns {() => void} */
  sending(...fields) {
    const sent = fields.map((field) => this.get(field)?.value);
    return () =>
      fields.forEach((field, i) => {
        const [draft, base] = [this.get(field), sent[i]];
        if (draft?.value === base) this.drop(field);
        else if (draft?.about && base !== undefined) this.set(field, { ...draft, base });
      });
  }

  /** Ties a control, which holds the stored value, to a field.
   * @template {Control} Kind @param {string} field @param {Kind} control
   * @param {string} [about] For prose, which is offered back to her if its scope is rerolled away. @returns {Kind} */
  hold(field, control, about) {
    const read = () => (isTick(control) ? control.checked : control.value);
    const [stored, draft] = [read(), this.get(field)];
    const isOffered = !(control instanceof HTMLSelectElement) || [...control.options].some(({ value }) => value === draft?.value);
    if (draft?.value === stored) this.drop(field);
    else if (draft && isOffered) Object.assign(control, typeof draft.value === "boolean" ? { checked: draft.value } : { value: draft.value });
    control.dataset.keep = `${this.scope} ${field}`;
    control.addEventListener("input", () => {
      if (read() === stored) this.drop(field);
      else this.set(field, { value: read(), base: this.get(field)?.base ?? stored, about });
    });
    return control;
  }

  /** Ties every named control of a form. @param {HTMLFormElement} form */
  holdAll(form) {
    for (const control of /** @type {NodeListOf<Control>} */ (form.querySelectorAll("input[name], select[name]"))) {
      if (control.type === "radio") this.holdRadio(/** @type {HTMLInputElement} */ (control));
      else if (control.type !== "file") this.hold(isTick(control) ? `${control.name} ${control.value}` : control.name, control);
    }
  }

  /** @param {HTMLInputElement} radio */
  holdRadio(radio) {
    if (this.get(radio.name)?.value === radio.value) radio.checked = true;
    radio.addEventListener("input", () => this.set(radio.name, { value: radio.value, base: "" }));
  }

  /** A fold that stays as she left it. @param {string} title @param {(Node | string)[]} content */
  fold(title, ...content) {
    return this.holdFold(make("details", {}, make("summary", {}, title), ...content));
  }

  /** @param {HTMLDetailsElement} details */
  holdFold(details) {
    const [summary] = /** @type {HTMLCollectionOf<HTMLElement>} */ (details.children);
    const field = `fold ${summary.textContent}`;
    details.open ||= Boolean(this.get(field));
    summary.dataset.keep = `${this.scope} ${field}`;
    const note = (/** @type {boolean} */ isOpen) => (isOpen ? this.set(field, { value: true, base: false }) : this.drop(field));
    // A toggle is told of late, and the page may be drawn again before that.
    summary.addEventListener("click", () => note(!details.open));
    details.ontoggle = () => details.isConnected && note(details.open);
    return details;
  }
}

/** The prose whose scopes start with `prefix` and are gone.
 * @param {string} prefix @param {(scope: string) => boolean} isThere @returns {{about: string, text: string, drop: () => void}[]} */
export function strays(prefix, isThere) {
  return [...all].flatMap(([key, { about, value }]) =>
    about && value && key.startsWith(prefix) && !isThere(key.split("\n")[0]) ? [{ about, text: String(value), drop: () => void all.delete(key) }] : [],
  );
}

/** Draws part of the page again, and leaves the keyboard in the same control, at the same letter.
 * @param {HTMLElement} within @param {() => void} draw */
export function keepingFocus(within, draw) {
  const old = document.activeElement;
  const name = old instanceof HTMLElement && within.contains(old) ? old.dataset.keep || old.id : "";
  const [hadFocus, { selectionStart, selectionEnd, scrollTop }] = [within.contains(old), /** @type {HTMLTextAreaElement} */ (old)];
  draw();
  if (!hadFocus || old?.isConnected) return;
  const twin = name ? within.querySelector(`[data-keep="${CSS.escape(name)}"], [id="${CSS.escape(name)}"]`) : null;
  if (twin instanceof HTMLElement) twin.focus({ preventScroll: true });
  if (document.activeElement !== twin) return within.focus({ preventScroll: true });
  if (typeof selectionStart === "number") Object.assign(twin ?? {}, { selectionStart, selectionEnd, scrollTop });
}
