// The hand and the Touché! button, or whatever takes their place: a curtain, a choice, bots, the result.
import { html, nothing } from "lit-html";
import { button, cardName, cardParts, glyph, once, pawnIcon, requestButton } from "../parts.js";
import { botControls } from "./bot-controls.js";
import { choice } from "./choice.js";

/** @import {View} from "../view.js" */
/** @import {Hand, HandCard} from "../protocol.js" */

/** Pick a card, or put it back. By keyboard, the focus goes on to its first square.
 * @param {View} view @param {number} index @param {boolean} byKeyboard */
export function pickCard(view, index, byKeyboard) {
  const { hand, choice: choosing, panel } = view.scene;
  const card = hand?.cards[index];
  if (!card || !hand.playable || choosing || panel === "editor") return;
  if (view.ui.picked === index) {
    view.update({ picked: null, note: null });
    return;
  }
  const word = card.dead ? "dead_card" : card.targets.length > 2 ? "pick_any_square" : "pick_square";
  const text = view.say(word, { card: cardName(view, card.card), squares: card.targets.join(` ${view.say("or")} `) });
  const hover = byKeyboard ? (card.targets[0] ?? null) : null;
  view.update({ picked: index, selecting: false, hover, note: { text, tone: card.dead ? "warning" : "plain" } });
  if (byKeyboard && card.swap) view.focus(`[data-swap="${card.card}"]`);
  else if (byKeyboard && card.targets.length) view.focus(`[data-square="${card.targets[0]}"]`);
}

/** @param {View} view */
function mayCall({ scene }) {
  return Boolean(
    !scene.botToMove && !scene.playOnAs && (scene.hand || (scene.curtain && scene.showHands !== "private")),
  );
}

/** @param {View} view */
export function toggleCall(view) {
  if (!mayCall(view) || view.scene.autoCall) return;
  const called = !view.ui.called;
  view.update({ called, note: called ? { text: view.say("called"), tone: "good" } : null });
}

/** @param {View} view @param {Hand} hand @param {HandCard} entry @param {number} index */
function handCard(view, hand, { card, dead, swap }, index) {
  const { rank, suit, ink } = cardParts(card);
  const name = cardName(view, card);
  return html`<div class="t-slot">
    <button type="button" class="t-card" data-card=${card} data-ink=${ink} ?data-dead=${dead}
      ?data-hinted=${view.scene.hint?.card === card} aria-pressed=${view.ui.picked === index}
      aria-disabled=${hand.playable ? nothing : "true"} aria-label=${dead ? `${name}, ${view.say("dead")}` : name}
      @click=${(/** @type {MouseEvent} */ event) => event.detail > 1 || pickCard(view, index, event.detail === 0)}>
      <span class="t-rank">${rank || view.say("joker")}</span>${glyph(view, suit)}
      ${dead ? html`<span class="t-dead">${view.say("dead")}</span>` : nothing}
    </button>
    ${
      swap
        ? html`<button type="button" class="t-button t-swap" data-action="swap" data-swap=${card}
            aria-label=${view.say("swap_card", { card: name })}
            @click=${once(() => view.send({ type: "move", move: `swap ${card}` }))}>${view.say("swap")}</button>`
        : nothing
    }
  </div>`;
}

/** @param {View} view @param {Hand} hand */
function cards(view, hand) {
  const { scene } = view;
  const owner = view.say("hand_of", { name: scene.seats?.[hand.seat].name ?? "" });
  const mayHide = scene.mode === "game" && (view.projector.isOn || scene.showHands === "private");
  return html`
    ${
      scene.freePlay
        ? html`<p class="t-help">${view.say("free_play")}</p>`
        : html`<div class="t-hand-title" ?data-may-hide=${mayHide}><span>${owner}</span>
            ${mayHide ? button(view, "hide_hand", () => view.send({ type: "curtain", closed: true })) : nothing}</div>
          <div class="t-hand" role="group" aria-label=${owner} data-color=${scene.seats?.[hand.seat].side ?? ""}>
            ${hand.cards.map((card, index) => handCard(view, hand, card, index))}</div>`
    }
    ${hand.forced.map((move) => requestButton(view, move === "pass" ? "pass" : "swap", { type: "move", move }, { main: true }))}`;
}

/** @param {View} view @param {?string | undefined} name */
function cardBacks(view, name) {
  const open = once(() => view.send({ type: "curtain", closed: false }));
  return html`<div class="t-hand t-curtain">
    ${Array.from({ length: 5 }, () => html`<div class="t-card" data-back></div>`)}
    ${name ? button(view, "show_hand", open, { main: true, text: view.say("show_hand_of", { name }) }) : nothing}
  </div>`;
}

/** @param {View} view */
function callButton(view) {
  return html`<button type="button" class="t-call" data-action="touche" title=${view.say("call_help")}
    aria-pressed=${view.ui.called} aria-disabled=${mayCall(view) ? nothing : "true"} aria-keyshortcuts="T"
    @click=${once(() => toggleCall(view))}>
    <strong>${view.say("call")}</strong><small>${view.say(view.ui.called ? "called" : "call_help")}</small></button>`;
}

/** @param {View} view @param {{winner: ?string, text: string}} ending */
function result(view, { winner, text }) {
  const { mode, task, nextLevel: level } = view.scene;
  const onward = html`<div class="t-row">
    ${requestButton(view, "next_round", { type: "next_round" }, { main: true })}
    ${level ? requestButton(view, "next_level", { type: "next_round", level }) : nothing}</div>`;
  return html`<div class="t-result" data-color=${winner ?? nothing}>
    ${winner ? pawnIcon(view, winner) : nothing}<strong>${text}</strong>${mode === "game" && task?.kind !== "watch" ? onward : nothing}
  </div>`;
}

/** @param {View} view */
export function handArea(view) {
  const { scene } = view;
  if (scene.result) return result(view, scene.result);
  if (scene.choice) return choice(view, scene.choice);
  // In a room, a screen with no hand of its own needs no cards and no call.
  if ((scene.task || scene.room) && !scene.hand && !scene.curtain && !scene.botToMove && !scene.playOnAs)
    return nothing;
  const mayMove = scene.mode !== "replay" && !scene.botsOnly && !scene.botToMove && !scene.playOnAs;
  const hasCall = mayMove && !scene.autoCall;
  const hasHelp = scene.hand && !scene.freePlay && hasCall;
  return html`<div class="t-play">
    ${scene.hand ? cards(view, scene.hand) : scene.freePlay ? nothing : cardBacks(view, scene.curtain)}
    ${hasHelp ? html`<p class="t-help">${view.say("how_to_move")}</p>` : nothing}
    ${hasCall ? callButton(view) : nothing} ${scene.botToMove ? botControls(view) : nothing}
    ${scene.playOnAs ? requestButton(view, "play_on_as", { type: "play_on" }, { text: view.say("play_on_as", { name: scene.playOnAs }) }) : nothing}
  </div>`;
}
