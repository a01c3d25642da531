// The legal moves with their chances to win: the expert's estimates, or what came of playing them out.
// Pointing at a move shows its square, and a click plays it.
import { html, nothing } from "lit-html";
import { repeat } from "lit-html/directives/repeat.js";
import { button, once, panel, requestButton } from "../parts.js";
import { previewing } from "../sidebar/choice.js";

/** @import {View} from "../view.js" */
/** @import {AnalysisRow, ComparedMove, ComparisonScene} from "../protocol.js" */

const percent = (/** @type {number} */ share) => Math.round(100 * share);

/** Ask for more games each time that the last have come in. A closed page asks no more. @param {View} view */
export function tickPlayOut(view) {
  const { scene, ui } = view;
  const key = ui.playingOut ? `${scene.revision}/${scene.comparison?.games}` : "";
  view.schedule("play_out", key, 0, () => view.send({ type: "play_out" }));
}

/** @param {View} view @param {AnalysisRow} row @param {unknown} bar @param {string} amount */
function moveRow(view, { move, text, outline }, bar, amount) {
  const { on, off } = previewing(view, [outline]);
  const why = view.say("explain_move", { move: text });
  return html`<div class="t-rated" @pointerenter=${on} @focusin=${on} @pointerleave=${off}>
    <button type="button" class="t-chance" data-move=${move} @click=${once(() => view.send({ type: "move", move }))}>
      <span>${text}</span>${bar}<span>${amount}</span>
    </button>
    <button type="button" class="t-button" data-explain=${move} aria-label=${why} title=${why}
      @click=${() => view.send({ type: "explain", move })}>?</button>
  </div>`;
}

/** @param {View} view @param {AnalysisRow[]} rows */
function estimates(view, rows) {
  return rows.map((row) => {
    const bar = html`<span class="t-bar"><span style="width: ${percent(row.chance)}%"></span></span>`;
    return moveRow(view, row, bar, `${percent(row.chance)}%`);
  });
}

/** Each interval is a stretch of one scale, which runs from the lowest to the highest of them.
 * @param {View} view @param {ComparedMove[]} rows */
function intervals(view, rows) {
  const [least, most] = [Math.min(...rows.map(({ low }) => low)), Math.max(...rows.map(({ high }) => high))];
  const place = (/** @type {number} */ share) => (100 * (share - least)) / (most - least);
  // While the games come in, the rows stay where they were, so that a click hits the move that was meant.
  const order = view.scene.analysis?.map(({ move }) => move) ?? [];
  const shown = view.ui.playingOut ? rows.toSorted((a, b) => order.indexOf(a.move) - order.indexOf(b.move)) : rows;
  const draw = (/** @type {ComparedMove} */ row) => {
    const bar = html`<span class="t-interval" ?data-may-be-best=${row.mayBeBest}
      ><span style="left: ${place(row.low)}%; right: ${100 - place(row.high)}%"></span></span>`;
    const margin = Math.max(percent(row.chance - row.low), percent(row.high - row.chance), 1);
    return moveRow(view, row, bar, `${percent(row.chance)}% ±${margin}`);
  };
  return repeat(shown, ({ move }) => move, draw);
}

/** @param {View} view @param {ComparisonScene} [comparison] */
function controls(view, comparison) {
  const { playingOut } = view.ui;
  const toggle = () => view.update({ playingOut: !playingOut });
  if (playingOut) return button(view, "stop", toggle, { main: true });
  if (!comparison) return button(view, "play_out", toggle, { main: true });
  return html`${comparison.canGoOn ? button(view, "play_out", toggle, { main: true, text: view.say("play_out_more") }) : nothing}
    ${requestButton(view, "show_estimates", { type: "forget_play_out" })}`;
}

/** @param {View} view */
export function analysis(view) {
  const { analysis: rows, comparison } = view.scene;
  const title = view.say("analysis");
  if (!rows) return panel(view, "analysis", title, html`<p class="t-help">${view.say("no_analysis")}</p>`);
  const help = comparison
    ? view.say("played_out", { n: comparison.games.toLocaleString(view.frame.language), bots: comparison.bots })
    : view.say("win_chance");
  const content = html`<p class="t-help">${help}</p>
    <div class="t-list" ?data-compared=${Boolean(comparison)}
      >${comparison ? intervals(view, comparison.rows) : estimates(view, rows)}</div>
    ${view.ui.playingOut ? html`<progress value=${comparison?.games ?? 0} max=${comparison?.planned ?? 1} aria-label=${view.say("play_out")}></progress>` : nothing}
    <p class="t-conclusion" aria-live="polite">${view.ui.playingOut ? nothing : comparison?.conclusion}</p>`;
  return panel(view, "analysis", title, content, { tools: controls(view, comparison) });
}
