// The site's first page: it says who is working, and sees to it that it is the newest.
import { html, render } from "lit-html";
import { reloadIfRebuilt } from "./edition.js";
import { Students } from "./students.js";

const part = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));

if (location.protocol === "file:") {
  part("as-file").hidden = false;
} else {
  const site = new URL(".", location.href);
  const students = new Students(site);
  const leave = () => {
    students.leaveAllTabs();
    showStudent();
  };
  const showStudent = () => {
    const name = students.current?.name;
    const line = html`Working here: <b>${name}</b> <button @click=${leave}>Switch student</button>`;
    render(name ? line : "", part("student"));
  };
  students.whenLeftElsewhere(showStudent);
  addEventListener("pageshow", showStudent);
  reloadIfRebuilt(site, document.documentElement.dataset.edition ?? "");
}
