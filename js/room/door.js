// What a guest sees before the board: the form to join, and why they are not in.
import { html, nothing } from "lit-html";

/** @typedef {{words: Record<string, string>, colors: Record<string, string>, longestName: number}} Setting */

/** After these, the form would be of no use. */
const FINAL = ["room_is_closed", "open_elsewhere"];

/** @param {Setting} setting @param {{reason: string, isWaiting: boolean, asksCode: boolean}} state
 * @param {(name: string, code: string) => void} join */
export function door({ words, colors, longestName }, { reason, isWaiting, asksCode }, join) {
  const submit = (/** @type {SubmitEvent} */ event) => {
    event.preventDefault();
    const fields = new FormData(/** @type {HTMLFormElement} */ (event.target));
    if (!isWaiting) join(String(fields.get("name")), String(fields.get("code")));
  };
  const form = html`<form @submit=${submit}>
    <label>${words.your_name}
      <input type="text" name="name" required maxlength=${longestName} autocomplete="given-name" enterkeyhint="go"></label>
    ${
      asksCode
        ? html`<label>${words.room_code}<input type="text" name="code" required maxlength="20" autocomplete="off"
            autocapitalize="characters" spellcheck="false"></label>`
        : nothing
    }
    <button class="t-button" data-action="join" data-main ?disabled=${isWaiting}>${isWaiting ? words.joining : words.join}</button>
  </form>`;
  const again = html`<button class="t-button" data-action="reload" data-main @click=${() => location.reload()}>${words.try_again}</button>`;
  const style = Object.entries(colors).map(([name, color]) => `--t-${name}: ${color}`);
  return html`<div class="t-door" style=${style.join(";")}>
    <div class="t-door-pawns" aria-hidden="true"><i></i><i></i><i></i><i></i></div>
    <h1>Touché</h1>
    <p role="alert">${reason ? words[reason] : nothing}</p>
    ${FINAL.includes(reason) ? again : form}
  </div>`;
}
