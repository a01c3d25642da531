// Opening a saved game, which asks first if that would discard the game on the board.
import { html } from "lit-html";
import { button } from "../parts.js";

/** @import {View} from "../view.js" */

/** @param {View} view @param {File} [file] */
export async function fileChosen(view, file) {
  if (!file) return;
  view.closeDialog();
  // Jupyter would drop the connection over a message this large.
  if (file.size > view.frame.largestFile) {
    view.update({ note: { text: view.say("file_too_large"), tone: "error" } });
    return;
  }
  // It is read now: saving first may write over it.
  view.ui.file = { name: file.name, content: await file.arrayBuffer() };
  if (view.scene.unsaved && !view.scene.kept) view.openDialog("open");
  else open(view);
}

/** @param {View} view */
function open(view) {
  const { file } = view.ui;
  view.closeDialog();
  if (file) view.send({ type: "open", name: file.name }, [file.content]);
}

/** @param {View} view */
export function openFile(view) {
  const { unsaved } = view.scene;
  return html`<p aria-live="polite">${view.say(unsaved ? "open_discards" : "open_after_saving", { name: view.ui.file?.name ?? "" })}</p>
    <div class="t-row">
      ${button(view, "save", () => view.send({ type: "save" }), { main: unsaved, text: view.say("save_first") })}
      ${button(view, "open", () => open(view), { main: !unsaved, text: view.say(unsaved ? "open_anyway" : "open") })}
      ${button(view, "cancel", () => view.closeDialog())}
    </div>`;
}
