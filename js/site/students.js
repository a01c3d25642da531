// Who has worked on this site in this browser. Each has a database of their own.

/** @typedef {{name: string, storage: string}} Student */

/** "Zoë Smit" and "zoë smit" are one person. @param {string} name */
const folded = (name) => name.toLowerCase();

export class Students {
  /** @param {URL} site */
  constructor(site) {
    this.site = site;
    this.key = `touche students ${site.pathname}`;
    /** JupyterLite's own name for the database. Sites of version 0.1 kept everybody's work in it. */
    this.commonStorage = `JupyterLite Storage - ${site.pathname}`;
    this.otherTabs = new BroadcastChannel(this.key);
    const [visit] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
    // Whoever types the address, or follows the teacher's link, may have taken over the last student's tab.
    if (visit?.type === "navigate" && !document.referrer.startsWith(site.href)) this.leave();
  }

  /** @returns {Student[]} */
  get all() {
    return JSON.parse(localStorage.getItem(this.key) ?? "[]");
  }

  /** The student in this tab. */
  get current() {
    return this.named(sessionStorage.getItem(this.key) ?? "");
  }

  /** @param {string} name */
  named(name) {
    return this.all.find((student) => folded(student.name) === folded(name));
  }

  /** @param {string} name */
  add(name, storage = `${this.commonStorage} - ${folded(name)}`) {
    const student = { name, storage };
    localStorage.setItem(this.key, JSON.stringify([...this.all, student]));
    return student;
  }

  /** @param {Student} student */
  enter(student) {
    sessionStorage.setItem(this.key, student.name);
  }

  leave() {
    sessionStorage.removeItem(this.key);
  }

  /** Or the next student would find this one's work in the tab beside it. */
  leaveAllTabs() {
    this.otherTabs.postMessage(this.current?.name);
    this.leave();
  }

  /** @param {() => void} then What this tab does when its student has left from another. */
  whenLeftElsewhere(then) {
    this.otherTabs.onmessage = ({ data: name }) => {
      if (name !== this.current?.name) return;
      this.leave();
      then();
    };
  }
}
