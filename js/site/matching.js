// Which cell of one version of a notebook became which cell of another. Places and ids shift, so this goes by text.
import { textOf } from "./cells.js";

/** @import {Cell} from "./types.js" */

const ALIKE_ENOUGH = 0.6;

/** The cell that makes the checks. It is the teacher's, and may hold them sealed. @param {Cell[]} cells */
export function setupCell(cells) {
  return cells.find((cell) => cell.cell_type === "code" && !cell.metadata.touche && /\bChecks\b/.test(textOf(cell)));
}

/** @param {Cell} cell @param {Cell | undefined} setup */
function profile(cell, setup) {
  const { exercise, role, discuss, question } = cell.metadata.touche ?? {};
  const text = question ?? cell.metadata.touche_site?.given ?? textOf(cell);
  let kind = role ?? cell.cell_type;
  if (exercise !== undefined) kind = "exercise";
  if (cell === setup) kind = "setup";
  // The call of the check is the same in every exercise, but for a number that may change.
  const words = new Set(text.replace(/^check\.\w+\(\d*/m, "").match(/[\p{L}\p{N}_]+/gu));
  return { cell, kind, text, words, number: exercise ?? discuss };
}

/** From 0 to 1: the share of words that two cells have in common. @param {Set<string>} a @param {Set<string>} b */
function likeness(a, b) {
  return a.size + b.size ? (2 * [...a].filter((word) => b.has(word)).length) / (a.size + b.size) : 1;
}

/**
 * For each cell of `before` that has one, its cell in `after`. The most alike are paired first.
 * @param {Cell[]} before @param {Cell[]} after
 * @param {number} forSameNumber What it counts for that two exercises or questions have the same number.
 */
export function counterparts(before, after, forSameNumber = 0.3) {
  const [olds, news] = [before, after].map((cells) => cells.map((cell) => profile(cell, setupCell(cells))));
  const candidates = [];
  for (const [i, a] of olds.entries()) {
    for (const [j, b] of news.entries()) {
      if (a.kind !== b.kind) continue;
      let score = a.text === b.text || a.kind === "setup" || a.kind === "name" ? 2 : likeness(a.words, b.words);
      if (a.number !== undefined && a.number === b.number) score += forSameNumber;
      // The text above a cell says what it is for. That also tells cells apart that all say "# your code here".
      const above = i > 0 && j > 0 ? likeness(olds[i - 1].words, news[j - 1].words) ** 2 : 0;
      score += above * (a.kind === "exercise" ? 0.7 : 0.1);
      if (score >= ALIKE_ENOUGH) candidates.push({ score, from: a.cell, to: b.cell });
    }
  }
  /** @type {Map<Cell, Cell>} */
  const pairs = new Map();
  const taken = new Set();
  for (const { from, to } of candidates.sort((a, b) => b.score - a.score)) {
    if (pairs.has(from) || taken.has(to)) continue;
    pairs.set(from, to);
    taken.add(to);
  }
  return pairs;
}
