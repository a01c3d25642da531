// The row of buttons above the players.
import { html, nothing } from "lit-html";
import { stepButtons } from "../panels/moves.js";
import { button } from "../parts.js";
import { brushes, PAD_BRUSHES } from "./brushes.js";

/** @import {View} from "../view.js" */

/** @param {View} view */
function aids(view) {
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

/** A replay's step buttons stand here, where no comment or status can move them. @param {View} view */
export function toolbar(view) {
  const { scene, projector } = view;
  const isReplay = scene.mode === "replay";
  const round = scene.round && scene.round > 1 && view.say("round_n", { n: scene.round });
  const subtitles = [scene.title, round].filter(Boolean).map((text) => html`<span>${text}</span> `);
  return html`<div class="t-toolbar">
    <div class="t-title"><strong>Touché</strong><div>${subtitles}</div></div>
    ${scene.aids ? aids(view) : nothing}
    ${
      scene.mode === "pad"
        ? [scene.task ? nothing : brushes(view, PAD_BRUSHES), button(view, "clear", () => view.send({ type: "clear" }))]
        : button(view, "rules", () => view.openDialog("rules"))
    }
    ${projector.isOn ? button(view, "leave_projector", () => projector.set(false), { icon: true }) : nothing}
    ${isReplay && !projector.isOn ? button(view, "projector", () => projector.toggle()) : nothing}
    ${isReplay ? html`<div class="t-steps">${stepButtons(view)}</div>` : nothing}
    ${isReplay || scene.task ? nothing : button(view, "menu", () => view.openDialog("menu"), { icon: true })}
  </div>`;
}
