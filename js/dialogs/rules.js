// The rules in short, with pictures of the shapes.
import { html, nothing } from "lit-html";
import { shapeIcon } from "../parts.js";

/** @import {View} from "../view.js" */

/** @param {View} view */
export function rules({ frame }) {
  const pictures = html`<div class="t-gallery" data-color="red">${frame.shapes.map(
    ({ name, orientations }) => html`<div><span class="t-row t-shapes">
      ${orientations.filter((_, index) => index % Math.ceil(orientations.length / 2) === 0).map((cells) => shapeIcon(cells))}
      </span>${name}</div>`,
  )}</div>`;
  return html`<div class="t-rules">${frame.rules.map(
    ({ title, text, shapes }) => html`<strong>${title}</strong><div>${text}${shapes ? pictures : nothing}</div>`,
  )}</div>`;
}
