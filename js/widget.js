// The entry point for anywidget: it connects a view to the Python model.
import { Connection } from "./connection.js";
import { Pacer } from "./pacer.js";
import { scrollIntoViewOnce } from "./scroll-into-view.js";
import { updateStillPicture } from "./still-picture.js";
import { View } from "./view.js";

/** @import {Frame, Scene} from "./protocol.js" */
/** @import {Send} from "./types.js" */

/**
 * @typedef {object} Model The part of anywidget's model that is used here.
 * @property {((name: "_frame") => Frame) & ((name: "_scene") => Scene) & ((name: "_answered") => number)} get
 * @property {(name: string, value: unknown) => void} set
 * @property {() => void} save_changes
 * @property {import("./still-picture.js").Manager & {kernel?: import("./connection.js").Kernel | null}} [widget_manager]
 * @property {(content: unknown, callbacks?: undefined, buffers?: ArrayBuffer[]) => void} send
 * @property {(event: string, listener: Function) => void} on
 * @property {(event: string, listener: Function) => void} off
 */

/** @param {string} name @param {DataView<ArrayBuffer>} content */
function download(name, content) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([content]));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** @param {{model: Model}} context */
function initialize({ model }) {
  model.on("msg:custom", (/** @type {{type: string, html: string}} */ { type, html }) => {
    if (type === "picture") updateStillPicture(model.widget_manager, model.get("_scene").picture ?? "", html);
  });
}

/** @param {{model: Model, el: HTMLElement}} context */
function render({ model, el }) {
  /** @type {Send} */
  const send = (request, buffers) => {
    // A click on a position that the bots have already left shows their replies, and plays nothing.
    if (request.type === "move" && pacer.waiting.length) return pacer.skipTo(model.get("_scene"));
    // marimo, known by its shadow DOM, reruns dependent cells only when a trait is set from here.
    const confirm = el.getRootNode() instanceof ShadowRoot;
    const id = connection.expect(request);
    try {
      model.send({ ...request, revision: view.scene.revision, view: view.id, id, confirm }, undefined, buffers);
    } catch {
      view.update({ disconnected: true });
    }
  };
  const view = new View(el, model.get("_frame"), model.get("_scene"), send);
  const connection = new Connection(view, model.widget_manager?.kernel);
  // This is how ipywidgets marks a widget that it took from a saved notebook, with no kernel behind it.
  if (el.classList.contains("jupyter-widgets-disconnected")) view.update({ disconnected: true });
  const pacer = new Pacer(model.get("_scene"), (scene) => view.show(model.get("_frame"), scene));
  const stopScrolling = scrollIntoViewOnce(view.root);
  // The still picture under this board is for when there is no live one.
  const style = el.appendChild(document.createElement("style"));
  style.textContent = `.${view.scene.picture} { display: none !important; }`;

  const listeners = {
    "change:_scene": () => {
      connection.receive(model.get("_scene"));
      pacer.receive(model.get("_scene"));
    },
    // A host may set the two traits one after the other, and a frame fits only its own scene.
    "change:_frame": () => queueMicrotask(() => pacer.skipTo(model.get("_scene"))),
    comm_live_update: () => view.update({ disconnected: true }),
    /** @param {{type: string, view: string, name: string}} message @param {DataView<ArrayBuffer>[]} buffers */
    "msg:custom": (message, buffers) => {
      if (message.view !== view.id) return;
      if (message.type === "download") download(message.name, buffers[0]);
      if (message.type === "answered") {
        model.set("_answered", model.get("_answered") + 1);
        model.save_changes();
      }
    },
  };
  for (const [event, listener] of Object.entries(listeners)) model.on(event, listener);
  return () => {
    for (const [event, listener] of Object.entries(listeners)) model.off(event, listener);
    stopScrolling();
    connection.stop();
    pacer.stop();
    view.remove();
    style.remove();
  };
}

export default { initialize, render };
