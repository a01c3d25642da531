// The whole screen: the board, the sidebar, the status line and any dialog.
import { html, nothing } from "lit-html";
import { board } from "./board/board.js";
import { boardBox } from "./board/geometry.js";
import { warnsOfCall } from "./board/play.js";
import { dialog } from "./dialogs/dialog.js";
import { analysis } from "./panels/analysis.js";
import { editor } from "./panels/editor.js";
import { makePuzzle } from "./panels/make-puzzle.js";
import { moves } from "./panels/moves.js";
import { puzzle } from "./panels/puzzle.js";
import { review } from "./panels/review.js";
import { scanner } from "./panels/scanner.js";
import { button } from "./parts.js";
import { roomCard } from "./room/invitation.js";
import { results, task } from "./room/results.js";
import { handArea } from "./sidebar/hand.js";
import { comment, legend, watchLine } from "./sidebar/notes.js";
import { sides } from "./sidebar/sides.js";
import { slideTitle } from "./sidebar/slide.js";
import { toolbar } from "./sidebar/toolbar.js";
import { tracer } from "./tracer/panel.js";

/** @import {View} from "./view.js" */
/** @import {Status} from "./protocol.js" */
/** @import {Markup} from "./types.js" */

/** @type {Record<string, (view: View) => Markup>} */
const PANELS = { moves, editor, analysis, review, make_puzzle: makePuzzle };

/** @param {View} view @returns {Status} */
function status(view) {
  const { scene, ui } = view;
  if (ui.waiting && !ui.disconnected && !ui.playingOut)
    return { text: view.say(scene.task ? "room_waiting" : "waiting"), tone: "plain" };
  if (scene.status.tone !== "error" && ui.hover && warnsOfCall(view, ui.hover)) {
    return { text: view.say("warn_call"), tone: "warning" };
  }
  return ui.note ?? scene.status;
}

/** @param {View} view */
function wordForLoss({ scene }) {
  if (scene.task) return "room_lost";
  return scene.kept ? "kernel_gone_kept" : scene.mode === "game" ? "kernel_gone_game" : "kernel_gone";
}

/** @param {View} view */
function hasPanel({ scene }) {
  return Boolean(scene.panel || scene.scan || scene.trace);
}

/** Does the sidebar hold more than the goals and one hand? @param {View} view */
export function isTight(view) {
  const { scene, ui } = view;
  const hasOpenHands = scene.seats?.some((seat) => seat.cards) && scene.seats.length > 2;
  const hasNotes = scene.comment || scene.overlay || scene.watch || scene.slides || scene.room;
  return Boolean(hasPanel(view) || hasOpenHands || hasNotes || ui.selecting);
}

/** @param {View} view */
export function page(view) {
  const { scene, ui, frame } = view;
  const { text, tone } = status(view);
  const panel = scene.panel ? PANELS[scene.panel](view) : nothing;
  const [, , width, height] = boardBox(frame);
  return html`
    ${ui.disconnected ? html`<p class="t-banner" role="alert">${view.say(wordForLoss(view))}</p>` : nothing}
    <div class="t-page" ?data-panel=${hasPanel(view)} ?data-tight=${isTight(view)} ?data-scanner=${Boolean(scene.scan)}
      ?data-tracer=${Boolean(scene.trace)} ?data-no-board=${scene.trace?.onBoard === false}
      ?data-wide=${frame.columns.length > Math.max(14, 1.5 * frame.rows)} ?inert=${Boolean(ui.dialog) || ui.disconnected}
      style="--t-aspect: ${width / height}; --t-rows: ${height / frame.square}">
      ${toolbar(view)}
      <div class="t-board">${board(view)}</div>
      <div class="t-sidebar">
        ${overview(view)}
        ${hasPanel(view) ? html`<div class="t-panels">${scene.scan ? scanner(view, scene.scan) : nothing}${scene.trace ? tracer(view, scene.trace) : nothing}${panel}</div>` : nothing}
      </div>
      <p class="t-status" role="status" data-tone=${tone} ?data-waiting=${ui.waiting && !ui.disconnected} style=${view.projector.isOn ? `--t-letters: ${text.length}` : nothing}>${text}</p>
    </div>
    ${dialog(view)}`;
}

/** The top of the sidebar, if there is anything to put in it. @param {View} view */
function overview(view) {
  const { scene, ui } = view;
  const parts = [
    task(view),
    slideTitle(view),
    roomCard(view),
    scene.puzzle ? puzzle(view, scene.puzzle) : nothing,
    scene.sides && !scene.scan && !scene.vote?.rows.length ? sides(view) : nothing,
    results(view),
    scene.seats && scene.panel !== "editor" ? handArea(view) : nothing,
    ui.selecting ? selectingNote(view) : nothing,
    comment(view),
    scene.vote ? nothing : legend(view),
    watchLine(view),
  ];
  return parts.some((part) => part !== nothing) ? html`<div class="t-overview">${parts}</div>` : nothing;
}

/** @param {View} view */
function selectingNote(view) {
  return html`<div class="t-note">
    <span>${view.say("selecting")}</span>${button(view, "done", () => view.update({ selecting: false }))}
  </div>`;
}
