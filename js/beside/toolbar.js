// The row of buttons above the players.
import { html, nothing } from "lit-html";
import { openDialog } from "../dialogs/dialog.js";
import { button } from "../parts.js";

/** @import {View} from "../view.js" */

/** @param {View} view */
function gameButtons(view) {
  const { scene } = view;
  return [
    button(view, "undo", () => view.send({ type: "undo" }), {
      icon: true,
      enabled: Boolean(scene.canUndo || scene.choice),
    }),
    button(view, "redo", () => view.send({ type: "redo" }), { icon: true, enabled: Boolean(scene.canRedo) }),
    button(view, "hint", () => view.send({ type: "hint" }), { enabled: Boolean(scene.hand?.playable) }),
  ];
}

/** @param {View} view */
export function toolbar(view) {
  const { scene } = view;
  const round = scene.round && scene.round > 1 ? view.say("round_n", { n: scene.round }) : "";
  return html`<div class="t-toolbar">
    <div class="t-title"><strong>Touché</strong><span>${[scene.title, round].filter(Boolean).join(" · ")}</span></div>
    ${scene.mode === "game" ? gameButtons(view) : nothing}
    ${
      scene.mode === "pad"
        ? button(view, "clear", () => view.send({ type: "clear" }))
        : button(view, "rules", () => openDialog(view, "rules"))
    }
    ${scene.projector ? button(view, "leave_projector", () => view.projector.toggle(), { icon: true }) : nothing}
    ${
      scene.mode !== "replay"
        ? button(view, "menu", () => openDialog(view, "menu"), { icon: true })
        : scene.projector
          ? nothing
          : button(view, "projector", () => view.projector.toggle())
    }
  </div>`;
}
