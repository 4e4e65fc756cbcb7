// The files as a worker sees them: a copy of the store's, and what a request has changed in it. See `src/folder/storage`.

/** A folder has no `content`. `changed` is in seconds since 1970. @typedef {{content?: Blob | Uint8Array<ArrayBuffer>, changed: number}} Entry */
/** By path from the shelf. What is gone is null. @typedef {Map<string, Entry | null>} Changes */

const SHELF = "shelf";
/** In the order of `FAILURES` in `src/host.rs`. */
const [NOT_FOUND, ALREADY_EXISTS, IS_A_FOLDER, NOT_A_FOLDER, NOT_EMPTY] = [1, 2, 3, 4, 5];

export class Failure extends Error {
  /** @param {number} code */
  constructor(code) {
    super();
    this.code = code;
  }
}

/** The folder on the shelf that a path is in. Each is stored, and guarded against other tabs, as a whole. @param {string} path */
export const topOf = (path) => path.split("/")[0];
/** @param {string} path */
const parentOf = (path) => path.slice(0, Math.max(0, path.lastIndexOf("/")));
const now = () => Math.floor(Date.now() / 1000);

/** @param {string} named As the library has it. @returns {string} From the shelf, which is itself "". */
export function fromShelf(named) {
  const [root, ...rest] = named.split("/").filter(Boolean);
  if (root !== SHELF || rest.includes("..")) throw new Failure(NOT_FOUND);
  return rest.join("/");
}

export class Files {
  /** @type {Map<string, Map<string, Entry>>} */
  tops = new Map();
  /** @type {Changes} */
  changes = new Map();

  /** @param {string} path @returns {Entry | undefined} */
  find(path) {
    return path ? this.tops.get(topOf(path))?.get(path) : { changed: 0 };
  }

  /** @param {string} path @returns {Entry} */
  get(path) {
    const entry = this.find(path);
    if (entry) return entry;
    throw new Failure(NOT_FOUND);
  }

  /** @param {string} path @returns {Blob | Uint8Array<ArrayBuffer>} */
  content(path) {
    const { content } = this.get(path);
    if (content) return content;
    throw new Failure(IS_A_FOLDER);
  }

  /** @param {string} path */
  mustBeFolder(path) {
    if (this.get(path).content) throw new Failure(NOT_A_FOLDER);
  }

  /** @param {string} path @param {Entry | null} entry */
  set(path, entry) {
    const top = this.tops.get(topOf(path)) ?? new Map();
    this.tops.set(topOf(path), top);
    if (entry) top.set(path, entry);
    else top.delete(path);
    this.changes.set(path, entry);
    // As on a disk, a folder's time is that of the last change to what it lists.
    if (parentOf(path) === topOf(path) && top.has(topOf(path))) this.set(topOf(path), { changed: now() });
  }

  /** @param {string} folder @returns {string[]} All within it, however deep. */
  under(folder) {
    return [...(this.tops.get(topOf(folder))?.keys() ?? [])].filter((path) => path.startsWith(`${folder}/`));
  }

  /** @param {string} path */
  about(path) {
    const { content, changed } = this.get(path);
    return { kind: content ? "file" : "folder", length: content instanceof Blob ? content.size : (content?.length ?? 0), changed };
  }

  /** @param {string} folder @returns {string[]} */
  entries(folder) {
    this.mustBeFolder(folder);
    if (!folder) return [...this.tops.keys()].filter((name) => this.find(name));
    return this.under(folder).map((path) => path.slice(folder.length + 1)).filter((name) => !name.includes("/"));
  }

  /** @param {string} path @param {Uint8Array<ArrayBuffer>} content */
  write(path, content) {
    this.mustBeFolder(parentOf(path));
    if (this.find(path)) this.content(path);
    this.set(path, { content, changed: now() });
  }

  /** @param {string} from @param {string} to */
  rename(from, to) {
    const moved = [from, ...this.under(from)].map((path) => /** @type {const} */ ([path, this.get(path)]));
    this.mustBeFolder(parentOf(to));
    if (this.find(to) && this.get(from).content) this.content(to);
    else if (this.find(to)) this.removeFolder(to);
    for (const [path] of moved) this.set(path, null);
    for (const [path, entry] of moved.reverse()) this.set(to + path.slice(from.length), entry);
  }

  /** @param {string} path */
  makeFolder(path) {
    if (this.find(path)) throw new Failure(ALREADY_EXISTS);
    this.mustBeFolder(parentOf(path));
    this.set(path, { changed: now() });
  }

  /** @param {string} path */
  makeFolders(path) {
    if (this.find(path)) return this.mustBeFolder(path);
    this.makeFolders(parentOf(path));
    this.makeFolder(path);
  }

  /** @param {string} path */
  removeFile(path) {
    this.content(path);
    this.set(path, null);
  }

  /** @param {string} path */
  removeFolder(path) {
    if (this.entries(path).length || !path) throw new Failure(NOT_EMPTY);
    this.set(path, null);
  }

  /** @param {string} path */
  removeAll(path) {
    for (const within of this.under(path)) this.set(within, null);
    this.removeFolder(path);
  }

  /** Hands over the changes so far. Their bytes become blobs, which the browser may keep out of memory. @returns {Changes} */
  takeChanges() {
    const { changes } = this;
    for (const entry of changes.values()) if (entry?.content instanceof Uint8Array) entry.content = new Blob([entry.content]);
    this.changes = new Map();
    return changes;
  }
}
