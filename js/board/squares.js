// The squares, with their cards and pawns. Each is redrawn only when its own look changes.
import { nothing, svg } from "lit-html";
import { guard } from "lit-html/directives/guard.js";
import { keyed } from "lit-html/directives/keyed.js";
import { live } from "lit-html/directives/live.js";
import { cardName, cardParts, pawn } from "../parts.js";
import { placed, spot } from "./geometry.js";
import { sideOn, targets } from "./play.js";

/** @import {View} from "../view.js" */
/** @import {PrintedSquare} from "../protocol.js" */
/** @import {Point} from "../types.js" */

/**
 * @typedef {object} Look
 * @property {string} side
 * @property {boolean} crowned
 * @property {boolean} last
 * @property {string} target "place", "capture", "claim", or empty.
 * @property {boolean} lit The target belongs to the picked card.
 * @property {boolean} pointed The pointer is on this target.
 * @property {boolean} selected
 * @property {boolean} cursor
 * @property {string} fill
 * @property {string} number
 * @property {string} marked
 */

/** The squares of each row that has any. @param {View} view */
export function squareRows(view) {
  const { frame, scene, ui } = view;
  const crowned = new Set(scene.figures.flatMap((figure) => figure.squares));
  const open = new Set(targets(view));
  const marked = new Map(scene.marks?.flatMap((mark) => mark.squares.map((name) => [name, mark.label || " "])));
  const cursor = frame.squares.some((square) => square.name === ui.cursor) ? ui.cursor : frame.squares[0].name;
  /** @type {unknown[][]} */
  const rows = [];
  frame.squares.forEach((square, index) => {
    const { name } = square;
    let side = sideOn(view, index);
    if (scene.choice?.square === name) side = scene.choice.side;
    const kind = scene.hand?.captures.includes(name)
      ? "capture"
      : scene.hand?.claims.includes(name)
        ? "claim"
        : "place";
    const [fill, number] = scene.overlay?.cells[name] ?? ["", ""];
    /** @type {Look} */
    const look = {
      side,
      crowned: Boolean(side) && crowned.has(name),
      last: (scene.choice ?? scene.last)?.square === name,
      target: open.has(name) ? kind : "",
      lit: open.has(name) && ui.picked !== null,
      pointed: open.has(name) && ui.pointerAt === name,
      selected: Boolean(scene.selected?.includes(name)),
      cursor: name === cursor,
      fill,
      number,
      marked: marked.get(name) ?? "",
    };
    rows[square.row] ??= [];
    rows[square.row].push(guard([frame, ...Object.values(look)], () => cell(view, square, look)));
  });
  return rows.filter(Boolean);
}

/** @param {View} view @param {PrintedSquare} square @param {Look} look */
function cell(view, square, look) {
  const { side, target, number } = look;
  const isCovered = Boolean(side || number);
  const hasRing = look.last || look.lit || look.pointed || look.selected || look.cursor;
  const size = view.frame.square;
  const corner = { x: square.column * size, y: square.row * size };
  const pawnSpot = spot(view.frame, square.card ? "pawn" : "pawn_without_card", corner);
  return svg`<g class="t-square" role="gridcell" tabindex=${live(look.cursor ? 0 : -1)}
    aria-label=${spoken(view, square, look)} aria-selected=${look.selected}
    data-square=${square.name} data-side=${side || nothing} data-color=${side || nothing} ?data-crowned=${look.crowned} ?data-last=${look.last}
    data-target=${target || nothing} data-lit=${look.lit ? target : nothing} data-pointed=${look.pointed ? target : nothing}
    ?data-joker=${square.card === "JK"}>
    <rect class="t-tile" x=${corner.x} y=${corner.y} width=${size} height=${size} rx="8"
      style=${look.fill && !look.crowned ? `fill: ${look.fill}` : nothing} />
    ${guard([view.frame, isCovered], () => (square.card ? face(view, corner, square.card, isCovered) : nothing))}
    ${side ? keyed(side, pawn(view, side, pawnSpot, look.crowned)) : nothing}
    ${number && !(side && number === "0") ? overlayNumber(view, corner, square, look) : nothing}
    ${hasRing ? svg`<rect class="t-ring" x=${corner.x + 3} y=${corner.y + 3} width=${size - 6} height=${size - 6} rx="6" />` : nothing}
  </g>`;
}

/** The printed card. @param {View} view @param {Point} corner @param {string} card @param {boolean} small */
function face({ frame }, corner, card, small) {
  const { rank, suit, ink } = cardParts(card);
  const { x, y, size } = spot(frame, small ? "small_rank" : "rank", corner);
  return svg`<g class="t-face" data-ink=${ink} ?data-small=${small}>
    <text x=${x} y=${y} font-size=${size}>${rank}</text>
    <path d=${placed(frame.paths[suit], spot(frame, small ? "small_suit" : rank ? "suit" : "joker", corner))} />
  </g>`;
}

/** @param {View} view @param {Point} corner @param {PrintedSquare} square @param {Look} look */
function overlayNumber({ frame }, corner, { card }, { side, number }) {
  const { x, y, size } = spot(frame, side ? "number_on_pawn" : card ? "number" : "number_without_card", corner);
  return svg`<text class="t-number" x=${x} y=${y} font-size=${number.length > 4 ? 18 : size}>${number}</text>`;
}

/** @param {View} view @param {PrintedSquare} square @param {Look} look */
function spoken(view, { name, card }, look) {
  const content = card ? view.say("pawn_of", { side: view.say(look.side) }) : view.say("pawn");
  return [
    name,
    card === "JK" ? view.say("joker_square") : card && cardName(view, card),
    look.side ? content : view.say("empty"),
    look.crowned && view.say("crowned"),
    look.last && view.say("last_move"),
    look.target && view.say(look.target === "capture" ? "capturable" : "playable"),
    look.marked && `${view.say("marked")} ${look.marked}`.trim(),
    look.number,
  ]
    .filter(Boolean)
    .join(", ");
}
