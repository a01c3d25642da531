// The notebooks and other files that are open on this page.

/** @import {OpenDocument} from "./types.js" */

export class Documents {
  /** @type {Set<OpenDocument>} */
  open = new Set();

  constructor() {
    document.addEventListener("visibilitychange", () => this.saveAll());
  }

  /** JupyterLab calls this for each one that it opens. @param {unknown} _panel @param {OpenDocument} opened */
  createNew(_panel, opened) {
    if (this.open.has(opened)) return;
    this.open.add(opened);
    opened.disposed.connect(() => this.open.delete(opened));
    // Of two saves at once, the second would take the first for a change by somebody else, and ask what to do.
    const save = opened.save.bind(opened);
    let last = Promise.resolve();
    opened.save = () => {
      last = last.then(save, save);
      return last;
    };
  }

  /** JupyterLab itself tells the student of a save that fails. */
  async saveAll() {
    const changed = [...this.open].filter((each) => each.isReady && each.model.dirty);
    await Promise.allSettled(changed.map((each) => each.save()));
  }

  /** @param {string} kernelId */
  runBy(kernelId) {
    return [...this.open].find((each) => each.sessionContext.session?.kernel?.id === kernelId);
  }
}
