// The tracer beside the board: its controls, the code with the current line, what that line reads, and the variables.
import { html, nothing } from "lit-html";
import { guard } from "lit-html/directives/guard.js";
import { live } from "lit-html/directives/live.js";
import { button, panel, speedSlider } from "../parts.js";
import { goTo, moment, PACES, playhead, steer, THE_END } from "./playhead.js";

/** @import {View} from "../view.js" */
/** @import {Look, TraceScene as Trace} from "../protocol.js" */

const MOST_SQUARES_LISTED = 5;
const KEYWORDS =
  "and|as|break|continue|def|elif|else|except|for|from|if|import|in|is|lambda|not|or|pass|return|try|while|with|yield";
const TOKENS = new RegExp(`("[^"]*"|'[^']*'|#.*|\\b(?:${KEYWORDS})\\b)`);

/** @param {string} text */
function coloured(text) {
  return text.split(TOKENS).map((part, index) => {
    if (index % 2 === 0 || /^["']/.test(part)) return part;
    return part.startsWith("#") ? html`<i>${part}</i>` : html`<b>${part}</b>`;
  });
}

/** @param {View} view @param {Trace} trace */
function controls(view, trace) {
  const { step, playing, speed } = playhead(view, trace);
  const last = trace.steps.length - 1;
  const go = (/** @type {number} */ to) => () => goTo(view, trace, to);
  const toggle = () => goTo(view, trace, step === last ? 0 : step, !playing);
  const nextMatch = trace.found.find(([at]) => at > step)?.[0];
  const place = view.say("step_of", { n: step + 1, total: last + 1 });
  return html`<div class="t-row">
      ${button(view, "first", go(0), { icon: true, enabled: step > 0 })}
      ${button(view, "back", go(step - 1), { icon: true, enabled: step > 0 })}
      ${button(view, playing ? "pause" : "play", toggle, { icon: true, main: true })}
      ${button(view, "forward", go(step + 1), { icon: true, enabled: step < last })}
      ${button(view, "last", go(THE_END), { icon: true, enabled: step < last })}
      ${trace.onBoard ? button(view, "next_match", go(nextMatch ?? step), { enabled: nextMatch !== undefined }) : nothing}
      ${speedSlider(view, speed, PACES.length, (value) => steer(view, { speed: value }))}
    </div>
    <label class="t-scrub"><span>${place}</span>
      <input type="range" name="step" min="0" max=${last} .value=${live(String(step))} aria-valuetext=${place}
        @input=${(/** @type {{target: HTMLInputElement}} */ event) => goTo(view, trace, Number(event.target.value))}></label>`;
}

/** @param {View} view @param {Trace} trace @param {number} current @param {boolean} failed */
function code(view, trace, current, failed) {
  return html`<div class="t-code" style="--t-lines: ${trace.code.length}" role="group" tabindex="0" aria-label=${view.say("trace_code")}>${trace.code.map(
    ([number, text, starts], row) => html`<div ?data-starts=${starts} ?data-failed=${failed && row === current}
      aria-current=${row === current ? "step" : nothing}><span>${number}</span><code
      style="--t-indent: ${text.length - text.trimStart().length}">${guard([text], () => coloured(text.trimStart()))}</code></div>`,
  )}</div>`;
}

/** @param {View} view @param {[number | null, number | null]} cell */
function pastTheEdge(view, [row, column]) {
  const asked = column === null ? `[${row}]` : `[${row ?? ":"}, ${column}]`;
  const last = { row: view.frame.rows - 1, column: view.frame.columns.length - 1 };
  return html`<p class="t-past">${view.say("past_the_edge", { asked, ...last })}</p>`;
}

/** What the current line reads, in words. @param {View} view @param {Trace} trace @param {Look} look */
function reading(view, { contents }, { squares, wraps, clipped, outside }) {
  const { frame } = view;
  const index = (/** @type {number} */ place) => `[${frame.squares[place].row}, ${frame.squares[place].column}]`;
  const square = (/** @type {number} */ place) => html` <mark><code>${index(place)}</code> ${contents[place]}</mark>`;
  const round = wraps.find(([, row, column]) => row < 0 || column < 0);
  const wrapping = round
    ? view.say("wraps_round", { asked: `[${round[1]}, ${round[2]}]`, square: index(round[0]) })
    : wraps.length > 0 && view.say("wraps_in_part");
  const warning = wrapping || (clipped && view.say("slice_clipped"));
  const listed = squares.length > 0 && squares.length <= MOST_SQUARES_LISTED;
  const said = listed ? "reads_these" : squares.length ? "reads_many" : "reads_nothing";
  const read = html`<p>${view.say(said, { n: squares.length })}${listed ? squares.map(square) : nothing}</p>`;
  return html`${outside && !squares.length ? nothing : read}${outside ? pastTheEdge(view, outside) : nothing}
    ${warning ? html`<p class="t-wraps">${warning}</p>` : nothing}`;
}

/** The matches so far, the switch for the map of reads, and what the colours mean.
 * @param {View} view @param {Trace} trace @param {number} found */
function tally(view, trace, found) {
  const { map } = playhead(view, trace);
  const text = view.say("never_read", { n: trace.reads.filter((count) => !count).length });
  // Of a comprehension only the finished list is seen, so until then the number is not known.
  const isCounted = found > 0 || trace.found.some(([at]) => at < trace.steps.length - 1);
  const keys = map ? ["key_never"] : ["key_now", "key_before"];
  return html`<div class="t-row t-keys">
    ${button(view, "never_read", () => steer(view, { map: !map, playing: false }), { pressed: map, text })}
    ${keys.map((key) => html`<span data-key=${key}>${view.say(key)}</span>`)}
    ${map ? html`<span>${view.say("key_count")}</span>` : nothing}
    ${!map && isCounted ? html`<strong data-key="match">${view.say("matches_so_far", { n: found })}</strong>` : nothing}
  </div>`;
}

/** The arrow keys step, wherever in the panel the focus is. @param {View} view @param {Trace} trace @param {KeyboardEvent} event */
function onKey(view, trace, event) {
  const { step } = playhead(view, trace);
  const to = {
    ArrowLeft: step - 1,
    ArrowUp: step - 1,
    ArrowRight: step + 1,
    ArrowDown: step + 1,
    Home: 0,
    End: THE_END,
  }[event.key];
  if (to === undefined || event.target instanceof HTMLInputElement || event.altKey || event.metaKey) return;
  event.preventDefault();
  event.stopPropagation();
  goTo(view, trace, to);
}

/** @param {View} view @param {Trace} trace */
export function tracer(view, trace) {
  const { step, playing } = playhead(view, trace);
  const { row, name, look, variables, changed, found } = moment(trace, step);
  const failed = trace.failed && step === trace.steps.length - 1;
  const stepping = html`${controls(view, trace)}${code(view, trace, row, failed)}
    ${trace.onBoard ? html`<div class="t-reads" aria-live=${playing ? "off" : "polite"}>${reading(view, trace, look)}</div>` : nothing}
    <ul class="t-variables" tabindex="0" aria-label=${view.say("trace_variables", { name })}>
      ${[...variables].map(([key, text]) => html`<li ?data-changed=${changed.has(key)}><b>${key}</b> = ${text}</li>`)}</ul>`;
  const content = html`<div class="t-stepping" data-step=${step}
    @keydown=${(/** @type {KeyboardEvent} */ event) => onKey(view, trace, event)}>
    ${trace.steps.length ? stepping : nothing} ${trace.onBoard ? tally(view, trace, found.length) : nothing}
    ${trace.remarks.map((text) => html`<p class="t-remark" data-tone="warning">${text}</p>`)}
    ${trace.live ? html`<p class="t-remark t-outcome" data-tone=${trace.outcome.tone}>${trace.outcome.text}</p>` : nothing}
  </div>`;
  const close = trace.live ? () => view.send({ type: "close_trace" }) : null;
  return panel(view, "tracer", `${view.say("tracer")}: ${trace.name}`, content, { close });
}
