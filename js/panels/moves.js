// The move list, with its variations and comments.
import { html, nothing } from "lit-html";
import { keyed } from "lit-html/directives/keyed.js";
import { button, glyph, once, panel, pawnIcon } from "../parts.js";

/** @import {View} from "../view.js" */
/** @import {Entry, MoveList} from "../protocol.js" */

const TYPING_PAUSE_MS = 400;

/** Scroll the list, and only the list: `scrollIntoView` would move the notebook too. @param {View} view */
export function scrollToCurrentMove(view) {
  const list = (view.scene.moves || view.scene.review) && view.root.querySelector(":is(.t-moves, .t-review) .t-list");
  const current = list?.querySelector("[aria-current]");
  if (!list || !current) return;
  const [outer, inner] = [list.getBoundingClientRect(), current.getBoundingClientRect()];
  if (inner.top < outer.top || inner.bottom + inner.height > outer.bottom)
    list.scrollTop += inner.top - outer.top - outer.height / 2;
}

/** In a match, going back to a move would be an undo. @param {View} view */
function mayBrowse({ scene }) {
  return scene.mode === "replay" || Boolean(scene.aids);
}

/** @param {View} view @param {Entry} entry */
function step(view, { id, number, text, side, crowns, variation }) {
  const isCurrent = id === view.scene.moves?.current;
  const go = () => {
    if (!mayBrowse(view)) return;
    view.focus(".t-list");
    view.send({ type: "go", to: id });
  };
  return html`<button type="button" class="t-step" tabindex=${variation ? 0 : -1} data-node=${id} ?data-variation=${variation}
    aria-current=${isCurrent ? "step" : nothing} aria-disabled=${mayBrowse(view) ? nothing : "true"} @click=${go}>
    ${number ? html`<small>${number}</small>` : nothing}${side ? pawnIcon(view, side) : nothing}${text}
    ${crowns ? glyph(view, "crown") : nothing}
    ${variation ? html`<span class="t-spoken">${view.say("variation")}</span>` : nothing}</button>`;
}

/** While it has the focus, the field stays with its move, whatever is played meanwhile.
 * @param {View} view @param {MoveList} list */
function commentField(view, { current, comment, rows }) {
  const { number, text } = rows.find((row) => row.id === current) ?? rows[0];
  const label = view.say("comment_on", { move: number ? `${number}. ${text}` : text });
  const field = view.ui.comment ?? { node: current, label, start: comment, sent: comment };
  const save = (/** @type {HTMLTextAreaElement} */ { value }) => {
    view.schedule("comment", "", 0, () => {});
    if (value !== field.sent) view.send({ type: "comment", node: field.node, text: value });
    field.sent = value;
  };
  /** @param {Event & {target: HTMLTextAreaElement}} event */
  const onEvent = ({ type, target }) => {
    view.ui.comment = type === "blur" ? null : field;
    if (type === "input") view.schedule("comment", `typed ${target.value}`, TYPING_PAUSE_MS, () => save(target));
    if (type !== "blur") return;
    // Leaving can happen in the middle of a redraw, which must not start another.
    queueMicrotask(() => {
      save(target);
      view.draw();
    });
  };
  return keyed(
    field.node,
    html`<label><small>${field.label}</small><textarea name="comment" rows="1" maxlength="10000" .value=${field.start}
      @focus=${onEvent} @input=${onEvent} @blur=${onEvent}></textarea></label>`,
  );
}

/** @param {View} view @param {MoveList} list */
function treeButtons(view, { current, rows }) {
  const isAsking = view.ui.deleting === current;
  const remove = once(() =>
    isAsking ? view.send({ type: "delete", node: current }) : view.update({ deleting: current }),
  );
  const text = view.say(isAsking ? "really_delete" : "delete");
  return [
    button(view, "promote", () => view.send({ type: "promote", node: current }), { icon: true }),
    button(view, "delete", remove, { icon: !isAsking, main: isAsking, enabled: current !== rows[0].id, text }),
  ];
}

/** @param {View} view */
export function stepButtons(view) {
  const list = view.scene.moves;
  const [atStart, atEnd] = [0, -1].map((end) => list?.rows.at(end)?.id === list?.current);
  return Object.entries({ first: atStart, back: atStart, forward: atEnd, last: atEnd }).map(([to, there]) =>
    button(view, to, () => view.send({ type: "go", to }), { icon: true, enabled: !there }),
  );
}

/** @param {View} view */
export function moves(view) {
  const { moves: list, mode, aids } = view.scene;
  // On the projector, a replay's list would give away the answer to a slide's question.
  if (!list || (mode === "replay" && view.scene.slides?.here && view.projector.isOn)) return nothing;
  const tools = aids ? stepButtons(view) : nothing;
  const content = html`
    <div class="t-list" tabindex="0" role="group" aria-label=${view.say("moves")}>
      ${list.earlier ? "…" : nothing}
      ${list.rows.map(
        (row) => html`${step(view, row)}
          ${row.note ? html`<em>${row.note}</em>` : nothing}
          ${row.others.length ? html`<div class="t-others">${view.say("or")} ${row.others.map((other) => step(view, other))}</div>` : nothing}`,
      )}
      ${list.later ? "…" : nothing}
    </div>
    ${mode === "game" ? html`<div class="t-changes">${commentField(view, list)}${aids ? treeButtons(view, list) : nothing}</div>` : nothing}`;
  return panel(view, "moves", view.say("moves"), content, { tools, close: mode === "game" ? undefined : null });
}
