// The form that starts a new game.
import { html, nothing } from "lit-html";
import { live } from "lit-html/directives/live.js";
import { button, pawnIcon, select } from "../parts.js";

/** @import {View} from "../view.js" */
/** @import {Scene} from "../protocol.js" */
/** @import {Draft} from "../types.js" */

/** The form starts from the game on the board. @param {Scene} scene @returns {Draft} */
function draftOf(scene) {
  return {
    level: String(scene.level ?? ""),
    showHands: scene.showHands ?? "turn",
    autoCall: Boolean(scene.autoCall),
    freePlay: Boolean(scene.freePlay),
    seats: (scene.seats ?? []).map(({ given, bot }) => ({ name: given, bot })),
  };
}

/** @param {View} view @param {Draft} draft @param {Partial<Draft>} changes */
function revise(view, draft, changes) {
  view.update({ draft: { ...draft, ...changes } });
}

/** @param {View} view @param {string} prefix @param {string[]} keys @returns {[string, string][]} */
function named(view, prefix, keys) {
  return keys.map((key) => [key, view.say(prefix + key)]);
}

/** @param {View} view @param {Draft} draft @param {number} index */
function seatRow(view, draft, index) {
  const seat = draft.seats[index];
  const label = view.say("seat_n", { n: index + 1 });
  const set = (/** @type {Partial<typeof seat>} */ changes) =>
    revise(view, draft, { seats: draft.seats.with(index, { ...seat, ...changes }) });
  const bots = [...(view.scene.bots ?? []), ...(view.scene.seats?.[index]?.bot === "custom" ? ["custom"] : [])];
  return html`<div class="t-row">
    ${pawnIcon(view, view.frame.seating[draft.seats.length][index])}
    <input type="text" name="name${index}" maxlength="40" aria-label="${label}: ${view.say("name")}"
      placeholder=${view.say("name")} .value=${live(seat.name)}
      @input=${(/** @type {{target: HTMLInputElement}} */ event) => set({ name: event.target.value })}>
    ${select(`${label}: ${view.say("played_by")}`, `bot${index}`, seat.bot, [["", view.say("person")], ...named(view, "bot_", bots)], (bot) => set({ bot }), true)}
  </div>`;
}

/** @param {View} view */
export function newGame(view) {
  const { frame, scene } = view;
  const draft = view.ui.draft ?? draftOf(scene);
  /** @type {[string, string][]} */
  const counts = Object.keys(frame.seating).map((count) => [count, count]);
  const levels = named(view, "level_", frame.levels);
  if (scene.level === null) levels.unshift(["", view.say("own_goal")]);
  const resize = (/** @type {string} */ count) =>
    revise(view, draft, {
      seats: Array.from({ length: Number(count) }, (_, i) => draft.seats[i] ?? { name: "", bot: "" }),
    });
  /** @param {"autoCall" | "freePlay"} name @param {string} word */
  const tick = (name, word) => html`<label class="t-field"><input type="checkbox" name=${name} .checked=${draft[name]}
    @change=${() => revise(view, draft, { [name]: !draft[name] })}><span>${view.say(word)}</span></label>`;
  const start = () => {
    view.closeDialog();
    view.focus();
    const seats = draft.seats.map((seat) => ({ ...seat, name: seat.name.trim() }));
    view.send({ type: "new_game", ...draft, seats, level: draft.level || null });
  };
  return html`<div class="t-form">
    <div class="t-row">
      ${select(view.say("players"), "players", String(draft.seats.length), counts, resize)}
      ${select(view.say("level"), "level", draft.level, levels, (level) => revise(view, draft, { level }))}
    </div>
    ${draft.seats.map((_, index) => seatRow(view, draft, index))}
    ${select(view.say("hands"), "hands", draft.showHands, named(view, "hands_", ["turn", "all", "private"]), (showHands) => revise(view, draft, { showHands }))}
    <div class="t-row">${tick("autoCall", "auto_call")} ${tick("freePlay", "free_play_option")}</div>
    <div class="t-heading"><p class="t-help">${view.say(scene.kept ? "keeps_game" : "replaces_game")}</p>
      ${scene.unsaved && !scene.kept ? button(view, "save", () => view.send({ type: "save" })) : nothing}</div>
    ${button(view, "start", start, { main: true })}
  </div>`;
}
