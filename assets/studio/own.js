// The DM's own tables, which the Tables page and both forms share. A file is read when she chooses it.

import { Refusal } from "./api.js";
import { button, make } from "./dom.js";
import { kept } from "./kept.js";

/** In base 64. @typedef {{name: string, data: string}} Upload */

const LARGEST = 20_000_000;

/** Their contents, by name. @type {Map<string, string>} */
const contents = kept("own files");
/** Those that were chosen since the page was loaded. @type {Map<string, File>} */
const onDisk = new Map();

/** @param {File} file @returns {Promise<string>} */
export function inBase64(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).split(",")[1] ?? "");
    reader.onerror = () => reject(new Refusal(0, `${file.name} could not be read. If it is a folder, choose the files in it.`));
    reader.readAsDataURL(file);
  });
}

/** Each takes the place of any of its name. @param {File[]} files */
export async function addFiles(files) {
  const others = [...contents].filter(([name]) => !files.some((file) => file.name === name));
  const sizes = [...others.map(([, data]) => data.length * 0.75), ...files.map(({ size }) => size)];
  if (sizes.reduce((sum, size) => sum + size, 0) > LARGEST) throw new Refusal(413, "Those files come to more than 20 MB, which is the limit here.");
  for (const file of files) {
    contents.set(file.name, await inBase64(file));
    onDisk.set(file.name, file);
  }
}

/** A file's name says which table it joins. @param {string} name @param {string} table */
export function assign(name, table) {
  const [data, file] = [contents.get(name) ?? "", onDisk.get(name)];
  const ending = /\.\w+$/.exec(name)?.[0] ?? ".txt";
  if (contents.has(table + ending)) throw new Refusal(0, `You have a file for that already, ${table + ending}. Put the rows of ${name} in it.`);
  forget(name);
  contents.set(table + ending, data);
  if (file) onDisk.set(table + ending, file);
}

/** @param {string} name */
function forget(name) {
  contents.delete(name);
  onDisk.delete(name);
}

/** A browser will not read a file again once it has changed, so she is asked for it. @returns {Promise<Upload[]>} */
export async function uploads() {
  for (const file of onDisk.values()) {
    await file.arrayBuffer().catch(() => {
      throw new Refusal(0, `${file.name} has changed since you chose it. Choose it again, to use it as it is now.`);
    });
  }
  return [...contents].map(([name, data]) => ({ name, data }));
}

/** @returns {string[]} */
export function fileNames() {
  return [...contents.keys()];
}

/** @param {HTMLElement} list @param {() => unknown} changed */
export function listFiles(list, changed) {
  /** @param {string} name */
  const remove = (name) => {
    forget(name);
    list.parentElement?.querySelector("input")?.focus();
    changed();
  };
  const item = (/** @type {string} */ name) => make("li", {}, name, Object.assign(button("Leave out", () => remove(name)), { ariaLabel: `Leave out ${name}` }));
  list.replaceChildren(...fileNames().map(item));
}

/** @param {HTMLInputElement} input @param {(files: File[]) => unknown} take */
export function onFiles(input, take) {
  input.onchange = () => {
    const files = [...(input.files ?? [])];
    // Emptied, so that the same file can be chosen again once it is mended.
    input.value = "";
    take(files);
  };
}
