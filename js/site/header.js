// The student's name: at the top of each page, and in what they download.
import { html, render } from "lit-html";

/** @import {Documents} from "./documents.js" */
/** @import {Students} from "./students.js" */

/** @param {URL} site @param {string} name @param {Students} students @param {Documents} documents */
export function header(site, name, students, documents) {
  const node = document.createElement("nav");
  node.id = "touche-site-header";
  const toFirstPage = async (/** @type {Event | undefined} */ event = undefined) => {
    event?.preventDefault();
    await documents.saveAll();
    location.assign(site);
  };
  const leave = () => {
    students.leaveAllTabs();
    toFirstPage();
  };
  students.whenLeftElsewhere(toFirstPage);
  render(
    html`<a href=${site.href} @click=${toFirstPage}>All lessons</a>
      <b>${name}</b>
      <button @click=${leave}>Switch student</button>`,
    node,
  );
  return node;
}

/** Every way to download a notebook ends in a click on a link, so that is where it is named. @param {string} name */
export function nameDownloads(name) {
  document.addEventListener("click", ({ target: link }) => {
    if (!(link instanceof HTMLAnchorElement && link.download.endsWith(".ipynb"))) return;
    const file = link.download.replace(/.*\//, "");
    link.download = file.startsWith(`${name} - `) ? file : `${name} - ${file}`;
  });
}
