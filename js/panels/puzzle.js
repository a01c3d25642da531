// The task of a puzzle, and the way to the next one.
import { html, nothing } from "lit-html";
import { button, once, shapeIcon } from "../parts.js";

/** @import {View} from "../view.js" */
/** @import {PuzzleScene} from "../protocol.js" */

/** @param {View} view @param {PuzzleScene} task */
export function puzzle(view, { number, count, difficulty, prompt, solved, found, shape }) {
  const go = (/** @type {number} */ index) => once(() => view.send({ type: "puzzle", index }));
  const hasOthers = count > 1 && !view.scene.task; // A guest follows the teacher from one to the next.
  return html`<div class="t-panel t-puzzle" ?data-solved=${solved[number]}>
    <div class="t-heading"><strong>${view.say(count > 1 ? "puzzle_n" : "puzzle", { n: number + 1, count })}</strong>
      <small>${difficulty ? `${view.say("difficulty_n", { n: difficulty })} · ` : nothing}${view.say("solved_n", { n: solved.filter(Boolean).length })}</small>
    </div>
    <p class="t-prompt">${prompt}</p>
    ${shape ? html`<div class="t-row t-shapes" data-color="red">${shape.map((cells) => shapeIcon(cells))}</div>` : nothing}
    ${found ? html`<strong>${view.say("found_n", { n: found[0], count: found[1] })}</strong>` : nothing}
    <div class="t-row">
      ${hasOthers ? button(view, "previous_puzzle", go(number - 1), { enabled: number > 0 }) : nothing}
      ${button(view, "again", go(number))}
      ${hasOthers ? button(view, "next_puzzle", go(number + 1), { enabled: number + 1 < count, main: solved[number] }) : nothing}
    </div>
  </div>`;
}
