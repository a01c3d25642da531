// The notebooks and other files that are open on this page.
import { html } from "lit-html";
import { ask } from "./dialog.js";
import { forgetLastKeys, noteLastKeys } from "./last-keys.js";

/** @import {Student} from "./students.js" */
/** @import {OpenDocument} from "./types.js" */

export class Documents {
  /** @type {Set<OpenDocument>} */
  #open = new Set();
  /** @type {Set<OpenDocument>} Those that another tab has opened since. Saving one would undo the work there. */
  #outdated = new Set();
  /** The student's tabs tell each other the path of what they open. */
  #otherTabs;
  #student;

  /** @param {Student} student */
  constructor(student) {
    this.#student = student;
    this.#otherTabs = new BroadcastChannel(student.storage);
    this.#otherTabs.onmessage = ({ data: path }) => {
      for (const opened of this.#open) if (opened.path === path) this.#stepAside(opened);
    };
    document.addEventListener("visibilitychange", () => this.saveAll());
    addEventListener("blur", () => this.saveAll());
    // A tablet may skip the first of these, and a busy computer the second.
    for (const closing of ["beforeunload", "pagehide"]) {
      addEventListener(closing, () => {
        for (const opened of this.#unsaved()) noteLastKeys(student, opened);
      });
    }
  }

  /** JupyterLab calls this for each one that it opens. @param {unknown} _panel @param {OpenDocument} opened */
  createNew(_panel, opened) {
    if (this.#open.has(opened)) return;
    this.#open.add(opened);
    this.#otherTabs.postMessage(opened.path);
    opened.disposed.connect(() => this.#open.delete(opened));
    const save = opened.save.bind(opened);
    const saveIfCurrent = async () => {
      if (this.#outdated.has(opened)) return;
      await save();
      if (!opened.model.dirty) forgetLastKeys(this.#student, opened.path);
    };
    // Of two saves at once, the second would take the first for a change by somebody else, and ask what to do.
    let last = Promise.resolve();
    opened.save = () => {
      last = last.then(saveIfCurrent, saveIfCurrent);
      return last;
    };
  }

  /** JupyterLab itself tells the student of a save that fails. */
  async saveAll() {
    await Promise.allSettled(this.#unsaved().map((each) => each.save()));
  }

  /** @param {string} kernelId */
  runBy(kernelId) {
    return [...this.#open].find((each) => each.sessionContext.session?.kernel?.id === kernelId);
  }

  #unsaved() {
    return [...this.#open].filter((each) => each.isReady && each.model.dirty && !this.#outdated.has(each));
  }

  /** @param {OpenDocument} opened */
  async #stepAside(opened) {
    if (this.#outdated.has(opened)) return;
    this.#outdated.add(opened);
    await ask(
      "You have opened this in another tab",
      (answer) => html`<p>You can work on “${opened.path}” in one tab at a time.</p>
        <div class="choices"><button class="main" @click=${answer}>Go on here, with the newest work</button></div>`,
    );
    this.#otherTabs.postMessage(opened.path);
    await opened.revert();
    this.#outdated.delete(opened);
  }
}
