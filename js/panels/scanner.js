// The scanner's panel: a kernel slides over the board, its response map fills in, and a threshold picks the detections.
import { html, nothing, svg } from "lit-html";
import { live } from "lit-html/directives/live.js";
import { button, panel, shapeIcon, speedSlider } from "../parts.js";
import { scoreText } from "./scan-numbers.js";
import { DELAYS_MS, progress, steer } from "./scan-state.js";
import { sums } from "./scan-sums.js";
import { outcomeForm } from "./scan-window.js";

/** @import {View} from "../view.js" */
/** @import {ShapeCells, Scan} from "../protocol.js" */
/** @import {Progress} from "./scan-state.js" */

/** @param {View} view @param {Scan} scan */
export function scanner(view, scan) {
  const now = progress(view, scan);
  const [rows, columns] = [now.kernel.length, now.kernel[0].length];
  const sizes = { rows, columns, height: scan.values.length, width: scan.values[0].length };
  const content = html`${scan.name === null ? nothing : orientations(view, scan)}
    ${
      now.scores.length
        ? html`${controls(view, now)}${sums(view, scan, now)}${slider(view, scan, now)}
          ${tally(view, now)}${responseMap(view, now)}`
        : html`<p class="t-help">${view.say("no_fit", sizes)}</p>`
    }`;
  const title = scan.name === null ? view.say("scanner") : `${view.say("scanner")}: ${scan.name}`;
  return panel(view, "scanner", title, content, { close: () => view.send({ type: "close_scan" }) });
}

/** @param {View} view @param {Scan} scan */
function orientations(view, scan) {
  const choice = (/** @type {number[][]} */ kernel, /** @type {number} */ orientation) => {
    /** @type {(wanted: number) => ShapeCells} */
    const cells = (wanted) =>
      kernel.flatMap((line, row) => line.flatMap((weight, column) => (weight === wanted ? [[row, column]] : [])));
    const name = view.say("orientation_n", { n: orientation });
    const turn = () => {
      steer(view, { orientation, step: 0 });
      view.send({ type: "scan_orientation", value: orientation });
    };
    return html`<button type="button" class="t-button" data-orientation=${orientation} aria-label=${name} title=${name}
      aria-pressed=${orientation === view.ui.scan.orientation} @click=${turn}>${shapeIcon(cells(1), "done", cells(-1))}</button>`;
  };
  return html`<div class="t-row t-kernels" role="group" aria-label=${view.say("kernel")}>${scan.kernels.map(choice)}</div>`;
}

/** @param {View} view @param {Progress} now */
function controls(view, { scores, step, threshold, exact }) {
  const { playing, speed } = view.ui.scan;
  const atEnd = step >= scores.length - 1;
  const next = scores.findIndex((score, index) => index > step && score >= threshold);
  const go = (/** @type {number} */ to) => () => steer(view, { step: to, playing: false });
  const toggle = () => steer(view, { playing: !playing, step: atEnd ? 0 : step, all: false });
  return html`<div class="t-row">
      ${button(view, "back", go(step - 1), { icon: true, enabled: step > 0 })}
      ${button(view, playing ? "pause" : "play", toggle, { icon: true, main: true })}
      ${button(view, "forward", go(step + 1), { icon: true, enabled: !atEnd })}
      ${button(view, "next_match", go(next), { enabled: next >= 0, text: view.say(exact ? "next_match" : "next_detection") })}
      ${speedSlider(view, speed, DELAYS_MS.length, (value) => steer(view, { speed: value }))}
    </div>`;
}

/** The detections follow the slider at once. Python hears of it when it is let go.
 * @param {View} view @param {Scan} scan @param {Progress} now */
function slider(view, scan, { threshold, shownThreshold }) {
  const [low, high, step] = scan.slider;
  const move = (/** @type {{target: HTMLInputElement}} */ { target: { valueAsNumber } }) =>
    steer(view, { threshold: valueAsNumber === scan.threshold ? null : valueAsNumber, all: true });
  const send = (/** @type {{target: HTMLInputElement}} */ { target }) =>
    view.send({ type: "scan_threshold", value: target.valueAsNumber });
  return html`<label class="t-field t-threshold"><span>${view.say("threshold")}</span>
    <input type="range" name="threshold" min=${low} max=${high} step=${step} .value=${live(String(threshold))}
      aria-valuetext=${shownThreshold} @input=${move} @change=${send}><b aria-hidden="true">${shownThreshold}</b></label>`;
}

/** @param {View} view @param {Progress} now */
function tally(view, { scores, outcomes, step, row, column, threshold, shownThreshold, exact, hasTruth }) {
  const count = (/** @type {string} */ outcome) => ({ n: outcomes.filter((other) => other === outcome).length });
  const key = (/** @type {string} */ outcome) =>
    html`<span data-count=${outcome}><svg viewBox="-1 -1 22 22" data-outcome=${outcome} aria-hidden="true"
      >${outcomeForm(outcome)}</svg>${view.say(`scan_${outcome}`, count(outcome))}</span>`;
  const found = exact ? "matches_so_far" : outcomes.length < scores.length ? "detections_so_far" : "detections";
  const fields = { row, column, score: scoreText(scores[step], shownThreshold), size: threshold };
  return html`<p class="t-tally" aria-live=${view.ui.scan.playing ? "off" : "polite"}>
    <strong>${view.say(exact ? "window_score" : "window_sum", fields)}</strong>
    ${scores[step] >= threshold ? html`<mark>${view.say(exact ? "match" : "detected")}</mark>` : nothing}
    <span class="t-counts">${hasTruth ? ["hit", "miss", "false"].map(key) : view.say(found, count("found"))}</span></p>`;
}

/** @param {View} view @param {Progress} now */
function responseMap(view, { scores, outcomes, step, width, height, threshold, shownThreshold, exact }) {
  const most = exact ? threshold : Math.max(...scores.map(Math.abs)) || 1;
  const cell = (/** @type {number} */ score, /** @type {number} */ index) => {
    const seen = index < outcomes.length;
    const text = seen ? scoreText(score, shownThreshold, most >= 100 ? 0 : most > 1 ? 1 : 2) : "";
    return svg`<g transform="translate(${(index % width) * 20} ${Math.floor(index / width) * 20})"
      data-score=${seen ? score : nothing} data-sign=${Math.sign(score)} data-outcome=${outcomes[index] || nothing}
      ?data-match=${seen && score >= threshold} ?data-here=${index === step}
      style="--t-heat: ${Math.round((100 * Math.abs(score)) / most)}%" @click=${() => steer(view, { step: index, playing: false })}>
      <rect x="1" y="1" width="18" height="18" rx="3" />${outcomeForm(outcomes[index])}
      <text x="10" y="10" dy=".36em" font-size=${Math.min(13, 30 / (text.length || 1))}>${text}</text></g>`;
  };
  return html`<svg class="t-response" viewBox="0 0 ${width * 20} ${height * 20}" role="img"
    aria-label=${view.say("response")}>${scores.map(cell)}</svg>`;
}
