// Everything that a first-time player does not need to see.
import { html, nothing } from "lit-html";
import { button, select } from "../parts.js";
import { closeDialog, openDialog } from "./dialog.js";

/** @import {View} from "../view.js" */

/** @param {View} view @param {HTMLInputElement} input */
async function openFile(view, input) {
  const file = input.files?.[0];
  if (!file) return;
  closeDialog(view);
  // Jupyter would drop the connection over a message this large.
  if (file.size > view.frame.largestFile) view.update({ note: { text: view.say("file_too_large"), tone: "error" } });
  else view.send({ type: "open", name: file.name }, [await file.arrayBuffer()]);
}

/** @param {View} view */
export function menu(view) {
  const { scene, frame } = view;
  /** @param {string} word @param {() => void} action @param {boolean} [pressed] */
  const item = (word, action, pressed) => {
    const act = () => {
      closeDialog(view);
      action();
    };
    return button(view, word, act, { pressed });
  };
  const panelItem = (/** @type {string} */ name) =>
    item(name, () => view.setOption("panel", scene.panel === name ? null : name), scene.panel === name);
  const chooseFile = () => /** @type {?HTMLElement} */ (view.root.querySelector("[type=file]"))?.click();
  const isGame = scene.mode === "game";
  return html`<div class="t-menu">
    ${
      isGame
        ? html`${button(view, "new_game", () => openDialog(view, "new"))}
          ${item("save", () => view.send({ type: "save" }))} ${button(view, "open", chooseFile)}
          <input type="file" accept=".json,application/json" hidden
            @change=${(/** @type {{target: HTMLInputElement}} */ event) => openFile(view, event.target)}>
          ${item("export", () => view.send({ type: "export" }))}
          <hr>${["moves", "editor", "analysis"].map(panelItem)}
          ${item("threats", () => view.setOption("threats", !scene.threats), Boolean(scene.threats))}<hr>`
        : nothing
    }
    ${scene.mode === "puzzle" ? nothing : item("pick_squares", () => view.update({ picking: !view.ui.picking }), view.ui.picking)}
    ${scene.drawings?.length ? item("clear_drawings", () => view.send({ type: "clear_drawings" })) : nothing}
    ${item("projector", () => view.projector.toggle(), Boolean(scene.projector))}
    ${select(view.say("language"), "language", frame.language, Object.entries(frame.languages), (code) => view.setOption("language", code))}
  </div>`;
}
