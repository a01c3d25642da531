// How to join, small beside the board and large in a dialog, where the teacher also seats and removes guests.
import { html, nothing } from "lit-html";
import { guard } from "lit-html/directives/guard.js";
import { button, once, pawnIcon, select } from "../parts.js";

/** @import {View} from "../view.js" */
/** @import {RoomRequest, RoomScene} from "../protocol.js" */

/** The empty border that a camera needs, in squares. */
const QUIET = 3;

/** @param {View} view @param {RoomRequest["action"]} action @param {Partial<RoomRequest>} [fields] */
export function steer(view, action, fields) {
  return once(() => view.send({ ...fields, type: "room", action }));
}

/** @param {View} view */
export function invite(view) {
  if (!view.scene.room) view.send({ type: "room", action: "invite" });
  view.openDialog("invite");
}

/** @param {View} view @param {RoomScene} room */
function qrCode(view, { qr: { size, path } }) {
  const side = size + 2 * QUIET;
  return html`<svg class="t-qr" viewBox="${-QUIET} ${-QUIET} ${side} ${side}" role="img" aria-label=${view.say("qr_code")}><path d=${path} /></svg>`;
}

/** @param {View} view @param {RoomScene} room */
function addressAndCode(view, { address, code }) {
  return html`<span class="t-address">${address}</span>
    <span>${view.say("room_code")} <b class="t-room-code">${code}</b></span>`;
}

/** This shows, for as long as it lasts, that the board is shared. @param {View} view */
export function roomCard(view) {
  const { room } = view.scene;
  if (!room) return nothing;
  const count = view.say(room.locked ? "guests_locked_n" : "guests_n", { n: room.guests.length });
  return html`<button type="button" class="t-button t-room" data-action="guests" data-room title=${view.say("invite")} @click=${() => invite(view)}>
    ${qrCode(view, room)}
    <span>${addressAndCode(view, room)}<small>${count}${room.warning ? html` <span data-tone="warning">${view.say("room_warning")}</span>` : nothing}</small></span>
  </button>`;
}

/** @param {View} view @param {RoomScene} room */
function seatChoices(view, room) {
  const { seats = [], mode } = view.scene;
  /** @type {[string, string][]} */
  const options = [["", view.say("at_this_board")]];
  for (const name of room.guests) options.push([name, name]);
  return (mode === "game" ? seats : []).map(({ side, bot }, seat) => {
    const choose = (/** @type {string} */ name) =>
      view.send({ type: "room", action: "seat", seat, guest: name || null });
    const label = `${view.say("seat_n", { n: seat + 1 })}, ${view.say(side)}`;
    return bot
      ? nothing
      : html`<div class="t-row">${pawnIcon(view, side)}${select(label, `guest${seat}`, room.seats[seat] ?? "", options, choose, true)}</div>`;
  });
}

/** @param {View} view @param {RoomScene} room */
function guestList(view, { guests, absent, otherAddresses }) {
  if (!guests.length) {
    return html`<p class="t-help">${view.say("no_guests_help")}
      ${otherAddresses.length ? view.say("other_addresses", { addresses: otherAddresses.join(", ") }) : nothing}</p>`;
  }
  return html`<ul class="t-guests">${guests.map(
    (guest) => html`<li data-guest=${guest} ?data-absent=${absent.includes(guest)}><bdi>${guest}</bdi>
      ${absent.includes(guest) ? html`<small>${view.say("absent")}</small>` : nothing}
      ${button(view, "remove_guest", steer(view, "remove", { guest }), { icon: true, text: view.say("remove_guest", { name: guest }) })}</li>`,
  )}</ul>`;
}

/** @param {View} view */
export function invitation(view) {
  const { room, status, seats, mode } = view.scene;
  if (!room) {
    const isWaiting = view.ui.unanswered.length > 0;
    return html`<p class="t-room-note" data-tone=${isWaiting ? "plain" : status.tone}>${isWaiting ? view.say("waiting") : status.text}</p>`;
  }
  const close = () => {
    view.closeDialog();
    view.send({ type: "room", action: "close" });
  };
  return html`${room.warning ? html`<p class="t-room-note" data-tone="warning">${room.warning}</p>` : nothing}
    <div class="t-invitation">
      <a href=${room.url} target="_blank" rel="noreferrer">${qrCode(view, room)}</a>
      <div>
        <p class="t-how"><small>${view.say("scan_or_type")}</small>${addressAndCode(view, room)}</p>
        <strong>${view.say("guests_n", { n: room.guests.length })}</strong>
        ${guard([room, view.frame], () => guestList(view, room))}
        ${seats && mode === "game" && room.guests.length ? html`<strong>${view.say("who_plays")}</strong><div class="t-seating">${seatChoices(view, room)}</div>` : nothing}
        <div class="t-row">
          ${button(view, "lock_room", steer(view, "lock"), { pressed: room.locked })} ${button(view, "close_room", close)}
        </div>
      </div>
    </div>`;
}
