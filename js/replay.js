// The entry point for an exported game. It stands in for Python, which drew every node beforehand.
import { onKey } from "./keys.js";
import { View } from "./view.js";

/** @import {Entry, Frame, Request, Scene, SlideLayers} from "./protocol.js" */
/** @typedef {{entry: Entry, parent: ?number, comment: string, changes: Partial<Scene>}} Saved */
/** @typedef {Saved & {up?: Step, next?: Step, children: Step[]}} Step */

/** @typedef {{title: string, node: number, comment: string, layers: SlideLayers}} Slide */

/** @type {{frame: Frame, nodes: Saved[], slides: Slide[], slide: ?number, current: number, reach: number, branches: number}} */
const game = JSON.parse(document.getElementById("game")?.textContent ?? "");

/** @type {Map<?number, Step>} */
const steps = new Map();
for (const saved of game.nodes) {
  /** @type {Step} */
  const step = { ...saved, up: steps.get(saved.parent), children: [] };
  steps.set(saved.entry.id, step);
  step.up?.children.push(step);
  if (step.up) step.up.next ??= step;
}

/** @param {Step} step @param {"up" | "next"} way @param {number} most */
function follow(step, way, most = Number.POSITIVE_INFINITY) {
  const line = [];
  for (let at = step[way]; at && line.length < most; at = at[way]) line.push(at);
  return line;
}

/** @param {Step} step */
function branches(step) {
  const siblings = step.up?.children ?? [];
  const first = Math.max(0, siblings.indexOf(step) - game.branches / 2);
  return siblings.slice(first, first + game.branches + 1).filter((other) => other !== step);
}

/** @param {Step} step @returns {Scene} */
function sceneAt(step) {
  const path = [...follow(step, "up").reverse(), step];
  for (const at of path) if (at.up) at.up.next = at;
  const line = [...path.slice(-game.reach - 1), ...follow(step, "next", game.reach)];
  const slide = game.slides[game.slide ?? -1];
  const here = slide?.node === step.entry.id;
  const { comment } = here ? slide : step;
  const titles = game.slides.map(({ title }) => title);
  const slides = titles.length ? { slides: { titles, current: game.slide, here }, ...(here ? slide.layers : {}) } : {};
  const moves = {
    rows: line.map((at) => ({ ...at.entry, others: branches(at).map((other) => other.entry) })),
    current: step.entry.id,
    comment,
    earlier: Boolean(line[0].up),
    later: Boolean(line.at(-1)?.next),
  };
  const drawn = path.reduce((scene, at) => Object.assign(scene, at.changes), /** @type {Scene} */ ({}));
  return { ...drawn, ...slides, mode: "replay", revision: step.entry.id, panel: "moves", moves, comment };
}

/** @param {Request} request */
function answer(request) {
  if (request.type === "go") {
    /** @type {Record<string, Step | undefined>} */
    const places = {
      first: follow(current, "up").at(-1),
      back: current.up,
      forward: current.next,
      last: follow(current, "next").at(-1),
    };
    current = (typeof request.to === "number" ? steps.get(request.to) : places[String(request.to)]) ?? current;
  } else if (request.type === "slide") {
    const index = request.action === "next" ? (game.slide ?? -1) + 1 : Math.max(0, (game.slide ?? 0) - 1);
    if (index >= game.slides.length) return;
    game.slide = index;
    current = steps.get(game.slides[index].node) ?? current;
  }
  view.show(game.frame, sceneAt(current));
}

let current = /** @type {Step} */ (steps.get(game.current));
const view = new View(document.getElementById("replay") ?? document.body, game.frame, sceneAt(current), answer);
// The page has nothing else, so its keys are the replay's wherever the focus is.
document.addEventListener("keydown", (event) => event.target === document.body && onKey(view, event));
