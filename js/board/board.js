// The board as a stack of SVG sheets: the felt, each row of squares, and the layers that are drawn over them.
// A browser repaints an SVG as a whole, so in one sheet a move would cost as much as all the squares.
import { html, nothing, svg } from "lit-html";
import { guard } from "lit-html/directives/guard.js";
import { RIM, SQUARE } from "./geometry.js";
import { layers } from "./layers.js";
import { isPainting } from "./play.js";
import { pointerHandlers } from "./pointer.js";
import { squareRows } from "./squares.js";

/** @import {View} from "../view.js" */
/** @import {Frame} from "../types.js" */

/** Letters and numbers all round. A blank board has its array indices below and on the right. @param {Frame} frame */
function rim({ columns, rows, squares }) {
  const blank = !squares[0].card;
  const [right, bottom] = [columns.length * SQUARE, rows * SQUARE];
  return svg`<rect class="t-felt" x=${-RIM} y=${-RIM} width=${right + 2 * RIM} height=${bottom + 2 * RIM} rx="22" />
    ${columns.map((letter, column) => {
      const x = (column + 0.5) * SQUARE;
      return svg`<text class="t-rim" x=${x} y="-8">${letter}</text>
        <text class="t-rim" ?data-index=${blank} x=${x} y=${bottom + 20}>${blank ? column : letter}</text>`;
    })}
    ${Array.from({ length: rows }, (_, row) => {
      const y = (row + 0.5) * SQUARE + 7;
      return svg`<text class="t-rim" x="-14" y=${y}>${row + 1}</text>
        <text class="t-rim" ?data-index=${blank} x=${right + 14} y=${y}>${blank ? row : row + 1}</text>`;
    })}`;
}

/** @param {View} view */
export function board(view) {
  const { frame, ui } = view;
  const on = pointerHandlers(view);
  const viewBox = [-RIM, -RIM, frame.columns.length * SQUARE + 2 * RIM, frame.rows * SQUARE + 2 * RIM].join(" ");
  const rows = squareRows(view).map((cells) => html`<svg viewBox=${viewBox} role="row">${cells}</svg>`);
  return html`<div class="t-sheets" data-jp-suppress-context-menu
    data-tool=${isPainting(view) ? "paint" : ui.picking ? "pick" : nothing}
    @click=${on.click} @pointerdown=${on.down} @pointermove=${on.move} @pointerup=${on.up}
    @pointercancel=${on.cancel} @pointerleave=${on.leave} @contextmenu=${on.contextMenu}>
    <svg viewBox=${viewBox} aria-hidden="true">${guard([frame], () => rim(frame))}</svg>
    <div role="grid" aria-multiselectable="true" aria-label=${view.say(frame.squares[0].card ? "board" : "pad")}
      @focusin=${on.focus}>${rows}</div>
    <svg class="t-layers" viewBox=${viewBox} aria-hidden="true">${layers(view)}</svg>
  </div>`;
}
