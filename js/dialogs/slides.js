// Making slides, and putting them in order.
import { html } from "lit-html";
import { button, once } from "../parts.js";

/** @import {View} from "../view.js" */

/** @param {View} view @param {string} title @param {number} index @param {number} count */
function slideRow(view, title, index, count) {
  const show = () => {
    view.closeDialog();
    view.send({ type: "slide", action: "show", index });
  };
  const move = (/** @type {string} */ word, /** @type {number} */ to) => {
    const send = once(() => view.send({ type: "slide", action: "move", index, to }));
    return button(view, word, send, { icon: true, enabled: to >= 0 && to < count });
  };
  const remove = once(() => view.send({ type: "slide", action: "delete", index }));
  return html`<li class="t-row" data-slide=${index}>
    ${button(view, "show_slide", show, { text: `${index + 1}. ${title}`, pressed: index === view.scene.slides?.current })}
    ${move("slide_up", index - 1)} ${move("slide_down", index + 1)} ${button(view, "delete_slide", remove, { icon: true })}
  </li>`;
}

/** @param {View} view */
export function slides(view) {
  const titles = view.scene.slides?.titles ?? [];
  const add = () => {
    const field = /** @type {HTMLInputElement} */ (view.root.querySelector('[name="slide_title"]'));
    view.send({ type: "slide", action: "add", title: field.value });
    field.value = "";
  };
  return html`<p class="t-help">${view.say("slides_help")}</p>
    <div class="t-form"><div class="t-row">
      <input type="text" name="slide_title" maxlength="200" aria-label=${view.say("slide_title")} placeholder=${view.say("slide_title")}>
      ${button(view, "add_slide", once(add), { main: true })}
    </div></div>
    <ol class="t-slides">${titles.map((title, index) => slideRow(view, title, index, titles.length))}</ol>`;
}
