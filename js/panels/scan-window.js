// The scanner on the board: its window, and a frame around each window that it has detected or missed.
import { nothing, svg } from "lit-html";
import { short } from "./scan-numbers.js";
import { progress, valueUnder } from "./scan-state.js";

/** @import {View} from "../view.js" */
/** @import {Scan} from "../protocol.js" */
/** @import {Progress} from "./scan-state.js" */

const CIRCLE = "M1 10a9 9 0 1 0 18 0a9 9 0 1 0-18 0";

/** @type {Record<string, string>} In a box of 20 × 20. */
const FORMS = { found: CIRCLE, hit: CIRCLE, false: "M10-1 21 10 10 21-1 10Z", miss: "M2 2h16v16H2Z" };

/** @param {string} outcome */
export function outcomeForm(outcome) {
  return outcome ? svg`<path class="t-outcome" d=${FORMS[outcome]} />` : nothing;
}

/** @param {View} view @param {Scan} scan */
export function scanWindow(view, scan) {
  const now = progress(view, scan);
  const { scores, step, row, column, kernel } = now;
  if (!scores.length) return nothing;
  const size = view.frame.square;
  const [height, width] = [kernel.length * size, kernel[0].length * size];
  const cell = (/** @type {number} */ weight, /** @type {number} */ down, /** @type {number} */ right) => {
    const place = `translate(${right * size} ${down * size})`;
    if (!now.exact) return weightTag(place, weight);
    const isTaken = valueUnder(scan, weight, row + down, column + right) === 1;
    return weight ? tickOrCross(place, weight > 0 ? isTaken : !isTaken, weight < 0) : nothing;
  };
  const isPlain = now.exact && !now.hasTruth && !view.ui.scan.all;
  const [frames, forms] = isPlain ? [nothing, nothing] : detections(now, size);
  return svg`${frames}
    <g class="t-window" data-window="${row} ${column}" ?data-match=${scores[step] >= now.threshold}
      transform="translate(${column * size} ${row * size})">
      <rect class="t-casing" width=${width} height=${height} rx="9" /><rect class="t-line" width=${width} height=${height} rx="9" />
      ${kernel.map((weights, down) => weights.map((weight, right) => cell(weight, down, right)))}</g>${forms}`;
}

/** @param {string} place @param {boolean} hit @param {boolean} mustBeEmpty */
function tickOrCross(place, hit, mustBeEmpty) {
  return svg`<g data-hit=${hit} transform=${place}>
    <rect x="4" y="4" width="52" height="52" rx="6" stroke-dasharray=${mustBeEmpty ? "7 6" : nothing} /><circle cx="43" cy="43" r="12" />
    <path d=${hit ? "m37 43 4 5 8-9" : "m38 38 10 10m0-10-10 10"} /></g>`;
}

/** @param {string} place @param {number} weight */
function weightTag(place, weight) {
  return svg`<g class="t-weight-tag" data-sign=${Math.sign(weight)} transform=${place}>
    <rect x="2" y="1" width="56" height="18" rx="9" /><text x="30" y="16">×${short(weight)}</text></g>`;
}

/** A frame for each, and its form on the top left corner. @param {Progress} now @param {number} size */
function detections({ outcomes, kernel, width }, size) {
  const each = (/** @type {(outcome: string) => unknown} */ draw) =>
    outcomes.map((outcome, index) => {
      const place = `translate(${(index % width) * size} ${Math.floor(index / width) * size})`;
      return outcome ? svg`<g data-outcome=${outcome} transform=${place}>${draw(outcome)}</g>` : nothing;
    });
  const frame = () =>
    svg`<rect x="3" y="3" width=${kernel[0].length * size - 6} height=${kernel.length * size - 6} rx="8" />`;
  return [svg`<g class="t-detections">${each(frame)}</g>`, svg`<g class="t-detection-forms">${each(outcomeForm)}</g>`];
}
