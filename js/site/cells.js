// What the cells of a notebook are for, and the two things that change in them whenever it is opened.

/** @import {Cell, Notebook} from "./types.js" */

const NAME = "**Your name:**";
const PLACEHOLDER = "*(double-click here, type, and press Shift+Enter)*";
const CLICKS = "application/vnd.touche.evidence+json";
const WIDGET = "application/vnd.jupyter.widget-view+json";

/** @param {Cell} cell */
export const textOf = (cell) => [cell.source].flat().join("");

/** @param {Cell} cell */
export const isNameCell = (cell) => cell.metadata.touche?.role === "name";

/** The outputs that hold what a student has clicked in an exercise. The grader reads them. @param {Cell} cell */
export function clicksIn(cell) {
  return (cell.outputs ?? []).filter((output) => CLICKS in (output.data ?? {}));
}

/** @param {Notebook} notebook */
export function typedName(notebook) {
  const cell = notebook.cells.find(isNameCell);
  return cell ? textOf(cell).replace(NAME, "").replace(PLACEHOLDER, "").trim() : "";
}

/** @param {Notebook} notebook @param {string} name */
export function fillInName(notebook, name) {
  const cell = notebook.cells.find(isNameCell);
  if (cell && !typedName(notebook)) cell.source = `${NAME} ${name}`;
}

/** Python starts afresh with each page, so a stored widget would wait for good. A board's still picture stays.
 * @param {Notebook} notebook */
export function retireWidgets(notebook) {
  for (const { data } of notebook.cells.flatMap((cell) => cell.outputs ?? [])) {
    if (!data || !(WIDGET in data)) continue;
    delete data[WIDGET];
    data["text/plain"] = "This is from last time. To use it, run the cells again from the top.";
  }
}
