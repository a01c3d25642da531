// The frame around the menu, the rules and the questions. It covers this board only, not the notebook.
import { html, nothing } from "lit-html";
import { button } from "../parts.js";
import { invitation } from "../room/invitation.js";
import { earlierGames } from "./earlier-games.js";
import { menu } from "./menu.js";
import { newGame } from "./new-game.js";
import { openFile } from "./open-file.js";
import { rules } from "./rules.js";
import { slides } from "./slides.js";

/** @import {View} from "../view.js" */

const DIALOGS = {
  menu: { title: "menu", content: menu },
  rules: { title: "rules", content: rules },
  new: { title: "new_game", content: newGame },
  open: { title: "open", content: openFile },
  earlier: { title: "earlier_games", content: earlierGames },
  slides: { title: "slides", content: slides },
  invite: { title: "invite", content: invitation },
};

/** @param {View} view */
export function dialog(view) {
  const name = view.ui.dialog;
  if (!name) return nothing;
  const title = view.say(DIALOGS[name].title);
  const onBackdrop = (/** @type {MouseEvent} */ event) =>
    event.target === event.currentTarget && event.detail <= 1 && view.closeDialog();
  return html`<div class="t-backdrop" data-dialog=${name} @click=${onBackdrop}>
    <div class="t-dialog" role="dialog" aria-modal="true" aria-label=${title} tabindex="0">
      <div class="t-heading"><strong>${title}</strong>${button(view, "close", () => view.closeDialog(), { icon: true })}</div>
      ${DIALOGS[name].content(view)}
    </div>
  </div>`;
}
