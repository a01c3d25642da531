// Making the position on show a puzzle: one of our kinds, or a question with the moves that the teacher picks.
import { html, nothing } from "lit-html";
import { live } from "lit-html/directives/live.js";
import { button, once, panel, requestButton, select } from "../parts.js";
import { previewing } from "../sidebar/choice.js";

/** @import {View} from "../view.js" */
/** @import {NamedMove, PuzzleMakerScene} from "../protocol.js" */
/** @typedef {{kind: string, prompt: string, solutions: string[]}} PuzzleDraft */

/** @param {View} view @param {NamedMove} named @param {boolean} isRight @param {(() => void) | null} toggle */
function solution(view, { move, text, outline }, isRight, toggle) {
  const { on, off } = previewing(view, [outline]);
  return html`<button type="button" class="t-button" data-solution=${move} aria-pressed=${isRight}
    aria-disabled=${toggle ? nothing : "true"} @pointerenter=${on} @focus=${on} @pointerleave=${off}
    @click=${toggle ?? on}>${text}</button>`;
}

/** @param {View} view @param {PuzzleMakerScene} maker */
function form(view, { kinds, moves, longestPrompt }) {
  const first = kinds.find(({ problem }) => !problem) ?? kinds[0];
  const draft = view.ui.puzzleDraft ?? { kind: first.kind, prompt: "", solutions: [] };
  const revise = (/** @type {Partial<PuzzleDraft>} */ changes) =>
    view.update({ puzzleDraft: { ...draft, ...changes } });
  const offer = kinds.find(({ kind }) => kind === draft.kind) ?? first;
  const isOwn = offer.kind === "own";
  // The draft outlasts a change of position, so that a typed question is not lost. Its moves may not.
  const right = (isOwn ? draft : offer).solutions.filter((each) => moves.some(({ move }) => move === each));
  const toggle = (/** @type {string} */ move) => () =>
    revise({ solutions: right.includes(move) ? right.filter((other) => other !== move) : [...right, move] });
  const listed = moves
    .filter(({ move }) => isOwn || right.includes(move))
    .map((named) => solution(view, named, right.includes(named.move), isOwn ? toggle(named.move) : null));
  /** @param {string} word @param {"puzzle" | "worksheet"} file */
  const download = (word, file) => {
    const send = () =>
      view.send({ type: "make_puzzle", kind: offer.kind, prompt: draft.prompt, solutions: right, file });
    return button(view, word, once(send), { enabled: right.length > 0, main: file === "puzzle" && right.length > 0 });
  };
  /** @type {[string, string][]} */
  const options = kinds.map(({ kind }) => [kind, view.say(`kind_${kind}`)]);
  return html`${select(view.say("puzzle_kind"), "kind", offer.kind, options, (kind) => revise({ kind }), true)}
    <textarea name="prompt" rows="2" maxlength=${longestPrompt} aria-label=${view.say("puzzle_question")}
      placeholder=${offer.prompt || view.say("puzzle_question")} .value=${live(draft.prompt)}
      @input=${(/** @type {{target: HTMLTextAreaElement}} */ { target }) => revise({ prompt: target.value })}></textarea>
    <div class="t-list"><p class="t-help">${offer.problem || view.say(isOwn ? "pick_solutions" : "solutions")}</p>${listed}</div>
    <div class="t-row">
      ${download("save_puzzle", "puzzle")} ${download("worksheet", "worksheet")}
      ${requestButton(view, "hand_out", { type: "hand_out" })}
    </div>`;
}

/** @param {View} view */
export function makePuzzle(view) {
  const { maker } = view.scene;
  const content = maker ? form(view, maker) : html`<p class="t-help">${view.say("no_puzzle")}</p>`;
  return panel(view, "maker", view.say("make_puzzle"), content);
}
