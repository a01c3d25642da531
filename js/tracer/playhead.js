// Where a view is in a trace, and what the function has done up to there. Python recorded the steps.

/** @import {View} from "../view.js" */
/** @import {TraceScene as Trace} from "../protocol.js" */
/** @typedef {{id: number, step: number, playing: boolean, speed: number, map: boolean}} Playhead */

/** For each speed: the milliseconds to wait, and the steps to take. */
export const PACES = [
  [1400, 1],
  [700, 1],
  [350, 1],
  [150, 1],
  [50, 1],
  [40, 6],
  [40, 40],
];

/** A playhead that was put at the end stays there, also when a stroke makes the trace longer. */
export const THE_END = Number.POSITIVE_INFINITY;

/** @type {WeakMap<View, Playhead>} */
const playheads = new WeakMap();

/** @param {View} view @param {Trace} trace @returns {Playhead} */
export function playhead(view, { id, steps }) {
  const kept = playheads.get(view);
  const head = kept?.id === id ? kept : { id, step: 0, playing: false, speed: kept?.speed ?? 3, map: false };
  playheads.set(view, head);
  return { ...head, step: Math.min(head.step, steps.length - 1) };
}

/** @param {View} view @param {Partial<Playhead>} changes */
export function steer(view, changes) {
  Object.assign(playheads.get(view) ?? {}, changes);
  view.draw();
}

/** @param {View} view @param {Trace} trace @param {number} step */
export function goTo(view, trace, step, playing = false) {
  const atEnd = step >= trace.steps.length - 1;
  steer(view, { step: atEnd ? THE_END : Math.max(0, step), playing: playing && !atEnd, map: false });
}

/** Go to the next step that reads a square, and from the last such step round to the first.
 * @param {View} view @param {Trace} trace @param {string} name */
export function goToSquare(view, trace, name) {
  const square = view.frame.squares.findIndex((other) => other.name === name);
  const looks = trace.looks.map(({ squares }) => squares.includes(square));
  const steps = trace.steps.flatMap(([, , look], step) => (looks[look] ? [step] : []));
  const now = playhead(view, trace).step;
  if (steps.length) goTo(view, trace, steps.find((step) => step > now) ?? steps[0]);
}

/** What there is to see at a step. @param {Trace} trace @param {number} step */
export function moment(trace, step) {
  const [row, inFunction, look, ...changes] = trace.steps[step] ?? [];
  /** @type {Map<string, string>} */
  const variables = new Map();
  /** @type {Set<number>} */
  const looked = new Set();
  for (const at of trace.steps.slice(0, step + 1)) {
    looked.add(at[2]);
    if (at[1] !== inFunction) continue;
    for (let place = 3; place < at.length; place++) {
      const [name, text] = trace.values[at[place]];
      if (text === null) variables.delete(name);
      else variables.set(name, text);
    }
  }
  return {
    row,
    name: trace.functions[inFunction] ?? trace.name,
    look: trace.looks[look] ?? { squares: [], wraps: [], clipped: false },
    variables,
    changed: new Set(changes.map((value) => trace.values[value][0])),
    read: new Set([...looked].flatMap((index) => trace.looks[index].squares)),
    found: trace.found.filter(([at]) => at <= step),
  };
}

/** After each drawing: keep the current line in sight, and while playing, go on after a moment. @param {View} view */
export function tickTracer(view) {
  const { trace } = view.scene;
  if (!trace) {
    view.schedule("trace", "", 0, () => {});
    return;
  }
  const { id, step, playing, speed } = playhead(view, trace);
  const [delay, stride] = PACES[speed - 1];
  view.schedule("trace", playing ? [id, step, speed, view.scene.revision].join() : "", delay, () =>
    goTo(view, trace, step + stride, true),
  );
  showLine(view);
}

/** Only the code scrolls: `scrollIntoView` would move the notebook too. @param {View} view */
function showLine({ root }) {
  const line = /** @type {?HTMLElement} */ (root.querySelector('.t-code [aria-current="step"]'));
  const box = line?.parentElement;
  if (!line || !box) return;
  const lowest = line.offsetTop + 1.5 * line.offsetHeight - box.clientHeight;
  box.scrollTop = Math.min(Math.max(box.scrollTop, lowest), line.offsetTop - line.offsetHeight / 2);
}
