// The buttons that choose what a click paints.
import { html } from "lit-html";
import { pawnIcon } from "../parts.js";

/** @import {View} from "../view.js" */

/** On a pattern board red is the mask, and blue is blocked. */
export const PAD_BRUSHES = ["red", "blue"];

/** @param {View} view @param {string} brush */
export function takeBrush(view, brush) {
  view.update({ brush, crownAt: null, selecting: false });
}

/** @param {View} view @param {string[]} names */
export function brushes(view, names) {
  const label = (/** @type {string} */ brush) => view.say(view.scene.mode === "pad" ? `brush_${brush}` : brush);
  return html`<div class="t-row t-brushes" role="group" aria-label=${view.say("brush")}>${names.map(
    (brush) => html`<button type="button" class="t-button" data-brush=${brush} aria-pressed=${view.ui.brush === brush}
      aria-label=${label(brush)} title=${label(brush)} @click=${() => takeBrush(view, brush)}>
      ${brush === "erase" || brush === "crown" ? view.say(brush) : pawnIcon(view, brush)}</button>`,
  )}</div>`;
}
