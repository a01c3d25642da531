// Questions and notices above the notebook.
import { html, render } from "lit-html";

/** @import {TemplateResult} from "lit-html" */

/**
 * Ask something, and wait until the content calls `answer`.
 * @template T
 * @param {string} title @param {(answer: (value: T) => void) => TemplateResult} content
 * @returns {Promise<T>}
 */
export function ask(title, content) {
  const dialog = document.body.appendChild(document.createElement("dialog"));
  dialog.className = "touche-site-dialog";
  dialog.ariaLabel = title;
  dialog.addEventListener("close", () => dialog.isConnected && dialog.showModal()); // Escape is no answer.
  return new Promise((resolve) => {
    /** @param {T} value */
    const answer = (value) => {
      dialog.remove();
      resolve(value);
    };
    render(html`<h1>${title}</h1>${content(answer)}`, dialog);
    dialog.showModal();
  });
}

/**
 * Show a line with one button, which also takes the line away. Gives a function that takes it away.
 * @param {string} text @param {() => void} [action]
 */
export function notice(text, label = "OK", action = undefined) {
  document.querySelector(".touche-site-notice")?.remove();
  const line = document.body.appendChild(document.createElement("div"));
  line.className = "touche-site-notice";
  line.role = "alert";
  const press = () => {
    line.remove();
    action?.();
  };
  render(html`<span>${text}</span><button class="main" @click=${press}>${label}</button>`, line);
  return () => line.remove();
}
