// The squares, with their cards and pawns. Each is redrawn only when its own look changes.
import { nothing, svg } from "lit-html";
import { guard } from "lit-html/directives/guard.js";
import { keyed } from "lit-html/directives/keyed.js";
import { live } from "lit-html/directives/live.js";
import { cardName, cardParts, pawn, SIDES } from "../parts.js";
import { placed, SQUARE } from "./geometry.js";
import { targets } from "./play.js";

/** @import {View} from "../view.js" */
/** @import {Point, Square} from "../types.js" */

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
    let side = SIDES[Number(scene.pawns[index])];
    if (ui.stroke?.squares.includes(name)) side = ui.stroke.side ?? "";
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

/** @param {View} view @param {Square} square @param {Look} look */
function cell(view, square, look) {
  const { side, target, number } = look;
  const isCovered = Boolean(side || number);
  const hasRing = look.last || look.lit || look.pointed || look.selected || look.cursor;
  const corner = { x: square.column * SQUARE, y: square.row * SQUARE };
  return svg`<g class="t-square" role="gridcell" tabindex=${live(look.cursor ? 0 : -1)}
    aria-label=${spoken(view, square, look)} aria-selected=${look.selected}
    data-square=${square.name} data-side=${side || nothing} data-color=${side || nothing} ?data-crowned=${look.crowned} ?data-last=${look.last}
    data-target=${target || nothing} data-lit=${look.lit ? target : nothing} data-pointed=${look.pointed ? target : nothing}
    ?data-joker=${square.card === "JK"}>
    <rect class="t-tile" x=${corner.x} y=${corner.y} width=${SQUARE} height=${SQUARE} rx="8"
      style=${look.fill && !look.crowned ? `fill: ${look.fill}` : nothing} />
    ${guard([view.frame, isCovered], () => (square.card ? face(view, corner, square.card, isCovered) : nothing))}
    ${side ? keyed(side, piece(view, corner, square, look)) : nothing}
    ${number && !(side && number === "0") ? overlayNumber(corner, square, look) : nothing}
    ${hasRing ? svg`<rect class="t-ring" x=${corner.x + 3} y=${corner.y + 3} width="54" height="54" rx="6" />` : nothing}
  </g>`;
}

/** @param {View} view @param {Point} corner @param {Square} square @param {Look} look */
function piece(view, { x, y }, square, look) {
  const [down, scale] = square.card ? [38.5, 0.375] : [29.5, 0.48];
  return pawn(view, look.side, { x: x + 30, y: y + down, scale, crowned: look.crowned });
}

/** The printed card, which moves to the top edge to stay readable above a pawn.
 * @param {View} view @param {Point} corner @param {string} card @param {boolean} small */
function face(view, { x, y }, card, small) {
  const { rank, suit, ink } = cardParts(card);
  const [right, down, scale] = small ? [47.5, 12, 0.155] : rank ? [30, 43, 0.23] : [30, 31, 0.4];
  return svg`<g class="t-face" data-ink=${ink} ?data-small=${small}>
    <text x=${x + (small ? 5 : 30)} y=${y + (small ? 19 : 28)}>${rank}</text>
    <path d=${placed(view.frame.paths[suit], { x: x + right, y: y + down }, scale)} />
  </g>`;
}

/** @param {Point} corner @param {Square} square @param {Look} look */
function overlayNumber({ x, y }, { card }, { side, number }) {
  const down = side ? 56 : card ? 48 : 38;
  return svg`<text class="t-number" ?data-long=${number.length > 4} x=${x + 30} y=${y + down}>${number}</text>`;
}

/** @param {View} view @param {Square} square @param {Look} look */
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
