// Where things are on the board, in the units of its SVG. The two sizes match drawing/art.py.

/** @import {Frame} from "../types.js" */

export const SQUARE = 60;
export const RIM = 28;

/** The centre of a square. @param {Frame} frame @param {string} name */
export function centre(frame, name) {
  const column = frame.columns.indexOf(name.replace(/\d+/, ""));
  return { x: (column + 0.5) * SQUARE, y: (Number(name.replace(/\D+/, "")) - 0.5) * SQUARE };
}

/** An SVG transform that puts (0, 0) on the centre of a square. @param {Frame} frame @param {string} name */
export function onSquare(frame, name) {
  const { x, y } = centre(frame, name);
  return `translate(${x} ${y})`;
}

/** The square at a point, if any. @param {Frame} frame @param {{x: number, y: number}} point */
export function squareAt(frame, { x, y }) {
  const [row, column] = [Math.floor(y / SQUARE), Math.floor(x / SQUARE)];
  return frame.squares.find((square) => square.row === row && square.column === column)?.name;
}
