// Where the scanner's window is, and what it detects. Python did the sums; the threshold is applied here, at once.
// Scores come without rounding errors (patterns/thresholds.py), so a plain >= agrees with Python.
import { thresholdText } from "./scan-numbers.js";

/** @import {View} from "../view.js" */
/** @import {Scan} from "../protocol.js" */

/**
 * @typedef {object} ScanUi
 * @property {number} id
 * @property {number} orientation
 * @property {number} step
 * @property {boolean} playing
 * @property {number} speed
 * @property {boolean} all Every score is on show, and not only those that the window has passed.
 * @property {?number} threshold Where the slider is, until Python has heard of it.
 * @property {number} chosen The weight that + and − change, in reading order.
 * @property {boolean} typing The chosen weight has the focus.
 */

export const DELAYS_MS = [1500, 900, 500, 300, 150, 70, 25];

/** @type {ScanUi} */
export const FRESH_SCAN = {
  id: -1,
  orientation: 0,
  step: 0,
  playing: false,
  speed: 4,
  all: false,
  threshold: null,
  chosen: 0,
  typing: false,
};

/** @param {ScanUi} ui @param {Scan | null | undefined} before @param {Scan} scan @returns {ScanUi} */
export function followScan(ui, before, scan) {
  const { id, orientation, play } = scan;
  if (id !== ui.id) {
    const all = !play && !(isExact(scan, scan.threshold) && scan.truths.every((truth) => !truth));
    return { ...FRESH_SCAN, speed: ui.speed, id, orientation, playing: play, all };
  }
  const isTurned = orientation !== before?.orientation || ui.orientation >= scan.kernels.length;
  return {
    ...ui,
    orientation: isTurned ? orientation : ui.orientation,
    threshold: ui.threshold === scan.threshold ? null : ui.threshold,
    all: ui.all || (!ui.playing && (scan.threshold !== before?.threshold || scan.name !== before?.name)),
  };
}

/** Is this a shape on a mask, which matches only with all its pawns? @param {Scan} scan @param {number} threshold */
function isExact({ name, kernels, values }, threshold) {
  const isMask = values.every((row) => row.every((value) => value === 0 || value === 1));
  return name !== null && isMask && threshold === kernels[0].flat().filter((weight) => weight > 0).length;
}

/** The number that a weight is multiplied with. Where a shape wants an empty square, a blocked one counts as a pawn.
 * @param {Scan} scan @param {number} weight @param {number} row @param {number} column */
export function valueUnder({ values, blocked }, weight, row, column) {
  return values[row][column] + (weight < 0 && blocked?.[row][column] ? 1 : 0);
}

/** @param {View} view @param {Scan} scan */
export function progress({ ui }, scan) {
  const { orientation, all } = ui.scan;
  const response = scan.responses[orientation];
  const scores = response.flat();
  const truth = scan.truths[orientation]?.flat();
  const threshold = ui.scan.threshold ?? scan.threshold;
  const step = Math.min(ui.scan.step, scores.length - 1);
  const width = response[0]?.length || 1;
  const seen = all ? scores.length : step + 1;
  const outcomes = scores.slice(0, seen).map((score, index) => {
    if (score < threshold) return truth?.[index] ? "miss" : "";
    return !truth ? "found" : truth[index] ? "hit" : "false";
  });
  return {
    kernel: scan.kernels[orientation],
    exact: isExact(scan, threshold),
    shownThreshold: thresholdText(threshold, scores),
    hasTruth: Boolean(truth),
    height: response.length,
    row: Math.floor(step / width),
    column: step % width,
    ...{ scores, outcomes, threshold, step, width },
  };
}

/** @typedef {ReturnType<typeof progress>} Progress */

/** @param {View} view @param {Partial<ScanUi>} changes */
export function steer(view, changes) {
  view.update({ scan: { ...view.ui.scan, ...changes } });
}

/** While playing, take the next step after a moment; a longer one on a detection. @param {View} view */
export function tickScanner(view) {
  const { scan } = view.scene;
  const { playing, speed, id, orientation } = view.ui.scan;
  if (!scan || !playing) {
    view.schedule("scan", "", 0, () => {});
    return;
  }
  const { scores, step, threshold } = progress(view, scan);
  const delay = DELAYS_MS[speed - 1] * (scores[step] >= threshold ? 4 : 1);
  view.schedule("scan", [id, orientation, step, speed].join(), delay, () =>
    steer(view, step + 1 < scores.length ? { step: step + 1 } : { playing: false }),
  );
}
