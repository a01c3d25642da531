// The rules in short, with pictures of the shapes.
import { html } from "lit-html";
import { shapeIcon } from "../parts.js";

/** @import {View} from "../view.js" */
/** @import {ShapeCells, Frame} from "../protocol.js" */

/** @param {Frame["shapes"]} shapes @param {(orientations: ShapeCells[]) => ShapeCells[]} pick */
function gallery(shapes, pick) {
  return html`<div class="t-gallery" data-color="red">${shapes.map(
    ({ name, orientations }) => html`<div>
      <span class="t-row t-shapes">${pick(orientations).map((cells) => shapeIcon(cells))}</span>${name}</div>`,
  )}</div>`;
}

/** @param {View} view @param {string} text */
function goal(view, text) {
  const own = view.scene.ownShapes;
  if (own?.length) return [view.say("own_goal_rule"), gallery(own, (all) => all)];
  // The standard shapes list their straight orientations first, and then as many diagonal ones.
  return [text, gallery(view.frame.shapes, (all) => all.filter((_, index) => index === 0 || index === all.length / 2))];
}

/** @param {View} view */
export function rules(view) {
  return html`<div class="t-rules">${view.frame.rules.map(
    ({ title, text, shapes }) => html`<strong>${title}</strong><div>${shapes ? goal(view, text) : text}</div>`,
  )}</div>`;
}
