// The move list, with its variations and comments.
import { html, nothing } from "lit-html";
import { keyed } from "lit-html/directives/keyed.js";
import { button, glyph, once, panel, pawnIcon } from "../parts.js";

/** @import {View} from "../view.js" */
/** @import {Entry, MoveList} from "../types.js" */

/** Scroll the list, and only the list: `scrollIntoView` would move the notebook too. @param {View} view */
export function revealCurrentMove(view) {
  const list = view.root.querySelector(".t-list");
  const current = list?.querySelector("[aria-current]");
  if (!list || !current) return;
  const [outer, inner] = [list.getBoundingClientRect(), current.getBoundingClientRect()];
  if (inner.top < outer.top || inner.bottom + inner.height > outer.bottom)
    list.scrollTop += inner.top - outer.top - outer.height / 2;
}

/** @param {View} view @param {Entry} entry */
function step(view, { id, number, text, side, crowns, variation }) {
  const isCurrent = id === view.scene.moves?.current;
  const go = () => {
    view.focus(".t-list");
    view.send({ type: "go", to: id });
  };
  return html`<button type="button" class="t-step" tabindex=${variation ? 0 : -1} data-node=${id} ?data-variation=${variation}
    aria-current=${isCurrent ? "step" : nothing} @click=${go}>
    ${number ? html`<small>${number}</small>` : nothing}${side ? pawnIcon(view, side) : nothing}${text}
    ${crowns ? glyph(view, "crown") : nothing}
    ${variation ? html`<span class="t-spoken">${view.say("variation")}</span>` : nothing}</button>`;
}

/** @param {View} view @param {MoveList} list */
function changes(view, { current, comment, rows }) {
  const armed = view.ui.deleting === current;
  const remove = once(() =>
    armed ? view.send({ type: "delete", node: current }) : view.update({ deleting: current }),
  );
  const save = (/** @type {{target: HTMLTextAreaElement}} */ event) =>
    view.send({ type: "comment", node: current, text: event.target.value });
  const field = html`<textarea name="comment" rows="1" maxlength="10000" aria-label=${view.say("comment")}
    placeholder=${view.say("comment")} .value=${comment} @change=${save}></textarea>`;
  return html`<div class="t-changes">
    ${keyed(current, field)}
    ${button(view, "promote", () => view.send({ type: "promote", node: current }), { icon: true })}
    ${button(view, "delete", remove, {
      icon: !armed,
      main: armed,
      enabled: current !== rows[0].id,
      text: view.say(armed ? "really_delete" : "delete"),
    })}
  </div>`;
}

/** @param {View} view */
export function moves(view) {
  const { moves: list, mode } = view.scene;
  if (!list) return nothing;
  const [atStart, atEnd] = [list.rows[0].id === list.current, list.rows.at(-1)?.id === list.current];
  const ways = Object.entries({ first: atStart, back: atStart, forward: atEnd, last: atEnd });
  const tools = ways.map(([to, there]) =>
    button(view, to, () => view.send({ type: "go", to }), { icon: true, enabled: !there }),
  );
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
    ${mode === "game" ? changes(view, list) : nothing}`;
  return panel(view, "moves", view.say("moves"), content, { tools, close: mode === "game" ? undefined : null });
}
