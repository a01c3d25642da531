// The scanner: a kernel slides over the board, and its response map fills in. Python did the sums.
import { html, nothing, svg } from "lit-html";
import { SQUARE } from "../board/geometry.js";
import { button, panel, shapeIcon, speedSlider } from "../parts.js";

/** @import {View} from "../view.js" */
/** @import {Scan, Ui} from "../types.js" */

const DELAYS_MS = [1500, 900, 500, 300, 150, 70, 25];

/** Where the window is, and what it has seen. @param {View} view @param {Scan} scan */
function progress({ ui }, scan) {
  const response = scan.responses[ui.scan.orientation];
  const scores = response.flat();
  const step = Math.min(ui.scan.step, scores.length - 1);
  const width = response[0]?.length || 1;
  return { response, scores, step, width, row: Math.floor(step / width), column: step % width };
}

/** @param {View} view @param {Partial<Ui["scan"]>} changes */
function steer(view, changes) {
  view.update({ scan: { ...view.ui.scan, ...changes } });
}

/** While playing, take the next step after a moment; a longer one on a match. @param {View} view */
export function tickScanner(view) {
  const { scan } = view.scene;
  const { playing, speed, id, orientation } = view.ui.scan;
  if (!scan || !playing) {
    view.schedule("scan", "", 0, () => {});
    return;
  }
  const { scores, step } = progress(view, scan);
  const delay = DELAYS_MS[speed - 1] * (scores[step] === scan.size ? 4 : 1);
  view.schedule("scan", [id, orientation, step, speed].join(), delay, () =>
    steer(view, step + 1 < scores.length ? { step: step + 1 } : { playing: false }),
  );
}

/** The window on the board, with a tick or a cross on each cell of the kernel. @param {View} view @param {Scan} scan */
export function scanWindow(view, scan) {
  const { scores, step, row, column } = progress(view, scan);
  if (!scores.length) return nothing;
  const kernel = scan.kernels[view.ui.scan.orientation];
  const [height, width] = [0, 1].map((axis) => (Math.max(...kernel.map((cell) => cell[axis])) + 1) * SQUARE);
  return svg`<g class="t-window" data-window="${row} ${column}" ?data-match=${scores[step] === scan.size}
    transform="translate(${column * SQUARE} ${row * SQUARE})">
    <rect class="t-casing" width=${width} height=${height} rx="9" /><rect class="t-line" width=${width} height=${height} rx="9" />
    ${kernel.map(([down, right]) => {
      const hit = scan.mask[row + down][column + right] === "1";
      return svg`<g data-hit=${hit} transform="translate(${right * SQUARE} ${down * SQUARE})">
        <rect x="4" y="4" width="52" height="52" rx="6" /><circle cx="43" cy="43" r="12" />
        <path d=${hit ? "m37 43 4 5 8-9" : "m38 38 10 10m0-10-10 10"} /></g>`;
    })}</g>`;
}

/** @param {View} view @param {Scan} scan */
function responseMap(view, scan) {
  const { response, scores, step, width } = progress(view, scan);
  return html`<svg class="t-response" viewBox="0 0 ${width * 20} ${response.length * 20}" role="img"
    aria-label=${view.say("response")}>${scores.map((score, index) => {
      const seen = index <= step;
      return svg`<g transform="translate(${(index % width) * 20} ${Math.floor(index / width) * 20})"
        data-score=${seen ? score : nothing} ?data-match=${seen && score === scan.size} ?data-here=${index === step}
        style="--t-heat: ${Math.round((100 * score) / scan.size)}%" @click=${() => steer(view, { step: index, playing: false })}>
        <rect x="1" y="1" width="18" height="18" rx="3" /><text x="10" y="15">${seen ? score : ""}</text></g>`;
    })}</svg>`;
}

/** @param {View} view @param {Scan} scan */
function controls(view, scan) {
  const { scores, step } = progress(view, scan);
  const { playing, speed } = view.ui.scan;
  const atEnd = step >= scores.length - 1;
  const nextMatch = scores.indexOf(scan.size, step + 1);
  const go = (/** @type {number} */ to) => () => steer(view, { step: to, playing: false });
  const toggle = () => steer(view, { playing: !playing, step: atEnd ? 0 : step });
  return html`<div class="t-row">
      ${button(view, "back", go(step - 1), { icon: true, enabled: step > 0 })}
      ${button(view, playing ? "pause" : "play", toggle, { icon: true, main: true })}
      ${button(view, "forward", go(step + 1), { icon: true, enabled: !atEnd })}
      ${button(view, "next_match", go(nextMatch), { enabled: nextMatch >= 0 })}
      ${speedSlider(view, speed, DELAYS_MS.length, (value) => steer(view, { speed: value }))}
    </div>`;
}

/** @param {View} view @param {Scan} scan */
export function scanner(view, scan) {
  const { scores, step, row, column } = progress(view, scan);
  const found = scores.slice(0, step + 1).filter((score) => score === scan.size).length;
  const kernels = scan.kernels.map(
    (cells, orientation) => html`<button type="button" class="t-button" data-orientation=${orientation}
      aria-pressed=${orientation === view.ui.scan.orientation} aria-label=${view.say("orientation_n", { n: orientation })}
      title=${view.say("orientation_n", { n: orientation })}
      @click=${() => steer(view, { orientation, step: 0 })}>${shapeIcon(cells)}</button>`,
  );
  const content = html`<div class="t-row t-kernels" role="group" aria-label=${view.say("kernel")}>${kernels}</div>
    ${
      scores.length
        ? html`${controls(view, scan)}
          <p class="t-tally" aria-live=${view.ui.scan.playing ? "off" : "polite"}>
            <strong>${view.say("window_score", { row, column, score: scores[step], size: scan.size })}</strong>
            ${scores[step] === scan.size ? html`<mark>${view.say("match")}</mark>` : nothing}
            <span>${view.say("matches_so_far", { n: found })}</span></p>
          ${responseMap(view, scan)}`
        : html`<p class="t-help">${view.say("no_fit")}</p>`
    }`;
  const close = () => view.send({ type: "close_scan" });
  return panel(view, "scanner", `${view.say("scanner")}: ${scan.name}`, content, { close });
}
