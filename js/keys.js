// The keyboard. While the focus is in a board, no plain key reaches the notebook, where "d d" deletes a cell.
import { pickCard, toggleCall } from "./beside/hand.js";
import { activate } from "./board/play.js";
import { closeDialog } from "./dialogs/dialog.js";

/** @import {View} from "./view.js" */

/** @type {Record<string, [number, number]>} */
const STEPS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

/** @type {Record<string, string>} */
const THROUGH_HISTORY = {
  ArrowLeft: "back",
  ArrowUp: "back",
  ArrowRight: "forward",
  ArrowDown: "forward",
  Home: "first",
  End: "last",
};

/** @param {View} view @param {KeyboardEvent} event */
export function onKey(view, event) {
  const target = /** @type {HTMLElement} */ (event.target);
  const inField = target.matches("input, textarea, select");
  const isCommand = event.ctrlKey || event.metaKey || event.altKey;
  const runsCell = event.key === "Enter" && event.shiftKey;
  // In a field, Shift+Enter is a new line: running the cell again would replace the game.
  const isForNotebook = inField ? isCommand && event.key === "s" : isCommand || runsCell;
  if (isForNotebook) return;
  event.stopPropagation();
  if (event.key === "Escape") letGo(view);
  else if (!inField && !view.ui.dialog && act(view, event, target)) event.preventDefault();
}

/** Escape undoes the innermost thing that is going on. @param {View} view */
function letGo(view) {
  const { ui, scene } = view;
  if (ui.dialog) closeDialog(view);
  else if (scene.choice) view.send({ type: "undo" });
  else if (ui.picked !== null || ui.called || ui.picking) {
    view.update({ picked: null, called: false, picking: false, note: null });
  } else if (scene.projector) view.projector.toggle();
}

/** Act on a key, and say if it meant something. @param {View} view @param {KeyboardEvent} event @param {HTMLElement} target */
function act(view, event, target) {
  const { key } = event;
  const square = target.dataset.square;
  if (key in THROUGH_HISTORY && (target.closest(".t-moves") || view.scene.mode === "replay")) {
    view.send({ type: "go", to: THROUGH_HISTORY[key] });
  } else if (key in STEPS) {
    if (square) moveCursor(view, square, STEPS[key]);
    else view.focus();
  } else if (event.repeat) {
    return key !== "Tab";
  } else if (square && (key === "Enter" || key === " ")) {
    activate(view, square);
  } else if (/^[1-5]$/.test(key)) {
    pickCard(view, Number(key) - 1, true);
  } else {
    return letter(view, key.toLowerCase(), square);
  }
  return true;
}

/** @param {View} view @param {string} key @param {string | undefined} square */
function letter(view, key, square) {
  if (key === "t") toggleCall(view);
  else if (key === "u" && view.scene.canUndo) view.send({ type: "undo" });
  else if (key === "r" && view.scene.canRedo) view.send({ type: "redo" });
  else if (key === "s" && square) view.send({ type: "select", square });
  else if (key === "m" && square) view.send({ type: "draw", squares: [square] });
  else return false;
  return true;
}

/** Go to the next square in a direction, over any gap in the board.
 * @param {View} view @param {string} from @param {[number, number]} step */
function moveCursor(view, from, [down, right]) {
  const { squares } = view.frame;
  const here = squares.findIndex((square) => square.name === from);
  const { row, column } = squares[here];
  const ahead = down + right > 0 ? squares.slice(here + 1) : squares.slice(0, here).reverse();
  const next = ahead.find((square) => (down ? square.column === column : square.row === row));
  if (next) view.focus(`[data-square="${next.name}"]`);
}
