// Looking back at a round: a graph of one seat's chance, the weak moves, and the better move to try.
import { html, nothing } from "lit-html";
import { button, once, panel, pawnIcon, select } from "../parts.js";
import { previewing } from "../sidebar/choice.js";

/** @import {View} from "../view.js" */
/** @import {ReviewScene, ReviewPoint} from "../protocol.js" */

/** A finger covers several moves of a long game, so a click this near to a dot means the dot. */
const SNAP_PIXELS = 12;

/** @param {ReviewPoint} point */
function moveName({ number, text, side }) {
  return side ? `${number}. ${text}` : text;
}

/** The point that a click on the graph means. @param {ReviewPoint[]} points @param {MouseEvent} event */
function clickedPoint(points, { clientX, clientY, currentTarget }) {
  const box = /** @type {HTMLElement} */ (currentTarget).querySelector(".t-plot")?.getBoundingClientRect();
  if (!box) return points[0];
  const across = (/** @type {number} */ index) => box.left + (box.width * index) / (points.length - 1) - clientX;
  const distances = points.map(({ label, percent }, index) => {
    const toDot = Math.hypot(across(index), box.bottom - (box.height * percent) / 100 - clientY);
    return label && toDot < SNAP_PIXELS ? toDot - SNAP_PIXELS : Math.abs(across(index));
  });
  return points[distances.indexOf(Math.min(...distances))];
}

/** @param {View} view @param {ReviewScene} review @param {string} title */
function graph(view, { points, current, seat }, title) {
  const [last, here] = [points.length - 1, points.findIndex(({ id }) => id === current)];
  const at = here < 0 ? last : here;
  const go = (/** @type {ReviewPoint | undefined} */ point) => point && view.send({ type: "go", to: point.id });
  const onKey = (/** @type {KeyboardEvent} */ event) => {
    const to = { ArrowLeft: at - 1, ArrowDown: at - 1, ArrowRight: at + 1, ArrowUp: at + 1, Home: 0, End: last }[
      event.key
    ];
    if (to === undefined) return;
    event.preventDefault();
    event.stopPropagation();
    go(points[to]);
  };
  const x = (/** @type {number} */ index) => (100 * index) / last;
  const line = points.map(({ percent }, index) => `${x(index)},${100 - percent}`).join(" ");
  const dots = points.map(({ id, label, percent, side }, index) =>
    label
      ? html`<span class="t-weak" data-dot=${id} data-label=${label} data-color=${side}
          style="left: ${x(index)}%; bottom: ${percent}%"></span>`
      : nothing,
  );
  return html`<div class="t-graph" role="slider" tabindex="0" aria-label=${title} data-color=${view.scene.seats?.[seat].side}
    aria-valuemin="0" aria-valuemax=${last} aria-valuenow=${at}
    aria-valuetext=${view.say("review_point", { move: moveName(points[at]), percent: points[at].percent })}
    @keydown=${onKey} @click=${(/** @type {MouseEvent} */ event) => go(clickedPoint(points, event))}>
    <div class="t-axis"><span>100%</span><span>50%</span><span>0%</span></div>
    <div class="t-plot">
      <svg viewBox="0 0 100 100" preserveAspectRatio="none" aria-hidden="true">
        <polygon points="0,100 ${line} 100,100" /><path d="M0 50H100" /><polyline points=${line} />
      </svg>
      ${here < 0 ? nothing : html`<span class="t-here" style="left: ${x(here)}%"></span>`}${dots}
    </div>
  </div>`;
}

/** @param {ReviewPoint[]} points @param {boolean} over */
function helpWord(points, over) {
  if (points.length === 0) return "review_covered";
  if (points.length === 1) return "review_empty";
  return over ? "review_help" : "review_help_own";
}

/** What there is to say of the move on show. @param {View} view @param {ReviewScene} review */
function verdict(view, { points, current, end, trying, advice, over }) {
  const point = points.find(({ id }) => id === current);
  /** The button goes away with the position, so the focus moves to the graph. @param {() => void} action */
  const leaving = (action) =>
    once(() => {
      view.focus(".t-graph");
      action();
    });
  const back = leaving(() => view.send({ type: "go", to: end }));
  if (trying) return html`<p>${view.say("review_trying")}</p>${button(view, "back_to_game", back, { main: true })}`;
  if (!advice || !point) {
    const help = helpWord(points, over);
    return html`<p class="t-help">${view.say(help)}</p>${current === end ? nothing : button(view, "back_to_game", back)}`;
  }
  const { on, off } = previewing(view, [advice.outline]);
  const tryIt = leaving(() => view.send({ type: "try_better", node: current }));
  return html`<p><strong>${view.say(`label_${point.label}`)}: ${point.text}.</strong>
      ${view.say("review_loss", { loss: advice.loss, better: advice.better })} <span class="t-help">${advice.reason}</span></p>
    <span @pointerenter=${on} @pointerleave=${off} @focusin=${on} @focusout=${off}
      >${button(view, "try_better", tryIt, { main: true })}</span>`;
}

/** @param {View} view @param {ReviewScene} review */
function moveList(view, { points, current }) {
  const steps = points.slice(1).map(
    ({ id, number, text, side, label }) =>
      html`<button type="button" class="t-step" tabindex=${label ? 0 : -1} data-node=${id} data-label=${label || nothing}
        aria-current=${id === current ? "step" : nothing} @click=${() => view.send({ type: "go", to: id })}>
        <small>${number}</small>${side ? pawnIcon(view, side) : nothing}${text}
        ${label ? html`<b>${view.say(`label_${label}`)}</b>` : nothing}</button>`,
  );
  return html`<div class="t-list" tabindex="0" role="group" aria-label=${view.say("moves")}>${steps}</div>`;
}

/** @param {View} view */
export function review(view) {
  const { review: data, seats = [] } = view.scene;
  if (!data) return nothing;
  const title = view.say("review_chance", { name: seats[data.seat].name });
  const percent = data.points.find(({ id }) => id === data.current)?.percent;
  const names = seats.map(({ name }, seat) => /** @type {[string, string]} */ ([String(seat), name]));
  const choose = (/** @type {string} */ seat) => view.send({ type: "review_seat", seat: Number(seat) });
  const tools = data.over
    ? select(view.say("review_of"), "review_seat", String(data.seat), names, choose, true)
    : nothing;
  const hasMoves = data.points.length > 1;
  const content = html`
    ${hasMoves ? html`<small>${title}${percent === undefined ? "" : `: ${percent}%`}</small>${graph(view, data, title)}` : nothing}
    <div class="t-verdict" aria-live="polite">${verdict(view, data)}</div>
    ${hasMoves ? moveList(view, data) : nothing}`;
  return panel(view, "review", view.say("review"), content, { tools });
}
