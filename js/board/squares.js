// The squares, with their cards and pawns. Each is redrawn only when its own look changes.
import { nothing, svg } from "lit-html";
import { guard } from "lit-html/directives/guard.js";
import { keyed } from "lit-html/directives/keyed.js";
import { live } from "lit-html/directives/live.js";
import { cardName, cardParts, pawn, SIDES } from "../parts.js";
import { SQUARE } from "./geometry.js";
import { targets } from "./play.js";

/** @import {View} from "../view.js" */
/** @import {Square} from "../types.js" */

/**
 * @typedef {object} Look
 * @property {string} side
 * @property {boolean} crowned
 * @property {boolean} last
 * @property {string} target "place", "capture", "claim", or empty.
 * @property {boolean} lit The target belongs to the picked card.
 * @property {boolean} selected
 * @property {boolean} cursor
 * @property {string} fill
 * @property {string} number
 * @property {string} marked
 */

/** @param {View} view */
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
      selected: Boolean(scene.selected?.includes(name)),
      cursor: name === cursor,
      fill,
      number,
      marked: marked.get(name) ?? "",
    };
    rows[square.row] ??= [];
    rows[square.row].push(guard([frame, ...Object.values(look)], () => cell(view, square, look)));
  });
  return rows.filter(Boolean).map((cells) => svg`<g role="row">${cells}</g>`);
}

/** @param {View} view @param {Square} square @param {Look} look */
function cell(view, square, look) {
  const { side, target, number } = look;
  return svg`<g class="t-square" role="gridcell" tabindex=${live(look.cursor ? 0 : -1)}
    aria-label=${spoken(view, square, look)} aria-selected=${look.selected}
    transform="translate(${square.column * SQUARE} ${square.row * SQUARE})"
    data-square=${square.name} data-side=${side || nothing} data-color=${side || nothing} ?data-crowned=${look.crowned} ?data-last=${look.last}
    data-target=${target || nothing} ?data-lit=${look.lit} ?data-joker=${square.card === "JK"}>
    <rect class="t-tile" width=${SQUARE} height=${SQUARE} rx="8" style=${look.fill && !look.crowned ? `fill: ${look.fill}` : nothing} />
    ${square.card ? face(view, square.card, Boolean(side || number)) : nothing}
    ${side ? keyed(side, piece(view, square, look)) : nothing}
    ${number && !(side && number === "0") ? svg`<text class="t-number" ?data-long=${number.length > 4} x="30" y=${side ? 56 : square.card ? 48 : 38}>${number}</text>` : nothing}
    ${target ? targetMark(target, Boolean(number)) : nothing}
    <rect class="t-ring" x="3" y="3" width="54" height="54" rx="6" />
  </g>`;
}

/** @param {View} view @param {Square} square @param {Look} look */
function piece(view, square, look) {
  const place = square.card ? "translate(30 38.5) scale(.375)" : "translate(30 29.5) scale(.48)";
  return svg`<g transform=${place}>${pawn(view, look.side, look.crowned)}</g>`;
}

/** The printed card, which moves to the top edge to stay readable above a pawn.
 * @param {View} view @param {string} card @param {boolean} small */
function face(view, card, small) {
  const { rank, suit, ink } = cardParts(card);
  const large = rank ? "translate(30 43) scale(.23)" : "translate(30 31) scale(.4)";
  return svg`<g class="t-face" data-ink=${ink} ?data-small=${small}>
    <text x=${small ? 5 : 30} y=${small ? 19 : 28}>${rank}</text>
    <path d=${view.frame.paths[suit]} transform=${small ? "translate(47.5 12) scale(.155)" : large} />
  </g>`;
}

/** A dot for a free square, and the corners of a gun sight for a capture.
 * @param {string} target @param {boolean} aboveNumber */
function targetMark(target, aboveNumber) {
  return target === "capture"
    ? svg`<path class="t-sight" d="M4 34V23H14M46 23H56V34M56 45V56H46M14 56H4V45" />`
    : svg`<circle class="t-dot" cx=${aboveNumber ? 33 : 50} cy=${aboveNumber ? 13 : 50} r="5.5" />`;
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
