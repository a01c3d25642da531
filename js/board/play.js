// What pressing a square asks for. Whether that is allowed is for Python to say.
import { SIDES } from "../parts.js";
import { goToSquare } from "../tracer/playhead.js";

/** @import {View} from "../view.js" */

/** @param {View} view */
export function isPainting({ scene, ui }) {
  return !ui.selecting && !scene.task && (scene.mode === "pad" || (scene.panel === "editor" && ui.brush !== "crown"));
}

/** The squares to light: those of the picked card, or else all that a plain click would play. @param {View} view */
export function targets({ scene, ui }) {
  const { hand } = scene;
  if (!hand || scene.choice || scene.panel === "editor" || ui.selecting) return [];
  if (scene.freePlay) return hand.captures;
  return ui.picked === null ? hand.direct : hand.cards[ui.picked].targets;
}

/** Has Python said that a click here would lose the turn? @param {View} view @param {string} square */
export function warnsOfCall(view, square) {
  const { scene, ui } = view;
  const played = ui.picked === null ? scene.hand : scene.hand?.cards[ui.picked];
  return !ui.called && targets(view).length > 0 && Boolean(played?.needCall.includes(square));
}

/** The side on a square, or "". Paint shows at once, also while Python has not answered it yet.
 * @param {View} view @param {number} index The square's place in the frame. */
export function sideOn({ frame, scene, ui }, index) {
  const { name } = frame.squares[index];
  if (ui.stroke?.squares.includes(name)) return ui.stroke.side ?? "";
  let side = SIDES[Number(scene.pawns[index])];
  for (const { request } of ui.unanswered) {
    if (request.type === "paint" && request.squares.includes(name)) side = request.side ?? "";
  }
  return side;
}

/** The side that a stroke paints, or null to erase: starting on the brush's own pawn rubs out.
 * @param {View} view @param {string} square */
export function strokeSide(view, square) {
  const { brush } = view.ui;
  const index = view.frame.squares.findIndex(({ name }) => name === square);
  return brush === "erase" || brush === sideOn(view, index) ? null : brush;
}

/** @param {View} view @param {string} square */
export function activate(view, square) {
  const { scene, ui } = view;
  if (scene.mode === "replay" || scene.choice || scene.task?.kind === "watch") return;
  if (ui.selecting || scene.task?.kind === "tap") view.send({ type: "select", square });
  else if (isPainting(view)) view.send({ type: "paint", side: strokeSide(view, square), squares: [square] });
  else if (scene.trace) goToSquare(view, scene.trace, square);
  else if (scene.panel === "editor") view.update({ crownAt: square });
  else if (!scene.replying) {
    const card = ui.picked === null ? null : scene.hand?.cards[ui.picked].card;
    view.send({ type: "move", square, card, call: ui.called });
  }
}
