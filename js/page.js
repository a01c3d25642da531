// The whole screen: the board, what is beside it, the status line and any dialog.
import { html, nothing } from "lit-html";
import { handArea } from "./beside/hand.js";
import { comment, legend, watchLine } from "./beside/notes.js";
import { sides } from "./beside/sides.js";
import { toolbar } from "./beside/toolbar.js";
import { board } from "./board/board.js";
import { RIM, SQUARE } from "./board/geometry.js";
import { forgetsCall } from "./board/play.js";
import { dialog } from "./dialogs/dialog.js";
import { analysis } from "./panels/analysis.js";
import { editor } from "./panels/editor.js";
import { moves } from "./panels/moves.js";
import { puzzle } from "./panels/puzzle.js";
import { scanner } from "./panels/scanner.js";
import { button } from "./parts.js";

/** @import {View} from "./view.js" */
/** @import {Markup, Status} from "./types.js" */

/** @type {Record<string, (view: View) => Markup>} */
const PANELS = { moves, editor, analysis };

/** @param {View} view @returns {Status} */
function status(view) {
  const { scene, ui } = view;
  if (scene.status.tone !== "error" && ui.hover && forgetsCall(view, ui.hover)) {
    return { text: view.say("warn_call"), tone: "warning" };
  }
  return ui.note ?? scene.status;
}

/** @param {View} view */
export function page(view) {
  const { scene, ui, frame } = view;
  const { text, tone } = status(view);
  const panel = scene.panel ? PANELS[scene.panel](view) : nothing;
  const rims = (2 * RIM) / SQUARE;
  const hasPanel = Boolean(scene.panel || scene.scan);
  const hasOpenHands = scene.seats?.some((seat) => seat.cards) && scene.seats.length > 2;
  const isTight = Boolean(hasPanel || hasOpenHands || scene.comment || scene.overlay || scene.watch || ui.picking);
  return html`
    ${ui.disconnected ? html`<p class="t-banner" role="alert">${view.say("kernel_gone")}</p>` : nothing}
    <div class="t-page" ?data-panel=${hasPanel} ?data-tight=${isTight}
      ?data-wide=${frame.columns.length > Math.max(14, 1.5 * frame.rows)} ?inert=${Boolean(ui.dialog) || ui.disconnected}
      style="--t-aspect: ${(frame.columns.length + rims) / (frame.rows + rims)}; --t-rows: ${frame.rows + rims}">
      ${toolbar(view)}
      <div class="t-board">${board(view)}</div>
      <div class="t-beside">
        <div class="t-table">
          ${scene.puzzle ? puzzle(view, scene.puzzle) : nothing}
          ${scene.sides && !scene.scan ? sides(view) : nothing}
          ${scene.seats && scene.panel !== "editor" ? handArea(view) : nothing}
          ${ui.picking ? pickingNote(view) : nothing} ${comment(view)} ${legend(view)} ${watchLine(view)}
        </div>
        ${hasPanel ? html`<div class="t-panels">${scene.scan ? scanner(view, scene.scan) : nothing}${panel}</div>` : nothing}
      </div>
      <p class="t-status" role="status" data-tone=${tone}>${text}</p>
    </div>
    ${dialog(view)}`;
}

/** @param {View} view */
function pickingNote(view) {
  return html`<div class="t-note">
    <span>${view.say("picking")}</span>${button(view, "done", () => view.update({ picking: false }))}
  </div>`;
}
