// What was typed in the last seconds before a tab closed. The browser's database is too slow for a closing page, so
// that goes to localStorage, and the student's next page puts it in its place.

/** @import {Student} from "./students.js" */
/** @import {Drive, OpenDocument} from "./types.js" */

/** A save of older text that was under way may still end this much later. */
const SAVE_TAKES_MS = 2000;

/** @param {Student} student */
const prefixFor = (student) => `touche unsaved ${student.storage}:`;

/** @param {Student} student @param {OpenDocument} opened */
export function noteLastKeys(student, { path, model, contentsModel }) {
  const file =
    contentsModel.type === "notebook"
      ? { type: "notebook", format: "json", content: model.toJSON() }
      : { type: "file", format: "text", content: model.toString() };
  localStorage.setItem(prefixFor(student) + path, JSON.stringify({ file, at: Date.now() }));
}

/** @param {Student} student @param {string} path */
export function forgetLastKeys(student, path) {
  localStorage.removeItem(prefixFor(student) + path);
}

/** @param {Student} student @param {Drive} drive */
export async function saveLastKeys(student, drive) {
  const prefix = prefixFor(student);
  for (const key of Object.keys(localStorage).filter((each) => each.startsWith(prefix))) {
    const path = key.slice(prefix.length);
    try {
      const { file, at } = JSON.parse(localStorage.getItem(key) ?? "");
      const stored = await (await drive.storage).getItem(path);
      if (!stored || Date.parse(stored.last_modified) < at + SAVE_TAKES_MS) await drive.save(path, file);
      forgetLastKeys(student, path);
    } catch (error) {
      console.warn(`The last changes to ${path} wait for the next page.`, error);
    }
  }
}
