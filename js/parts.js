// Small drawings and controls that several parts of the screen use.
import { html, nothing, svg } from "lit-html";
import { live } from "lit-html/directives/live.js";
import { placed, spot } from "./board/geometry.js";

/** @import {View} from "./view.js" */
/** @import {ShapeCells, Request} from "./protocol.js" */
/** @import {Markup} from "./types.js" */

export const SIDES = ["", "red", "blue", "green"];

const CROSS = "M6 6l12 12M18 6 6 18";
const BIN = "M4 7h16M9 7V4h6v3M6 7l1 14h10l1-14";

/** @type {Record<string, string>} Line drawings in a box of 24 × 24. */
const ICONS = {
  undo: "M9 14 4 9l5-5M4 9h10a6 6 0 0 1 0 12h-3",
  redo: "m15 14 5-5-5-5M20 9H10a6 6 0 0 0 0 12h3",
  menu: "M4 6h16M4 12h16M4 18h16",
  close: CROSS,
  first: "M6 5v14M18 5l-7 7 7 7",
  back: "m15 5-7 7 7 7",
  forward: "m9 5 7 7-7 7",
  last: "M18 5v14M6 5l7 7-7 7",
  play: "M7 4v16l13-8Z",
  pause: "M8 5v14M16 5v14",
  promote: "M5 4h14M12 21V9M6 14l6-6 6 6",
  delete: BIN,
  previous_slide: "m15 5-7 7 7 7",
  next_slide: "m9 5 7 7-7 7",
  slide_up: "m5 15 7-7 7 7",
  slide_down: "m5 9 7 7 7-7",
  delete_slide: BIN,
  remove_guest: CROSS,
  hide_vote: CROSS,
  clear_answers: BIN,
  leave_projector: "M9 3v6H3M15 3v6h6M9 21v-6H3M15 21v-6h6",
};

/**
 * A button named by a word, which is also its `data-action`.
 * One that is not enabled keeps the focus, which a really disabled button would drop.
 * @param {View} view @param {string} word @param {(event: MouseEvent) => void} action
 * @param {{icon?: boolean, enabled?: boolean, pressed?: boolean, main?: boolean, text?: string}} [options]
 */
export function button(view, word, action, { icon, enabled = true, pressed, main, text = view.say(word) } = {}) {
  return html`<button type="button" class="t-button" data-action=${word} ?data-main=${main} ?data-icon=${icon}
    aria-disabled=${enabled ? nothing : "true"} aria-pressed=${pressed ?? nothing}
    aria-label=${icon ? text : nothing} title=${icon ? text : nothing}
    @click=${(/** @type {MouseEvent} */ event) => enabled && action(event)}
    >${icon ? html`<svg viewBox="0 0 24 24" aria-hidden="true"><path d=${ICONS[word]} /></svg>` : text}</button>`;
}

/** A click handler that ignores the second half of a double click. @param {() => void} action */
export function once(action) {
  return (/** @type {MouseEvent} */ event) => event.detail > 1 || action();
}

/** A button that sends one request, also on a double click.
 * @param {View} view @param {string} word @param {Request} request @param {Parameters<typeof button>[3]} [options] */
export function requestButton(view, word, request, options) {
  const send = once(() => view.send(request));
  return button(view, word, send, options);
}

/** A labelled drop-down.
 * @param {string} label @param {string} name @param {string} value @param {[string, string][]} options
 * @param {(value: string) => void} choose @param {boolean} [hideLabel] */
export function select(label, name, value, options, choose, hideLabel = false) {
  const onChange = (/** @type {{target: HTMLSelectElement}} */ { target }) => {
    const chosen = target.value;
    // It shows the new value only once that is accepted.
    target.value = value;
    choose(chosen);
  };
  return html`<label class="t-field"><span class=${hideLabel ? "t-spoken" : ""}>${label}</span>
    <select name=${name} @change=${onChange}>
      ${options.map(([key, text]) => html`<option value=${key} .selected=${live(key === value)}>${text}</option>`)}
    </select></label>`;
}

/** @param {View} view @param {number} value @param {number} most @param {(value: number) => void} choose */
export function speedSlider(view, value, most, choose) {
  return html`<label class="t-field t-speed"><span>${view.say("speed")}</span>
    <input type="range" name="speed" min="1" max=${most} .value=${String(value)}
      @input=${(/** @type {{target: HTMLInputElement}} */ event) => choose(Number(event.target.value))}></label>`;
}

/** A titled box beside the board. With a `close` of null it cannot be closed.
 * @param {View} view @param {string} name @param {string} title @param {unknown} content
 * @param {{tools?: unknown, close?: (() => void) | null}} [options] */
export function panel(view, name, title, content, { tools, close = () => view.setOption("panel", null) } = {}) {
  return html`<div class="t-panel t-${name}" role="group" aria-label=${title}>
    <div class="t-heading">
      <strong>${title}</strong>${tools}${close ? button(view, "close", close, { icon: true }) : nothing}
    </div>
    ${content}
  </div>`;
}

/** One of the frame's paths as an inline picture. @param {View} view @param {string} name */
export function glyph(view, name) {
  return html`<svg class="t-glyph" viewBox="-54 -54 108 108" aria-hidden="true"><path d=${view.frame.paths[name]} /></svg>`;
}

/** A pawn around a point. @param {View} view @param {string} side */
export function pawn({ frame }, side, at = { x: 0, y: 0, size: 100 }, crowned = false) {
  const [{ x, y }, scale] = [at, at.size / 100];
  const path = (/** @type {string} */ name, part = name) => placed(frame.paths[name], spot(frame, part, at, scale));
  return svg`<g class="t-pawn" data-color=${side}>
    <circle class="t-pawn-edge" cx=${x} cy=${y + 3 * scale} r=${50 * scale} />
    <circle class="t-pawn-top" cx=${x} cy=${y - 2 * scale} r=${46 * scale} />
    ${crowned ? svg`<path class="t-crown" d=${path("crown")} />` : nothing}
    <path class="t-emblem" d=${path(side, crowned ? "emblem_on_crown" : "emblem")} />
  </g>`;
}

/** @param {View} view @param {string} side */
export function pawnIcon(view, side) {
  return html`<svg class="t-pawn-icon" viewBox="-54 -52 108 108" aria-hidden="true">${pawn(view, side)}</svg>`;
}

/** A shape as dots, with a ring on each square that must be `empty`.
 * @param {ShapeCells} cells @param {string} [stand] @param {ShapeCells} [empty] */
export function shapeIcon(cells, stand = "done", empty = []) {
  const [rows, columns] = [0, 1].map((axis) => Math.max(...[...cells, ...empty].map((cell) => cell[axis])) + 1);
  return html`<svg class="t-shape" data-stand=${stand} viewBox="0 0 ${columns} ${rows}" aria-hidden="true"
    style="--t-wide: ${columns}; --t-high: ${rows}">
    ${cells.map(([row, column]) => svg`<circle cx=${column + 0.5} cy=${row + 0.5} r=".4" />`)}
    ${empty.map(([row, column]) => svg`<circle cx=${column + 0.5} cy=${row + 0.5} r=".28" fill="none" />`)}</svg>`;
}

/** @param {string} card */
export function cardParts(card) {
  const [rank, suit] = card === "JK" ? ["", "joker"] : [card.slice(0, -1), card.slice(-1)];
  return { rank, suit, ink: suit === "joker" ? "joker" : "HD".includes(suit) ? "red" : "black" };
}

/** A card as it is spoken: "7 of spades". @param {View} view @param {string} card */
export function cardName(view, card) {
  const { rank, suit } = cardParts(card);
  if (!rank) return view.say("joker");
  return view.say("card_name", { rank: view.frame.words[`rank_${rank}`] ?? rank, suit: view.say(`suit_${suit}`) });
}

/** A card at the size of a word. @param {View} view @param {string} card @param {string} [label] @returns {Markup} */
export function smallCard(view, card, label = cardName(view, card)) {
  const { rank, suit, ink } = cardParts(card);
  return html`<span class="t-small-card" data-ink=${ink} role="img" aria-label=${label} title=${label}
    >${rank}${glyph(view, suit)}</span>`;
}
