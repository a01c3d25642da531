// Where things are on the board, in the units of its SVG. The two sizes match drawing/art.py.

/** @import {Frame, Point} from "../types.js" */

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

/** The square at a point, if any. @param {Frame} frame @param {Point} point */
export function squareAt(frame, { x, y }) {
  const [row, column] = [Math.floor(y / SQUARE), Math.floor(x / SQUARE)];
  return frame.squares.find((square) => square.row === row && square.column === column)?.name;
}

/** @type {Record<string, string>} What each number of a path command is: an x, a y, a radius, or none of these. */
const NUMBERS_OF = { H: "x", V: "y", A: "rr---xy" };

/**
 * A path of absolute commands, scaled and then moved. A `transform` draws the same, but the browser pays for each
 * one in every frame, and a board would have hundreds.
 * @param {string} path @param {Point} to @param {number} scale
 */
export function placed(path, to, scale) {
  return path.replace(/([A-Z])([^A-Z]+)/g, (_, /** @type {string} */ command, /** @type {string} */ text) => {
    const kinds = NUMBERS_OF[command] ?? "xy";
    const numbers = text.match(/-?[\d.]+/g)?.map((number, index) => {
      const kind = kinds[index % kinds.length];
      const shift = kind === "x" ? to.x : kind === "y" ? to.y : 0;
      return kind === "-" ? number : (Number(number) * scale + shift).toFixed(2);
    });
    return command + numbers?.join(" ");
  });
}
