// The sum of one window, taken apart: the weights, which can be changed here, each product, and the running sum.
import { html, noChange } from "lit-html";
import { live } from "lit-html/directives/live.js";
import { scoreText, short } from "./scan-numbers.js";
import { steer, valueUnder } from "./scan-state.js";

/** @import {View} from "../view.js" */
/** @import {Scan} from "../protocol.js" */
/** @import {Progress} from "./scan-state.js" */

/** @param {View} view @param {Scan} scan @param {Progress} now */
export function sums(view, scan, { kernel, row, column, scores, step: place, shownThreshold }) {
  const width = kernel[0].length;
  const weights = kernel.flat();
  const cellAt = (/** @type {number} */ index) =>
    /** @type {[number, number]} */ ([Math.floor(index / width), index % width]);
  const products = kernel.flatMap((line, down) =>
    line.map((weight, right) => weight * valueUnder(scan, weight, row + down, column + right)),
  );
  let sum = 0;
  const lastTerm = products.findLastIndex((product) => product !== 0);
  const running = products.map((product, index) => {
    sum += product;
    return index < lastTerm ? short(sum) : scoreText(scores[place], shownThreshold);
  });
  const chosen = Math.min(view.ui.scan.chosen, weights.length - 1);
  const step = weights.every(Number.isInteger) ? 1 : 0.1;

  const nudge = (/** @type {string} */ word, /** @type {string} */ sign, /** @type {number} */ value) =>
    html`<button type="button" class="t-button" data-action=${word} aria-label=${view.say(word)} title=${view.say(word)}
      @click=${() => view.send({ type: "scan_weight", cell: cellAt(chosen), value, add: true })}>${sign}</button>`;
  const grid = (/** @type {string} */ word, /** @type {unknown[]} */ cells) =>
    html`<div role="group" aria-label=${view.say(word)}><span aria-hidden="true">${view.say(word)}</span>
      <div class="t-grid" data-sums=${word} style="--t-wide: ${width}">${cells}</div></div>`;
  const number = (/** @type {string} */ text) => html`<span data-sign=${Math.sign(Number(text))}>${text}</span>`;
  const fields = weights.map((weight, index) => weightField(view, weight, index, cellAt(index), index === chosen));

  return html`<details class="t-sums" ?open=${scan.name === null}><summary>${view.say("scan_sums")}</summary><div>
    ${grid("weights", fields)}${grid(
      "products",
      products.map((product) => number(short(product))),
    )}${grid("running_sum", running.map(number))}</div>
    <p class="t-row t-nudge">${nudge("weight_down", "−", -step)}${nudge("weight_up", "+", step)}</p></details>`;
}

/** @param {View} view @param {number} weight @param {number} index @param {[number, number]} cell @param {boolean} chosen */
function weightField(view, weight, index, cell, chosen) {
  const change = (/** @type {{target: HTMLInputElement}} */ { target }) => {
    const value = target.valueAsNumber;
    if (Number.isFinite(value)) view.send({ type: "scan_weight", cell, value, add: false });
  };
  const digits = short(weight, 4);
  // While someone types, the answer to an earlier key must not overwrite the field.
  const text = chosen && view.ui.scan.typing ? noChange : live(digits);
  // A field can lose the focus in the middle of a drawing, so that is noted after it.
  const blur = () => queueMicrotask(() => view.ui.scan.chosen === index && steer(view, { typing: false }));
  return html`<input type="number" step="any" data-weight=${cell.join(" ")} data-sign=${Math.sign(weight)} ?data-chosen=${chosen}
    style="--t-digits: ${digits.length}" aria-label=${view.say("weight_at", { row: cell[0], column: cell[1] })} .value=${text}
    @focus=${() => steer(view, { chosen: index, typing: true })} @blur=${blur} @change=${change}>`;
}
