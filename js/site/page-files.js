// The page's half of keeping Python's files in step with the student's. See worker-files.js.
import { notice } from "./dialog.js";

/** @import {Entry, FileChanges, Files} from "./types.js" */

/** Any tab that changes a file changes this item of localStorage. Looking through all files would slow each click. */
const LAST_CHANGE = "touche files changed";

/** Notebooks stay out: they are large, and change with each key. @param {string} path */
const isNotebook = (path) => path.endsWith(".ipynb");

/** @param {Files} files */
export function announceChanges(files) {
  files.fileChanged.connect((_, { oldValue, newValue }) => {
    if (!isNotebook((newValue ?? oldValue)?.path ?? "")) localStorage.setItem(LAST_CHANGE, String(Math.random()));
  });
}

export class PageFiles {
  /** @type {Map<string, string>} When each file was changed, as Python has it. */
  #dates = new Map();
  /** @type {string | null | undefined} */
  #lastChange;
  /** @type {FileChanges} */
  #unsaved = new Map();
  #saving = Promise.resolve();

  /** @param {Files} files @param {Worker} worker */
  constructor(files, worker) {
    this.files = files;
    worker.addEventListener("message", ({ data }) => {
      if (!data.files) return;
      for (const [path, content] of data.files) this.#unsaved.set(path, content);
      this.#saving = this.#saving.then(() => this.#saveAll());
    });
  }

  /** What has changed since Python last heard. */
  async news() {
    await this.#saving;
    /** @type {FileChanges} */
    const changes = new Map();
    if (this.#lastChange === localStorage.getItem(LAST_CHANGE)) return changes;
    this.#lastChange = localStorage.getItem(LAST_CHANGE);
    const dates = new Map();
    for await (const { path, type, last_modified } of this.#walk("")) {
      try {
        if (type === "directory") changes.set(path, "folder");
        else if (this.#dates.get(path) !== last_modified) changes.set(path, bytesOf(await this.#read(path)));
        dates.set(path, last_modified);
      } catch {
        this.#lastChange = undefined; // The host did not give it. The next request tries again.
      }
    }
    for (const path of [...this.#dates.keys()].reverse()) if (!dates.has(path)) changes.set(path, null);
    this.#dates = dates;
    return changes;
  }

  /** @param {string} path */
  #read(path) {
    return this.files.get(path, { content: true });
  }

  /** @param {string} folder @returns {AsyncGenerator<Entry>} */
  async *#walk(folder) {
    for (const entry of (await this.#read(folder).catch(() => null))?.content ?? []) {
      if (!isNotebook(entry.path)) yield entry;
      if (entry.type === "directory") yield* this.#walk(entry.path);
    }
  }

  async #saveAll() {
    for (const [path, content] of this.#unsaved) {
      this.#unsaved.delete(path);
      await this.#save(path, content).catch((error) => notice(`${path} could not be saved: ${error.message}`));
    }
  }

  /** @param {string} path @param {Uint8Array | "folder" | null} content */
  async #save(path, content) {
    if (content === null) {
      this.#dates.delete(path);
      // Python cannot see the notebooks in a folder, so it cannot have meant to delete them.
      const entry = await this.#read(path).catch(() => null);
      if (entry && (entry.type !== "directory" || entry.content.length === 0)) await this.files.delete(path);
      return;
    }
    const saved = await this.files.save(path, content === "folder" ? { type: "directory" } : entryOf(path, content));
    if (!isNotebook(path)) this.#dates.set(path, saved.last_modified);
  }
}

/** @param {Entry} entry */
function bytesOf({ format, content }) {
  if (format === "base64") return Uint8Array.from(atob(content), (letter) => letter.charCodeAt(0));
  return new TextEncoder().encode(format === "json" ? JSON.stringify(content) : content);
}

/** @param {string} path @param {Uint8Array} bytes @returns {Partial<Entry>} */
function entryOf(path, bytes) {
  if (isNotebook(path)) return { format: "json", content: JSON.parse(new TextDecoder().decode(bytes)) };
  return { format: "base64", content: toBase64(bytes) };
}

/** @param {Uint8Array} bytes */
export function toBase64(bytes) {
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
}
