// Without a service worker, as over plain http, Python's files exist only in its memory. This is the worker's half of
// keeping them in step with the student's files; page-files.js is the other.

/** @import {FileChanges} from "./types.js" */

const ROOT = "/drive";

export class WorkerFiles {
  /** @type {Set<string>} What the page knows of. */
  #known = new Set();
  #reported = Date.now();

  /** @param {any} FS Emscripten's file system. @param {string} folder @param {(changes: FileChanges) => void} send */
  constructor(FS, folder, send) {
    this.FS = FS;
    this.send = send;
    FS.mkdirTree(`${ROOT}/${folder}`);
    FS.chdir(`${ROOT}/${folder}`);
  }

  /** Make the changes that the page has seen. @param {FileChanges} changes */
  take(changes) {
    for (const [path, content] of changes) {
      const file = `${ROOT}/${path}`;
      try {
        if (content === "folder") this.FS.mkdirTree(file);
        else if (content) this.#write(file, content);
        else if (this.FS.isDir(this.FS.stat(file).mode)) this.FS.rmdir(file);
        else this.FS.unlink(file);
        if (content) this.#known.add(path);
        else this.#known.delete(path);
      } catch (error) {
        console.warn(`Python's copy of ${path} stays as it is.`, error);
      }
    }
  }

  /** Tell the page what Python has written or deleted since the last time. */
  report() {
    const since = this.#reported;
    this.#reported = Date.now();
    /** @type {FileChanges} */
    const changes = new Map();
    const present = new Set();
    for (const [path, stat] of this.#walk("")) {
      present.add(path);
      const isNew = !this.#known.has(path);
      if (this.FS.isDir(stat.mode)) {
        if (isNew) changes.set(path, "folder");
      } else if (isNew || Math.max(stat.mtime, stat.ctime) >= since) {
        changes.set(path, this.FS.readFile(`${ROOT}/${path}`));
      }
    }
    for (const path of this.#known) if (!present.has(path)) changes.set(path, null);
    this.#known = present;
    if (changes.size) this.send(changes);
  }

  /** Dated before the last report, so it is not sent back. @param {string} file @param {Uint8Array} content */
  #write(file, content) {
    this.FS.writeFile(file, content);
    const { node } = this.FS.lookupPath(file);
    node.mtime = node.ctime = this.#reported - 1;
  }

  /** @param {string} folder @returns {Generator<[string, {mode: number, mtime: number, ctime: number}]>} */
  *#walk(folder) {
    for (const name of this.FS.readdir(`${ROOT}/${folder}`)) {
      if ([".", "..", "__pycache__"].includes(name)) continue;
      const stat = this.FS.lstat(`${ROOT}/${folder}${name}`);
      if (this.FS.isLink(stat.mode)) continue;
      yield [folder + name, stat];
      if (this.FS.isDir(stat.mode)) yield* this.#walk(`${folder}${name}/`);
    }
  }
}
