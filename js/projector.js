// Projector mode. The view fills the window as a popover, which no host's layout can clip, and
// fills the screen too when a click asked for it: browsers allow that only then.

/** @import {View} from "./view.js" */

export class Projector {
  /** @param {View} view */
  constructor(view) {
    this.view = view;
    this.tookScreen = false;
    // A view is drawn before its host puts it on the page, and only then can it be a popover.
    this.observer = new ResizeObserver(() => this.follow());
    this.observer.observe(view.root);
    this.onFullscreen = () => {
      if (this.tookScreen && !document.fullscreenElement) view.setOption("projector", false);
    };
    document.addEventListener("fullscreenchange", this.onFullscreen);
  }

  async toggle() {
    const on = !this.view.scene.projector;
    if (on && !document.fullscreenElement) {
      try {
        await document.documentElement.requestFullscreen();
        this.tookScreen = true;
      } catch {
        // Phones and embedded pages refuse, and then the window has to do.
      }
    }
    this.view.setOption("projector", on);
  }

  /** Bring the page in line with the scene. A board without a kernel cannot be closed, so it steps aside. */
  follow() {
    const { root, scene, ui } = this.view;
    const on = Boolean(scene.projector) && !ui.disconnected;
    const wasOn = root.hasAttribute("data-projector");
    root.toggleAttribute("data-projector", on);
    if (on && root.isConnected && root.showPopover && !root.matches(":popover-open")) {
      root.popover = "manual";
      root.showPopover();
      if (!this.view.hasFocus()) root.focus();
    } else if (wasOn && !on) {
      root.removeAttribute("popover");
      this.giveScreenBack();
    }
  }

  giveScreenBack() {
    const had = this.tookScreen;
    this.tookScreen = false;
    if (had && document.fullscreenElement) document.exitFullscreen();
  }

  stop() {
    this.observer.disconnect();
    document.removeEventListener("fullscreenchange", this.onFullscreen);
    this.giveScreenBack();
  }
}
