// The title of the slide, and the way to the next one.
import { html, nothing } from "lit-html";
import { button } from "../parts.js";

/** @import {View} from "../view.js" */

/** Can this view go through slides? @param {View} view */
export function hasSlides({ scene }) {
  return Boolean(scene.slides && (scene.aids || scene.mode === "replay"));
}

/** @param {View} view */
export function slideTitle(view) {
  if (!view.scene.slides) return nothing;
  const { titles, current, here } = view.scene.slides;
  const [title, count] = [titles[current ?? -1] ?? "", titles.length];
  const step = (/** @type {"previous" | "next"} */ action, /** @type {boolean} */ enabled) =>
    hasSlides(view)
      ? button(view, `${action}_slide`, () => view.send({ type: "slide", action }), { icon: true, enabled })
      : nothing;
  return html`<div class="t-slide" ?data-left=${!here}>
    <div class="t-row">
      <small>${current === null ? view.say("slides_n", { count }) : view.say("slide_n", { n: current + 1, count })}</small>
      ${step("previous", current !== null && (current > 0 || !here))} ${step("next", current !== count - 1)}
    </div>
    <strong data-slide-title aria-live="polite" ?data-long=${title.length > 60}>${title}</strong>
  </div>`;
}
