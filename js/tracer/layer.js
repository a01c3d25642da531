// A trace on the board: the squares being read and read before, the matches so far, and the map of all reads.
import { svg } from "lit-html";
import { spot } from "../board/geometry.js";
import { moment, playhead } from "./playhead.js";

/** @import {View} from "../view.js" */
/** @import {Frame, TraceScene as Trace} from "../protocol.js" */

const MOST_MATCHES = 300;
const MOST_ARROWS = 2;
const PLATE = 32; // the height of an arrow's label

/** The corner of a square. @param {Frame} frame @param {number} place */
function corner({ squares, square }, place) {
  return { x: squares[place].column * square, y: squares[place].row * square };
}

/** One path for many squares, each `inset` smaller. @param {Frame} frame @param {number[]} places @param {number} inset */
function tiles(frame, places, inset) {
  const side = frame.square - 2 * inset;
  const corners = places.map((place) => corner(frame, place));
  return corners.map(({ x, y }) => `M${x + inset} ${y + inset}h${side}v${side}h${-side}Z`).join("");
}

/** The same with a hole for each pawn, which keeps its colour. @param {View} view @param {number[]} places */
function aroundPawns({ frame, scene }, places) {
  const holes = places
    .filter((place) => scene.pawns[place] !== "0")
    .map((place) => spot(frame, "pawn_without_card", corner(frame, place)))
    .map(({ x, y, size }) => `M${x - size / 2} ${y}a1 1 0 0 0 ${size} 0a1 1 0 0 0 ${-size} 0`);
  return tiles(frame, places, 2) + holes.join("");
}

/** @param {Frame} frame @param {number[]} places */
function names({ squares }, places) {
  return places.map((place) => squares[place].name).join(" ");
}

/** An arrow from the place off the board that was asked for, round to the square that was read.
 * @param {Frame} frame @param {[number, number, number]} wrap */
function wrapArrow(frame, [place, row, column]) {
  const [half, { x, y }] = [frame.square / 2, corner(frame, place)];
  const from = { x: column < 0 ? -frame.rim / 2 : x + half, y: row < 0 ? -frame.rim / 2 : y + half };
  const [right, down] = [x + half - from.x, y + half - from.y];
  const length = Math.hypot(right, down);
  // It bends towards the middle of the board, and stops at the edge of the square.
  const towardsMiddle = (frame.columns.length * half - from.x) * -down + (frame.rows * half - from.y) * right;
  const bend = (towardsMiddle < 0 ? -1 : 1) * Math.min(110, length / 4);
  const tip = { x: length - 30, y: (bend * 60) / length };
  const slope = (Math.atan2(tip.y - bend, tip.x - length / 2) * 180) / Math.PI;
  const curve = `M0 0Q${length / 2} ${bend} ${tip.x - 10} ${tip.y * 1.3}`;
  const label = [row, column].filter((index) => index < 0).join(", ");
  const width = 12 + 15 * label.length;
  const arrow = svg`<g data-wrap="${row} ${column}" transform="translate(${from.x} ${from.y}) rotate(${(Math.atan2(down, right) * 180) / Math.PI})">
      <path class="t-casing" d=${curve} /><path class="t-line" d=${curve} />
      <path class="t-head" d="M0 0l-26-15v30Z" transform="translate(${tip.x} ${tip.y}) rotate(${slope})" /></g>`;
  const middle = { x: Math.max(from.x, width / 2 - frame.rim), y: Math.max(from.y, 17 - frame.rim) };
  const plate = svg`<g transform="translate(${middle.x} ${middle.y})">
      <rect x=${-width / 2} y=${-PLATE / 2} width=${width} height=${PLATE} rx="9" /><text y="9">${label}</text></g>`;
  return { arrow, plate, width, ...middle };
}

/** The first few arrows, without those whose label would cover an earlier one.
 * @param {Frame} frame @param {[number, number, number][]} wraps */
function wrapArrows(frame, wraps) {
  /** @type {ReturnType<typeof wrapArrow>[]} */
  const shown = [];
  for (const wrap of wraps) {
    if (shown.length === MOST_ARROWS) break;
    const next = wrapArrow(frame, wrap);
    const covers = shown.some(
      ({ x, y, width }) => Math.abs(x - next.x) < (width + next.width) / 2 + 2 && Math.abs(y - next.y) < PLATE + 2,
    );
    if (!covers) shown.push(next);
  }
  return shown;
}

/** A bar along the edge that a read went past, beside the row or column that it was in.
 * @param {Frame} frame @param {[number | null, number | null]} cell */
function pastTheEdge({ square, rows, columns }, [row, column]) {
  const isPast = (/** @type {number | null} */ index, /** @type {number} */ size) =>
    index !== null && (index >= size || index < -size);
  /** Where the bar starts and ends along one axis. @param {number | null} index @param {number} size */
  const span = (index, size) => {
    if (index === null) return [0, size * square];
    const place = Math.max(0, Math.min(size - 1, index < 0 ? index + size : index));
    return [place * square, (place + 1) * square];
  };
  const [[top, bottom], [left, right]] = [span(row, rows), span(column, columns.length)];
  const across = isPast(row, rows) ? `M${left} ${Number(row) < 0 ? top + 7 : bottom - 7}H${right}` : "";
  const down = isPast(column, columns.length) ? `M${Number(column) < 0 ? left + 7 : right - 7} ${top}V${bottom}` : "";
  return svg`<path class="t-edge" data-outside="${row ?? ""} ${column ?? ""}" d=${across + down} />`;
}

/** @param {Frame} frame @param {number[]} reads */
function readMap(frame, reads) {
  const never = reads.flatMap((count, place) => (count ? [] : [place]));
  const corners = never.map((place) => corner(frame, place));
  const stripes = corners.map(
    ({ x, y }) => `M${x + 5} ${y + 30}l25-25M${x + 5} ${y + 55}l50-50M${x + 30} ${y + 55}l25-25`,
  );
  return svg`<g class="t-never" data-never=${names(frame, never)}>
      <path d=${tiles(frame, never, 2)} /><path class="t-stripes" d=${stripes.join("")} /></g>
    ${reads.map((count, place) => {
      const { x, y } = corner(frame, place);
      const text =
        count < 1000 ? count : count < 999_500 ? `${Math.round(count / 1000)}k` : `${Math.round(count / 1e6)}M`;
      return count ? svg`<text class="t-count" x=${x + frame.square / 2} y=${y + 40}>${text}</text>` : "";
    })}`;
}

/** @param {View} view @param {Trace} trace */
export function traceLayer(view, trace) {
  const { frame } = view;
  const { step, map } = playhead(view, trace);
  if (map) return readMap(frame, trace.reads);
  const { look, read, found } = moment(trace, step);
  const wrapped = look.wraps.map(([place]) => place);
  const direct = look.squares.filter((place) => !wrapped.includes(place));
  const round = look.wraps.filter(([, row, column]) => row < 0 || column < 0);
  const arrows = wrapArrows(frame, round);
  const reading = (/** @type {number[]} */ places) =>
    svg`<path class="t-lit" d=${aroundPawns(view, places)} />
      <path class="t-casing" d=${tiles(frame, places, 0)} /><path class="t-line" d=${tiles(frame, places, 0)} />`;
  return svg`<path class="t-read" d=${aroundPawns(view, [...read])} />
    ${found
      .slice(-MOST_MATCHES)
      .map(
        ([, outline]) =>
          svg`<g class="t-found"><path class="t-casing" d=${outline} /><path class="t-line" d=${outline} /></g>`,
      )}
    <g class="t-reading" data-reading=${names(frame, look.squares)}>${reading(direct)}</g>
    <g class="t-reading" data-wrapped=${names(frame, wrapped)}>${reading(wrapped)}</g>
    ${look.outside ? pastTheEdge(frame, look.outside) : ""}
    <g class="t-wrap">${arrows.map(({ arrow }) => arrow)}${arrows.map(({ plate }) => plate)}</g>`;
}
