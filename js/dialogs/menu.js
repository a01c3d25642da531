// Everything that a first-time player does not need to see.
import { html, nothing } from "lit-html";
import { button, select } from "../parts.js";
import { invite } from "../room/invitation.js";
import { showEarlierGames } from "./earlier-games.js";
import { fileChosen } from "./open-file.js";

/** @import {View} from "../view.js" */

/** @param {View} view */
export function menu(view) {
  const { scene, frame } = view;
  /** @param {string} word @param {() => void} action @param {boolean} [pressed] */
  const item = (word, action, pressed) => {
    const act = () => {
      view.closeDialog();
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
        ? html`${button(view, "new_game", () => view.openDialog("new"))}
          ${item("save", () => view.send({ type: "save" }))} ${button(view, "open", chooseFile)}
          <input type="file" accept=".json,application/json" hidden
            @change=${(/** @type {{target: HTMLInputElement}} */ event) => fileChosen(view, event.target.files?.[0])}>
          ${item("export", () => view.send({ type: "export" }))}
          ${scene.earlierGames ? button(view, "earlier_games", () => showEarlierGames(view)) : nothing}
          <hr>${(scene.tools ? ["moves", "editor", "analysis", "review", "make_puzzle"] : ["moves"]).map(panelItem)}
          ${scene.aids ? item("threats", () => view.setOption("threats", !scene.threats), Boolean(scene.threats)) : nothing}
          ${item("aids", () => view.setOption("aids", !scene.aids), Boolean(scene.aids))}<hr>`
        : nothing
    }
    ${scene.aids ? button(view, "slides", () => view.openDialog("slides")) : nothing}
    ${scene.mode === "trace" ? nothing : button(view, "invite", () => invite(view))}
    ${scene.mode === "puzzle" ? nothing : item("pick_squares", () => view.update({ selecting: !view.ui.selecting }), view.ui.selecting)}
    ${scene.drawings?.length ? item("clear_drawings", () => view.send({ type: "clear_drawings" })) : nothing}
    ${item("projector", () => view.projector.toggle(), view.projector.isOn)}
    ${select(view.say("language"), "language", frame.language, Object.entries(frame.languages), (code) => view.setOption("language", code))}
  </div>`;
}
