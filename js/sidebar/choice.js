// The ways to crown, when a pawn finishes figures that exclude each other.
import { html, nothing, svg } from "lit-html";
import { centre } from "../board/geometry.js";
import { button, once } from "../parts.js";

/** @import {View} from "../view.js" */
/** @import {FigureOutline, Scene} from "../protocol.js" */

/** Show outlines on the board while a button is pointed at or focused. @param {View} view @param {string[]} outlines */
export function previewing(view, outlines) {
  // Leaving can happen in the middle of a redraw, which must not start another.
  const show = (/** @type {string[]} */ preview) => () => queueMicrotask(() => view.update({ preview }));
  return { on: show(outlines), off: show([]) };
}

/** A small map of all the pawns that are in question, with one option's filled in.
 * @param {View} view @param {string[]} all @param {FigureOutline[]} figures */
function thumbnail(view, all, figures) {
  const points = all.map((name) => ({ name, ...centre(view.frame, name) }));
  const [xs, ys] = [points.map(({ x }) => x), points.map(({ y }) => y)];
  const [left, top] = [Math.min(...xs) - 38, Math.min(...ys) - 38];
  const taken = figures.flatMap((figure) => figure.squares);
  return html`<svg viewBox="${left} ${top} ${Math.max(...xs) + 38 - left} ${Math.max(...ys) + 38 - top}" aria-hidden="true">
    ${points.map(({ name, x, y }) => svg`<circle cx=${x} cy=${y} r="20" ?data-taken=${taken.includes(name)} />`)}
    ${figures.map(({ outline }) => svg`<path d=${outline} />`)}</svg>`;
}

/** @param {View} view @param {NonNullable<Scene["choice"]>} offer */
export function choice(view, { options, side, more }) {
  const all = [...new Set(options.flat().flatMap((figure) => figure.squares))];
  return html`<div class="t-choice" role="group" aria-label=${view.say("choose_crowning")} data-color=${side}>
    <div class="t-heading"><strong>${view.say("choose_crowning")}</strong>
      ${button(view, "cancel", () => view.send({ type: "undo" }))}</div>
    <div class="t-options">${options.map((figures, option) => {
      const { on, off } = previewing(
        view,
        figures.map((figure) => figure.outline),
      );
      return html`<button type="button" class="t-button" data-choice=${option} @pointerenter=${on} @focus=${on}
        @pointerleave=${off} @click=${once(() => view.send({ type: "choose", option }))}>
        ${thumbnail(view, all, figures)}<span>${figures.map((figure) => figure.squares.join(" ")).join(" + ")}</span>
      </button>`;
    })}</div>
    ${more ? html`<p class="t-help">${view.say("more_crownings")}</p>` : nothing}
  </div>`;
}
