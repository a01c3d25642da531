// The editor: brushes, the figures to crown, the hand and the turn.
import { html, nothing } from "lit-html";
import { button, cardParts, glyph, panel, pawnIcon, select } from "../parts.js";
import { brushes } from "../sidebar/brushes.js";
import { previewing } from "../sidebar/choice.js";

/** @import {View} from "../view.js" */

const MOST_PLACEMENTS = 40;

/** @type {Record<string, string>} */
const SUITS = { S: "♠", H: "♥", D: "♦", C: "♣" };

/** @param {View} view */
function placements(view) {
  const { crownAt } = view.ui;
  const listed = (view.scene.standing ?? []).filter(({ squares }) => !crownAt || squares.includes(crownAt));
  if (!listed.length) return html`<p class="t-help">${view.say("nothing_stands")}</p>`;
  return html`<div class="t-list">${listed
    .slice(0, MOST_PLACEMENTS)
    .map(({ side, shape, squares, outline, crowned }) => {
      const { on, off } = previewing(view, [outline]);
      return html`<button type="button" class="t-step" data-placement=${squares.join(" ")} aria-pressed=${crowned}
      @pointerenter=${on} @focus=${on} @pointerleave=${off} @click=${() => view.send({ type: "crown", side, squares })}>
      ${pawnIcon(view, side)}${shape} ${squares.join(" ")}${crowned ? glyph(view, "crown") : nothing}</button>`;
    })}${listed.length > MOST_PLACEMENTS ? view.say("more_moves", { n: listed.length - MOST_PLACEMENTS }) : nothing}</div>`;
}

/** @param {View} view @param {[string, string][]} seats */
function hand(view, seats) {
  const { scene, frame } = view;
  const seat = scene.editedSeat ?? 0;
  const whose = select(view.say("edited_hand"), "hand", String(seat), seats, (other) =>
    view.send({ type: "edit_hand", seat: Number(other) }),
  );
  if (scene.curtain) return [whose, button(view, "show_hand", () => view.send({ type: "curtain", closed: false }))];
  const held = scene.hand?.cards.map(({ card }) => card) ?? [];
  /** @type {[string, string][]} */
  const options = frame.cards.map((card) => {
    const { rank, suit } = cardParts(card);
    return [card, rank ? rank + SUITS[suit] : card];
  });
  return html`${whose}<div class="t-row t-hand-editor">${held.map((card, index) => {
    const choose = (/** @type {string} */ other) =>
      view.send({ type: "set_hand", seat, cards: held.with(index, other) });
    return select(view.say("card_n", { n: index + 1 }), `card${index}`, card, options, choose);
  })}</div>`;
}

/** @param {View} view */
export function editor(view) {
  const { scene, ui } = view;
  /** @type {[string, string][]} */
  const seats = (scene.seats ?? []).map((seat, index) => [String(index), seat.name]);
  const content = html`${brushes(view, [...(scene.sides ?? []).map(({ side }) => side), "erase", "crown"])}
    <p class="t-help">${view.say(ui.brush === "crown" ? "crown_help" : "editing")}</p>
    ${ui.brush === "crown" ? placements(view) : nothing}
    <div class="t-row t-deal">${select(view.say("turn"), "turn", String(scene.turn), seats, (seat) => view.send({ type: "set_turn", seat: Number(seat) }))}
      ${scene.freePlay ? nothing : hand(view, seats)}</div>
    ${button(view, "play_on", () => view.setOption("panel", null), { main: true })}`;
  return panel(view, "editor", view.say("editor"), content);
}
