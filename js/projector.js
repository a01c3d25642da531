// Projector mode. The view fills the window as a popover, which no host's layout can clip, and
// fills the screen too when a click asked for it: browsers allow that only then.
import { onKey } from "./keys.js";

/** @import {View} from "./view.js" */

/**
 * @typedef {object} Shared What all views of one board have in common. One of them is shown, and one Escape ends it.
 * @property {?boolean} wish What was asked for here. It holds at once, because Python may be busy or gone.
 * @property {?View} front The view that fills the window.
 * @property {Set<View>} views
 */

/** @type {Map<string, Shared>} */
const boards = new Map();

export class Projector {
  /** @param {View} view */
  constructor(view) {
    this.view = view;
    this.tookScreen = false;
    this.board = view.scene.picture ?? view.id;
    this.inPython = Boolean(view.scene.projector);
    /** @type {Shared} */
    this.shared = boards.get(this.board) ?? { wish: null, front: null, views: new Set() };
    boards.set(this.board, this.shared);
    this.shared.views.add(view);
    this.listening = new AbortController();
    const { signal } = this.listening;
    const onFullscreen = () => this.tookScreen && !document.fullscreenElement && this.set(false);
    document.addEventListener("fullscreenchange", onFullscreen, { signal });
    window.addEventListener("keydown", (event) => this.catchKey(event), { signal, capture: true });
  }

  /** A board without a kernel steps aside, since its cell has to be run again. */
  get isOn() {
    const { wish, front } = this.shared;
    // A host may hide the cell of the view in front, and then another takes its place.
    const isWanted = (wish ?? Boolean(this.view.scene.projector)) && !this.view.ui.disconnected;
    return isWanted && (front === this.view || !front?.root.offsetWidth);
  }

  async toggle() {
    const on = !this.isOn;
    if (on && !document.fullscreenElement) {
      try {
        await document.documentElement.requestFullscreen();
        this.tookScreen = true;
      } catch {
        // Phones and embedded pages refuse, and then the window has to do.
      }
    }
    this.set(on);
  }

  /** @param {boolean} on */
  set(on) {
    Object.assign(this.shared, { wish: on, front: null });
    this.view.draw();
    this.drawOthers();
    this.view.setOption("projector", on);
  }

  /** A host can move the focus to the notebook that is hidden behind us, where keys edit and delete cells.
   * @param {KeyboardEvent} event */
  catchKey(event) {
    const isInside = (/** @type {EventTarget} */ part) => part instanceof Element && part.matches("[data-projector]");
    if (!this.isOn || !this.view.root.offsetWidth || event.composedPath().some(isInside)) return;
    event.stopImmediatePropagation();
    event.preventDefault();
    this.view.focus();
    onKey(this.view, event, this.view.root);
  }

  /** Bring the page in line with `isOn`. */
  follow() {
    const { root, scene } = this.view;
    const { shared } = this;
    if (this.inPython !== Boolean(scene.projector)) {
      this.inPython = !this.inPython;
      // The views get a scene one after the other, and the wish holds until the last has it.
      if ([...shared.views].every((view) => Boolean(view.scene.projector) === shared.wish)) shared.wish = null;
    }
    const [on, wasOn] = [this.isOn, root.hasAttribute("data-projector")];
    root.toggleAttribute("data-projector", on);
    if (on && root.isConnected && root.showPopover && !root.matches(":popover-open")) {
      root.popover = "manual";
      root.showPopover();
      if (!this.view.hasFocus()) root.focus();
    } else if (wasOn && !on) {
      root.removeAttribute("popover");
      this.giveScreenBack();
    }
    if (on && shared.front !== this.view && root.offsetWidth) {
      shared.front = this.view;
      this.drawOthers();
    }
  }

  drawOthers() {
    for (const view of this.shared.views) if (view !== this.view) view.draw();
  }

  giveScreenBack() {
    const had = this.tookScreen;
    this.tookScreen = false;
    if (had && document.fullscreenElement) document.exitFullscreen();
  }

  stop() {
    this.listening.abort();
    this.shared.views.delete(this.view);
    if (!this.shared.views.size) boards.delete(this.board);
    if (this.shared.front === this.view) {
      this.shared.front = null;
      this.drawOthers();
    }
    this.giveScreenBack();
  }
}
