// The frame around the menu, the rules and the new-game form. It covers this board only, not the notebook.
import { html, nothing } from "lit-html";
import { button } from "../parts.js";
import { menu } from "./menu.js";
import { draftOf, newGame } from "./new-game.js";
import { rules } from "./rules.js";

/** @import {View} from "../view.js" */

const DIALOGS = {
  menu: { title: "menu", content: menu },
  rules: { title: "rules", content: rules },
  new: { title: "new_game", content: newGame },
};

/** @param {View} view @param {keyof typeof DIALOGS} name */
export function openDialog(view, name) {
  view.update({ dialog: name, draft: name === "new" ? draftOf(view.scene) : null });
  view.focus();
}

/** @param {View} view */
export function closeDialog(view) {
  const opener = view.ui.dialog === "rules" ? "rules" : "menu";
  view.update({ dialog: null });
  view.focus(`[data-action="${opener}"]`);
}

/** @param {View} view */
export function dialog(view) {
  const name = view.ui.dialog;
  if (!name) return nothing;
  const title = view.say(DIALOGS[name].title);
  const onBackdrop = (/** @type {MouseEvent} */ event) =>
    event.target === event.currentTarget && event.detail <= 1 && closeDialog(view);
  return html`<div class="t-backdrop" data-dialog=${name} @click=${onBackdrop}>
    <div class="t-dialog" role="dialog" aria-label=${title} tabindex="0">
      <div class="t-heading"><strong>${title}</strong>${button(view, "close", () => closeDialog(view), { icon: true })}</div>
      ${DIALOGS[name].content(view)}
    </div>
  </div>`;
}
