// What lies over the squares: targets, figures, the program's marks, people's own drawings, and passing effects.
import { nothing, svg } from "lit-html";
import { keyed } from "lit-html/directives/keyed.js";
import { repeat } from "lit-html/directives/repeat.js";
import { scanWindow } from "../panels/scan-window.js";
import { pawn } from "../parts.js";
import { traceLayer } from "../tracer/layer.js";
import { centre, onSquare } from "./geometry.js";
import { targets, warnsOfCall } from "./play.js";

/** @import {View} from "../view.js" */
/** @import {FigureOutline, SquareMark} from "../protocol.js" */

// Both start from wherever the path has got to.
const DOT = "m-5.5 0a5.5 5.5 0 1 0 11 0a5.5 5.5 0 1 0-11 0";
const SIGHT = "m-26 4v-11h10m32 0h10v11m0 11v11h-10m-32 0h-10v-11";

/** A line with a casing under it, so that it shows on any square. @param {string} path */
function cased(path) {
  return svg`<path class="t-casing" d=${path} /><path class="t-line" d=${path} />`;
}

/** @param {View} view */
export function layers(view) {
  const { scene, ui } = view;
  const figure = (/** @type {FigureOutline} */ { side, squares, outline, bridges }) =>
    svg`<g class="t-figure" data-figure=${squares.join(" ")} data-color=${side}>
      <path class="t-bridges" d=${bridges} />${cased(outline)}</g>`;
  return svg`
    ${targetMarks(view)}
    ${repeat(scene.figures, ({ side, outline }) => side + outline, figure)}
    ${scene.threats?.map(
      ({ side, square, outline }) => svg`<g class="t-threat" data-threat=${square} data-color=${side}>
        ${cased(outline)}${threatPawn(view, side, square)}</g>`,
    )}
    <g data-layer="marks">${scene.marks?.map((mark) => markLine(mark))}${scene.marks?.map((mark) => markLabel(view, mark))}</g>
    ${scene.vote?.rows.length ? votes(view) : nothing}
    ${scene.hint ? hint(view, scene.hint) : nothing}
    ${ui.preview.map((outline) => svg`<g class="t-preview">${cased(outline)}</g>`)}
    ${scene.scan ? scanWindow(view, scene.scan) : nothing}
    ${scene.trace ? traceLayer(view, scene.trace) : nothing}
    <g data-layer="drawings">${[...(scene.drawings ?? []), ...(ui.arrow ? [ui.arrow] : [])].map((ends) => drawing(view, ends))}</g>
    ${keyed(scene.revision, lastMoveEffect(view))}
    ${ui.hover && warnsOfCall(view, ui.hover) ? tag(view, ui.hover, view.say("call_first"), -44, "t-warning") : nothing}`;
}

/** Dots on the free squares that can be played, and the corners of a gun sight on captures. @param {View} view */
function targetMarks(view) {
  const { frame, scene } = view;
  let [dots, sights] = ["", ""];
  for (const name of new Set(targets(view))) {
    const { x, y } = centre(frame, name);
    const hasNumber = scene.overlay?.cells[name]?.[1];
    if (scene.hand?.captures.includes(name)) sights += `M${x} ${y}${SIGHT}`;
    else dots += hasNumber ? `M${x + 3} ${y - 17}${DOT}` : `M${x + 20} ${y + 20}${DOT}`;
  }
  return svg`<path class="t-dots" d=${dots} /><path class="t-sights" d=${sights} />`;
}

/** Each side has its own corner, since several can threaten one square.
 * @param {View} view @param {string} side @param {string} square */
function threatPawn(view, side, square) {
  const { x, y } = centre(view.frame, square);
  const [right, down] = { red: [-18, 17], blue: [18, 17] }[side] ?? [18, -17];
  return pawn(view, side, { x: x + right, y: y + down, size: 24 });
}

/** The votes on each square, large enough for the back of the room. @param {View} view */
function votes({ frame, scene }) {
  return Object.entries(scene.overlay?.cells ?? {}).map(([square, [color, count]]) => {
    const { x, y } = centre(frame, square);
    return svg`<g class="t-votes" data-votes=${square}><circle cx=${x} cy=${y} r="29" fill=${color} />
      <text x=${x} y=${y + 11} font-size=${count.length > 2 ? 27 : 34}>${count}</text></g>`;
  });
}

/** @param {SquareMark} mark */
function markLine({ squares, outline, color }) {
  return svg`<g class="t-mark" data-mark=${squares.join(" ")} style="color: ${color}">${cased(outline)}</g>`;
}

/** @param {View} view @param {SquareMark} mark */
function markLabel(view, { squares, label }) {
  if (!label) return nothing;
  // A short label fits in the corner of a square, where it hides no card.
  const [right, down] = [...label].length <= 2 ? [21, 21] : [0, 34];
  return svg`<g transform="translate(${right} 0)">${tag(view, squares[squares.length - 1], label, down, "")}</g>`;
}

/** A few words on a plate near a square, kept inside the board.
 * @param {View} view @param {string} square @param {string} text @param {number} down @param {string} kind */
function tag(view, square, text, down, kind) {
  const { x, y } = centre(view.frame, square);
  const width = 14 + 12 * [...text].length;
  const middle = Math.max(width / 2 - 24, Math.min(x, view.frame.columns.length * view.frame.square + 24 - width / 2));
  return svg`<g class="t-tag ${kind}" transform="translate(${middle} ${y + down})">
    <rect x=${-width / 2} y="-13" width=${width} height="26" rx="13" /><text y="7">${text}</text></g>`;
}

/** @param {View} view @param {{square: ?string, outline: string}} advice */
function hint(view, { square, outline }) {
  return svg`<g class="t-hint" data-hint=${square ?? ""}><path class="t-line" d=${outline} />
    ${square ? svg`<circle transform=${onSquare(view.frame, square)} r="35" />` : nothing}</g>`;
}

/** A ring on one square, or an arrow between two. @param {View} view @param {string[]} ends */
function drawing(view, ends) {
  const [from, to] = ends.map((name) => centre(view.frame, name));
  if (!to) return svg`<circle class="t-drawing" data-drawing=${ends[0]} cx=${from.x} cy=${from.y} r="26" />`;
  const length = Math.hypot(to.x - from.x, to.y - from.y);
  const angle = (Math.atan2(to.y - from.y, to.x - from.x) * 180) / Math.PI;
  return svg`<path class="t-arrow" data-drawing=${ends.join(" ")} transform="translate(${from.x} ${from.y}) rotate(${angle})"
    d="M8-6H${length - 28}V-17L${length} 0L${length - 28} 17V6H8Z" />`;
}

/** The captured pawn flies off; a forgotten call leaves a cross. @param {View} view */
function lastMoveEffect(view) {
  const { last, choice } = view.scene;
  if (!last || choice) return nothing;
  const place = onSquare(view.frame, last.square);
  if (last.forgot) return svg`<g class="t-forgot" transform=${place}>${cased("M-13-5L13 21M13-5L-13 21")}</g>`;
  if (!last.captured) return nothing;
  return svg`<g transform="${place} translate(0 8) scale(.375)"><g class="t-thrown">${pawn(view, last.captured)}</g></g>`;
}
