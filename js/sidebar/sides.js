// Each side's players, piles, goal and score.
import { html, nothing } from "lit-html";
import { guard } from "lit-html/directives/guard.js";
import { cardName, pawnIcon, shapeIcon, smallCard } from "../parts.js";

/** @import {View} from "../view.js" */
/** @import {Seat, SideProgress, Slot} from "../protocol.js" */

/** @param {View} view @param {Seat} seat @param {number} index */
function seatRow(view, seat, index) {
  const { scene } = view;
  const toMove = index === scene.turn && !scene.result;
  const pile = view.say("pile_n", { n: seat.pile });
  const kind = seat.bot && view.say(`bot_${seat.bot}`);
  return html`<div class="t-seat" data-seat=${index} aria-current=${toMove ? "true" : nothing}>
    ${pawnIcon(view, seat.side)}
    <span class="t-name" title=${seat.name}>${seat.name}${kind ? html` <small>${kind}</small>` : nothing}</span>
    <span class="t-turn">${toMove ? html`<span class="t-to-move">${view.say("to_move")}</span>` : nothing}</span>
    ${scene.freePlay ? nothing : html`<span class="t-pile" role="img" aria-label=${pile} title=${pile}>${seat.pile}</span>${discard(view, seat)}`}
  </div>
  ${
    seat.cards && index !== scene.hand?.seat
      ? html`<div class="t-open-hand" role="group" aria-label=${view.say("hand_of", { name: seat.name })}>
          ${seat.cards.map((card) => smallCard(view, card))}</div>`
      : nothing
  }`;
}

/** @param {View} view @param {Seat} seat */
function discard(view, { discard: card }) {
  if (card) return smallCard(view, card, view.say("top_discard", { card: cardName(view, card) }));
  return html`<span class="t-small-card" data-empty role="img" aria-label=${view.say("no_discard")}></span>`;
}

/** @param {View} view @param {Slot} slot */
function goalSlot({ frame, scene }, { shape, stand, times }) {
  const [cells] = (scene.ownShapes?.[shape] ?? frame.shapes[shape]).orientations;
  return html`<span>${guard([cells, stand], () => shapeIcon(cells, stand))}${times > 1 ? `×${times}` : ""}</span>`;
}

/** @param {View} view @param {SideProgress} side */
function goal(view, { slots, done, goal: count, score }) {
  const wanted = new Set(slots.filter((slot) => slot.stand === "wanted").map((slot) => slot.name));
  const shapes = [...wanted].join(` ${view.say("or")} `);
  const label = shapes ? view.say("goal_progress", { done, goal: count, shapes }) : view.say("goal_reached");
  return html`<div class="t-progress">
    <span class="t-goal" role="img" aria-label=${label} title=${label} ?data-many=${slots.length > 5}>
      ${slots.map((slot) => goalSlot(view, slot))}<b>${done}/${count}</b></span>
    <span class="t-score" title=${view.say("rounds_won")}>${view.say("score_n", { n: score })}</span>
  </div>`;
}

/** @param {View} view */
export function sides(view) {
  const { sides: all = [], seats = [], turn = 0, result } = view.scene;
  const active = result ? result.winner : seats[turn].side;
  return html`<div class="t-sides" ?data-crowded=${seats.length > 2}>${all.map(
    (side) => html`<div class="t-side" data-color=${side.side} ?data-active=${side.side === active}>
      ${seats.map((seat, index) => (seat.side === side.side ? seatRow(view, seat, index) : nothing))}
      ${goal(view, side)}
    </div>`,
  )}</div>`;
}
