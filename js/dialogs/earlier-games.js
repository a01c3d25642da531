// The games that made room in the autosave file, to go on with.
import { html } from "lit-html";
import { pawnIcon } from "../parts.js";

/** @import {View} from "../view.js" */
/** @import {EarlierGame} from "../protocol.js" */

/** @param {View} view */
export function showEarlierGames(view) {
  view.send({ type: "list_earlier" });
  view.openDialog("earlier");
}

/** @param {View} view @param {EarlierGame} game */
function earlierGame(view, { file, time, names, moves }) {
  const sides = view.frame.seating[names.length];
  const when = new Date(1000 * time).toLocaleString(view.frame.language, { dateStyle: "medium", timeStyle: "short" });
  const open = () => {
    view.closeDialog();
    view.send({ type: "open_earlier", file });
  };
  return html`<button type="button" class="t-button t-earlier" data-earlier=${file} @click=${open}>
    <span>${names.map((name, seat) => html`<b>${pawnIcon(view, sides[seat])}${name || view.say(sides[seat])}</b>`)}</span>
    <small>${when} · ${view.say("moves_n", { n: moves })}</small></button>`;
}

/** @param {View} view */
export function earlierGames(view) {
  if (view.ui.unanswered.some(({ request }) => request.type === "list_earlier")) {
    return html`<p class="t-help">${view.say("waiting")}</p>`;
  }
  const games = view.scene.earlierGames ?? [];
  return html`<p class="t-help">${view.say(games.length ? "earlier_help" : "no_earlier_games")}</p>
    ${games.map((game) => earlierGame(view, game))}`;
}
