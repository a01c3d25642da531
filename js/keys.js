// The keyboard. While the focus is in a board, no plain key reaches the notebook, where "d d" deletes a cell.

import { activate } from "./board/play.js";
import { PAD_BRUSHES, takeBrush } from "./sidebar/brushes.js";
import { pickCard, toggleCall } from "./sidebar/hand.js";
import { hasSlides } from "./sidebar/slide.js";

/** @import {View} from "./view.js" */

/** @type {Record<string, [number, number]>} */
const STEPS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

/** @type {Record<string, string>} */
const HISTORY_KEYS = {
  ArrowLeft: "back",
  ArrowUp: "back",
  ArrowRight: "forward",
  ArrowDown: "forward",
  Home: "first",
  End: "last",
};

/** @type {Record<string, "next" | "previous">} What a clicker sends. */
const SLIDE_KEYS = { PageDown: "next", PageUp: "previous" };

const TAB_STOPS = ':is(a[href], button, input, select, textarea, summary, [tabindex]):not([tabindex="-1"], :disabled)';

/** @type {WeakMap<EventTarget, string>} What each field held when it got the focus. */
const textsAtFocus = new WeakMap();

/** @param {FocusEvent} event */
export function onFocus({ target }) {
  if (target && "value" in target) textsAtFocus.set(target, String(target.value));
}

/** @param {View} view @param {KeyboardEvent} event */
export function onKey(view, event, target = /** @type {HTMLElement} */ (event.target)) {
  const inField = target.matches("input, textarea, select");
  const isTyping = target.matches("textarea, [type=text], [type=number]");
  const isCommand = event.ctrlKey || event.metaKey || event.altKey;
  const shortcut = (event.ctrlKey || event.metaKey) && !event.altKey ? event.key.toLowerCase() : "";
  const undoes = !isTyping && ["z", "y"].includes(shortcut);
  const runsCell = event.key === "Enter" && event.shiftKey;
  // Running the cell again replaces the board, which no one means who is typing or cannot see the notebook.
  const isEnclosed = view.projector.isOn || Boolean(view.ui.dialog);
  if (shortcut === "s" || ((isCommand || runsCell) && !undoes && !inField && !isEnclosed)) return;
  event.stopPropagation();
  if (isTyping && shortcut === "z" && !event.shiftKey) {
    // A page has one undo list: after this field's typing comes that in the cells.
    if ("value" in target && target.value === textsAtFocus.get(target)) event.preventDefault();
  } else if (undoes) {
    // Left to the browser or the notebook, it would undo the typing in a cell.
    event.preventDefault();
    if (!view.ui.dialog) undoOrRedo(view, shortcut === "y" || event.shiftKey ? "redo" : "undo");
  } else if (isCommand || event.isComposing) return;
  else if (event.key === "Escape") cancel(view);
  else if (event.key in SLIDE_KEYS && hasSlides(view) && !isTyping && !view.ui.dialog) {
    event.preventDefault();
    if (!event.repeat) view.send({ type: "slide", action: SLIDE_KEYS[event.key] });
  } else if (event.key === "Tab" && isEnclosed) keepFocusInside(view, event, target);
  else if (event.key === "Enter" && view.ui.dialog && !target.matches("button")) submit(view, event);
  else if (!inField && !view.ui.dialog && !runsCell && act(view, event, target)) event.preventDefault();
}

/** Escape undoes the innermost thing that is going on. None of them waits for Python. @param {View} view */
function cancel(view) {
  const { ui, scene } = view;
  if (ui.dialog) view.closeDialog();
  else if (scene.choice && !ui.choiceCancelled) {
    ui.choiceCancelled = true;
    view.send({ type: "undo" });
  } else if (ui.picked !== null || ui.called || ui.selecting) {
    view.update({ picked: null, called: false, selecting: false, note: null });
  } else if (view.projector.isOn) view.projector.set(false);
}

/** @param {View} view @param {"undo" | "redo"} type */
function undoOrRedo(view, type) {
  const { canUndo, canRedo, choice } = view.scene;
  if (type === "undo" ? canUndo || choice : canRedo) view.send({ type });
}

/** Tab goes round in a dialog or on the projector. @param {View} view @param {KeyboardEvent} event @param {Element} from */
function keepFocusInside(view, event, from) {
  const all = (view.root.querySelector(".t-dialog") ?? view.root).querySelectorAll(TAB_STOPS);
  const stops = /** @type {HTMLElement[]} */ ([...all]).filter((stop) => stop.getClientRects().length);
  const ahead = event.shiftKey ? Node.DOCUMENT_POSITION_PRECEDING : Node.DOCUMENT_POSITION_FOLLOWING;
  if (stops.some((stop) => from.compareDocumentPosition(stop) & ahead)) return;
  event.preventDefault();
  stops.at(event.shiftKey ? -1 : 0)?.focus();
}

/** Enter presses a form's main button. A real form would not, in the sandboxed frames of some hosts.
 * @param {View} view @param {KeyboardEvent} event */
function submit(view, event) {
  const start = /** @type {?HTMLElement} */ (view.root.querySelector(".t-form [data-main]"));
  if (!start || event.repeat) return;
  event.preventDefault();
  start.click();
}

/** Act on a key, and say if it meant something. @param {View} view @param {KeyboardEvent} event @param {HTMLElement} target */
function act(view, event, target) {
  const { key } = event;
  const square = target.dataset.square;
  if (key in HISTORY_KEYS && ((target.closest(".t-moves") && view.scene.aids) || view.scene.mode === "replay")) {
    view.send({ type: "go", to: HISTORY_KEYS[key] });
  } else if (key in STEPS) {
    if (square) moveCursor(view, square, STEPS[key]);
    else view.focus();
  } else if (event.repeat) {
    return key !== "Tab";
  } else if (square && (key === "Enter" || key === " ")) {
    activate(view, square);
  } else if (view.scene.mode === "pad" && PAD_BRUSHES[Number(key) - 1]) {
    takeBrush(view, PAD_BRUSHES[Number(key) - 1]);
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
  else if (key === "u" || key === "r") undoOrRedo(view, key === "u" ? "undo" : "redo");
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
