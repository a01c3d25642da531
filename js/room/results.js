// What the guests are asked to do, and what has come of it: a vote, answers to a puzzle, or taps.
import { html, nothing } from "lit-html";
import { button } from "../parts.js";
import { steer } from "./invitation.js";

/** @import {View} from "../view.js" */
/** @import {AnswersScene, TapsScene, VoteRow, VoteScene} from "../protocol.js" */

/** On a guest's own screen. @param {View} view */
export function task({ scene }) {
  if (!scene.task) return nothing;
  return html`<p class="t-task" data-task=${scene.task.kind} ?data-due=${scene.task.due} aria-live="polite">
    <strong>${scene.task.text}</strong><bdi>${scene.you}</bdi></p>`;
}

/** @param {number} part @param {number} whole */
function bar(part, whole) {
  return html`<span class="t-bar"><span style="width: ${whole ? (100 * part) / whole : 0}%"></span></span>`;
}

/** @param {View} view @param {VoteRow[]} rows @param {number} whole */
function counts(view, rows, whole) {
  const hasChances = rows.some(({ chance }) => chance !== null);
  return html`${hasChances ? html`<small class="t-chances-head">${view.say("votes_and_chances")}</small>` : nothing}
    ${rows.map(
      ({ text, count, chance }) => html`<div class="t-tally">
        <span>${text}</span>${bar(count, whole)}<b>${count}</b>${chance === null ? nothing : html`<span class="t-percent">${Math.round(100 * chance)}%</span>`}
      </div>`,
    )}`;
}

/** @param {View} view @param {string} title @param {boolean} mayClear @param {unknown} content */
function box(view, title, mayClear, content) {
  const word = view.scene.vote ? "hide_vote" : "clear_answers";
  return html`<div class="t-panel t-results" role="group" aria-label=${title}>
    <div class="t-heading"><strong data-results>${title}</strong>
      ${view.scene.room && mayClear ? button(view, word, steer(view, "clear"), { icon: true }) : nothing}</div>
    ${content}
  </div>`;
}

/** @param {View} view @param {VoteScene} vote */
function voting(view, { open, voted, voters, rows }) {
  const { room, aids } = view.scene;
  const hasChances = rows.some(({ chance }) => chance !== null);
  const buttons = open
    ? button(view, "close_vote", steer(view, "close_vote"), { main: true })
    : html`${voted ? button(view, "play_winner", steer(view, "play_vote"), { main: true }) : button(view, "vote", steer(view, "vote"))}
      ${aids ? button(view, "show_chances", steer(view, "chances"), { pressed: hasChances }) : nothing}`;
  const title = open ? view.say("voted_n", { n: voted, count: voters }) : view.say("votes_n", { n: voted });
  const content = html`${open ? bar(voted, voters) : counts(view, rows, voted)}
    ${room ? html`<div class="t-row">${buttons}</div>` : nothing}`;
  return box(view, title, true, content);
}

/** @param {View} view @param {AnswersScene} answers @param {number} count */
function solving(view, { solved, wrong }, count) {
  const content = html`${bar(solved.length, count)}
    ${view.projector.isOn || view.scene.projector || !solved.length ? nothing : html`<p class="t-help t-solvers" tabindex="0">${solved.map((name, index) => html`${index ? ", " : ""}<bdi>${name}</bdi>`)}</p>`}
    ${wrong.length ? html`<small>${view.say("wrong_answers")}</small>${counts(view, wrong, count)}` : nothing}`;
  return box(view, view.say("solved_by_n", { n: solved.length, count }), solved.length + wrong.length > 0, content);
}

/** @param {View} view @param {TapsScene} taps @param {number} count */
function tapping(view, { guests, shown }, count) {
  const content = html`${bar(guests, count)}
    <div class="t-row">${button(view, "show_taps", steer(view, "show_taps"), { pressed: shown })}</div>`;
  return box(view, view.say("tapped_n", { n: guests, count }), guests > 0, content);
}

/** @param {View} view */
export function results(view) {
  const { vote, answers, taps, room, result, botToMove, turn = 0 } = view.scene;
  if (vote) return voting(view, vote);
  if (!room) return nothing;
  if (answers) return solving(view, answers, room.guests.length);
  if (taps) return tapping(view, taps, room.guests.length);
  const hasVoters = room.guests.length > Object.keys(room.seats).length;
  return hasVoters && !result && !botToMove && !room.seats[turn] ? button(view, "vote", steer(view, "vote")) : nothing;
}
