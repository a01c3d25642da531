// Mouse, pen and touch on the board: clicks, strokes of paint, and drawing with the right button.
import { squareAt } from "./geometry.js";
import { activate, isPainting, strokeSide, targets } from "./play.js";

/** @import {View} from "../view.js" */
/** @import {Point} from "../types.js" */

const RIGHT_BUTTON = 2;

/** @type {WeakMap<View, Point>} Where the pointer was last seen during a stroke. */
const lastPoints = new WeakMap();

/** @param {Event} event */
function squareOf(event) {
  return /** @type {Element} */ (event.target).closest("[data-square]")?.getAttribute("data-square") ?? null;
}

/** @param {PointerEvent} event */
function pointOf(event) {
  const sheet = /** @type {Element} */ (event.currentTarget).querySelector("svg");
  return new DOMPoint(event.clientX, event.clientY).matrixTransform(sheet?.getScreenCTM()?.inverse());
}

/** Add the squares between the last point and this one, since a fast stroke skips some.
 * @param {View} view @param {Point} to */
function extendStroke(view, to) {
  const { stroke } = view.ui;
  const from = lastPoints.get(view) ?? to;
  lastPoints.set(view, to);
  if (!stroke) return;
  const size = view.frame.square;
  const steps = Math.ceil(Math.hypot(to.x - from.x, to.y - from.y) / 6);
  const squares = new Set(stroke.squares);
  for (let step = 1; step <= steps; step++) {
    const point = { x: from.x + ((to.x - from.x) * step) / steps, y: from.y + ((to.y - from.y) * step) / steps };
    // Grazing a corner does not count, or no one could paint a diagonal.
    const isInside = Math.hypot((point.x % size) - size / 2, (point.y % size) - size / 2) < size / 2;
    const square = isInside && squareAt(view.frame, point);
    if (square) squares.add(square);
  }
  if (squares.size > stroke.squares.length) view.update({ stroke: { ...stroke, squares: [...squares] } });
}

/** Only a hover on a target changes the picture, so no other is worth a redraw. @param {View} view @param {?string} square */
function hover(view, square) {
  const { ui } = view;
  // Resting on the pawn that was just played is no wish to capture it.
  if (square === ui.pointerAt) return;
  const matters = targets(view).some((name) => [square, ui.pointerAt, ui.hover].includes(name));
  ui.pointerAt = ui.hover = square;
  if (matters) view.draw();
}

/** @param {View} view */
export function pointerHandlers(view) {
  const { ui } = view;
  return {
    /** @param {MouseEvent} event */
    click(event) {
      const square = squareOf(event);
      if (!square) return;
      if (event.shiftKey) view.send({ type: "select", square });
      // A pointer has painted already; a click that comes from a screen reader has a detail of 0.
      else if (isPainting(view) ? event.detail === 0 : ui.selecting || view.scene.mode === "pad" || event.detail <= 1)
        activate(view, square);
    },

    /** @param {PointerEvent} event */
    down(event) {
      const square = squareOf(event);
      if (!square || !event.isPrimary) return;
      if (event.shiftKey || event.button === RIGHT_BUTTON) {
        // This keeps the mousedown from JupyterLab, which would select cells and take the focus.
        event.preventDefault();
        view.focus(`[data-square="${square}"]`);
      }
      if (event.shiftKey) return;
      if (event.button === RIGHT_BUTTON && view.scene.drawings) view.update({ arrow: [square] });
      else if (event.button === 0 && isPainting(view)) {
        lastPoints.set(view, pointOf(event));
        view.update({ stroke: { side: strokeSide(view, square), squares: [square] } });
      } else return;
      /** @type {Element} */ (event.currentTarget).setPointerCapture(event.pointerId);
    },

    /** @param {PointerEvent} event */
    move(event) {
      if (ui.stroke) extendStroke(view, pointOf(event));
      else if (ui.arrow) {
        const [from] = ui.arrow;
        const to = squareAt(view.frame, pointOf(event));
        if (to && to !== ui.arrow.at(-1)) view.update({ arrow: to === from ? [from] : [from, to] });
      } else hover(view, squareOf(event));
    },

    up() {
      if (ui.arrow) {
        view.send({ type: "draw", squares: ui.arrow });
        view.update({ arrow: null });
      } else if (ui.stroke) {
        view.send({ type: "paint", ...ui.stroke });
        ui.stroke = null;
      }
    },

    cancel: () => view.update({ stroke: null, arrow: null }),
    leave: () => hover(view, null),

    /** @param {FocusEvent} event */
    focus(event) {
      ui.cursor = squareOf(event);
      // Changing the tabindex of a focused element forces a layout, which costs nothing now and much within a redraw.
      view.root.querySelector('[data-square][tabindex="0"]')?.setAttribute("tabindex", "-1");
      /** @type {Element} */ (event.target).setAttribute("tabindex", "0");
      // A click is about to redraw the board anyway. Keys redraw it here, once any redraw that moved the focus is done.
      if (/** @type {Element} */ (event.target).matches(":focus-visible")) {
        queueMicrotask(() => view.update({ hover: ui.cursor }));
      }
    },

    /** @param {MouseEvent} event */
    contextMenu(event) {
      event.preventDefault();
      event.stopPropagation();
    },
  };
}
