// The teacher's new version of a notebook, with the student's work in it.
import { clicksIn, isNameCell, textOf } from "./cells.js";
import { counterparts, setupCell } from "./matching.js";

/** @import {Cell, Notebook} from "./types.js" */

/** @param {Cell} cell */
const givenIn = (cell) => cell.metadata.touche_site?.given;

/** @param {Cell} cell */
const isWritten = (cell) => textOf(cell).trim() !== (givenIn(cell) ?? "").trim();

/** Has the student done more than run it, and give their name? @param {Notebook} notebook */
export function hasWork(notebook) {
  return notebook.cells.some((cell) => clicksIn(cell).length > 0 || (isWritten(cell) && !isNameCell(cell)));
}

/** @param {Notebook} mine @param {Notebook} fresh @returns {Notebook} */
export function carriedOver(mine, fresh) {
  const given = mine.cells.filter((cell) => givenIn(cell) !== undefined);
  const pairs = counterparts(given, fresh.cells);
  const setup = setupCell(fresh.cells);
  const places = new Map(fresh.cells.map((cell) => [cell, [cell]]));
  /** @type {Cell[]} */
  const top = [];
  let place = top;
  for (const cell of mine.cells) {
    const theirs = pairs.get(cell);
    if (theirs) {
      place = joined(cell, theirs, theirs === setup);
      places.set(theirs, place);
    } else if (isWritten(cell)) {
      // A cell that was split or copied has the metadata of the first.
      const isPart = [...pairs.keys()].some((other) => sameOrigin(other, cell));
      place.push(cell.metadata.touche && !isPart ? leftOver(cell) : { ...cell, id: undefined, metadata: {} });
    }
  }
  return { ...fresh, cells: [...top, ...[...places.values()].flat()] };
}

/** @param {Cell} a @param {Cell} b */
function sameOrigin(a, b) {
  return givenIn(a) === givenIn(b) && JSON.stringify(a.metadata.touche) === JSON.stringify(b.metadata.touche);
}

/** What takes the place of the teacher's new cell. @param {Cell} mine @param {Cell} theirs @param {boolean} isSetup */
function joined(mine, theirs, isSetup) {
  const [old, written, fresh] = [givenIn(mine) ?? "", textOf(mine), textOf(theirs)];
  const attachments = theirs.attachments ? { ...mine.attachments, ...theirs.attachments } : mine.attachments;
  /** @param {string} source @returns {Cell} */
  const withText = (source) => {
    if (source === written) return { ...theirs, ...mine, attachments, id: theirs.id, metadata: theirs.metadata };
    return { ...theirs, source, attachments, outputs: theirs.outputs && [...theirs.outputs, ...clicksIn(mine)] };
  };
  if (!isWritten(mine)) return [withText(fresh)];
  if (old === fresh || written === fresh || mine.metadata.touche?.role) return [withText(written)];
  const both = withChange(written, old, fresh);
  if (both !== null) return [withText(both)];
  if (isSetup) {
    const added = written.split("\n").filter((line) => !old.split("\n").includes(line));
    return [withText(fresh), quote("The cell above is new. You had written this in the old one:", added.join("\n"))];
  }
  return [quote("The next cell has your work. Your teacher has changed how it starts, to:", fresh), withText(written)];
}

/** The student's text with the teacher's change, if the lines that changed still stand in it, once. Otherwise null.
 * @param {string} written @param {string} old @param {string} fresh */
function withChange(written, old, fresh) {
  const [from, to] = [old.split("\n"), fresh.split("\n")];
  while (from.length > 1 && to.length > 1 && from[0] === to[0]) {
    from.shift();
    to.shift();
  }
  while (from.length > 1 && to.length > 1 && from.at(-1) === to.at(-1)) {
    from.pop();
    to.pop();
  }
  const parts = `\n${written}\n`.split(`\n${from.join("\n")}\n`);
  return parts.length === 2 ? parts.join(`\n${to.join("\n")}\n`).slice(1, -1) : null;
}

/** An answer whose question is gone. As text, it cannot get in the way of a check or a mark. @param {Cell} cell */
function leftOver(cell) {
  return quote("You wrote this for a question that is no longer here:", textOf(cell));
}

/** @param {string} remark @param {string} text @returns {Cell} */
function quote(remark, text) {
  return { cell_type: "markdown", metadata: {}, source: `*${remark}*\n\n${text.replace(/^/gm, "    ")}` };
}

/**
 * Note in a notebook what was given in each cell, if it does not say so itself. Sites of version 0.1 did not.
 * @param {Notebook} mine @param {Notebook} original
 * @param {boolean} isCertain False if `original` may be a later version. Its prose and its checks then count as new.
 */
export function noteWhatWasGiven(mine, original, isCertain) {
  const setup = setupCell(mine.cells);
  const pairs = counterparts(mine.cells, original.cells, 1);
  for (const cell of mine.cells) {
    const sameId = isCertain && cell.id ? original.cells.find((other) => other.id === cell.id) : undefined;
    const source = sameId ?? pairs.get(cell);
    const isTeachers = !isCertain && (cell === setup || (cell.cell_type === "markdown" && !cell.metadata.touche));
    if (source) cell.metadata.touche_site = { given: textOf(isTeachers ? cell : source) };
  }
}
