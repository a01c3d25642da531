// One view of a board: the scene that Python sent, what the person is in the middle of, and the drawing of both.
import { render } from "lit-html";
import { onFocus, onKey } from "./keys.js";
import { isTight, page } from "./page.js";
import { tickPlayOut } from "./panels/analysis.js";
import { scrollToCurrentMove } from "./panels/moves.js";
import { FRESH_SCAN, followScan, tickScanner } from "./panels/scan-state.js";
import { Projector } from "./projector.js";
import { tickBots } from "./sidebar/bot-controls.js";
import { tickTracer } from "./tracer/playhead.js";

/** @import {Frame, Request, Scene} from "./protocol.js" */
/** @import {Send, Ui} from "./types.js" */

/** @type {Partial<Ui>} What a change of position makes meaningless. */
const FRESH_TURN = { picked: null, note: null, hover: null, preview: [], deleting: null, choiceCancelled: false };

export class View {
  /** @param {HTMLElement} host @param {Frame} frame @param {Scene} scene @param {Send} send */
  constructor(host, frame, scene, send) {
    this.id = `touche-${Math.random().toString(36).slice(2)}`;
    this.frame = frame;
    this.scene = scene;
    this.transport = send;
    /** @type {Ui} */
    this.ui = {
      picked: null,
      called: false,
      note: null,
      hover: null,
      pointerAt: null,
      cursor: null,
      dialog: null,
      draft: null,
      selecting: false,
      brush: "red",
      stroke: null,
      arrow: null,
      crownAt: null,
      preview: [],
      deleting: null,
      choiceCancelled: false,
      comment: null,
      file: null,
      playing: false,
      playingOut: false,
      puzzleDraft: null,
      speed: 2,
      scan: FRESH_SCAN,
      unanswered: [],
      waiting: false,
      disconnected: false,
    };
    /** @type {Map<string, {key: string, timer: number}>} */
    this.timers = new Map();

    host.classList.add("touche-host");
    this.root = host.appendChild(document.createElement("div"));
    this.root.className = "touche";
    this.root.dataset.mode = scene.mode;
    // A click on anything in the board focuses it, so that keys come here and not to the notebook.
    this.root.tabIndex = -1;
    this.root.addEventListener("keydown", (event) => onKey(this, event));
    this.root.addEventListener("focusin", onFocus);
    for (const [name, color] of Object.entries(frame.colors)) this.root.style.setProperty(`--t-${name}`, color);
    this.projector = new Projector(this);
    // A view is drawn before its host puts it on the page, and only then can it be a popover, or scroll.
    this.resizing = new ResizeObserver(() => {
      this.projector.follow();
      scrollToCurrentMove(this);
    });
    this.resizing.observe(this.root);
    this.show(frame, scene);
  }

  /** @param {Frame} frame @param {Scene} scene */
  show(frame, scene) {
    if (scene.pawns.length !== frame.squares.length) return;
    const { ui } = this;
    const before = this.scene;
    // A call that is made while the bots' replies are being shown is meant for the turn after them.
    const called = ui.called && Boolean(before.replying && scene.pause);
    if (scene.revision !== before.revision) Object.assign(ui, FRESH_TURN, { called });
    if (scene.sides?.length !== before.sides?.length) ui.brush = "red";
    if (scene.panel !== before.panel || !scene.hand) Object.assign(ui, { picked: null, preview: [] });
    // A note may name the picked card, so it goes with the hand.
    if (scene.status.text !== before.status.text || (before.hand && !scene.hand)) ui.note = null;
    if (scene.result || !scene.botsOnly || scene.status.tone === "error") ui.playing = false;
    const isPlayedOut = !scene.analysis || scene.comparison?.canGoOn === false;
    if (isPlayedOut || scene.revision !== before.revision || scene.status.tone === "error") ui.playingOut = false;
    if (!scene.moves) ui.comment = null;
    if (scene.scan) ui.scan = followScan(ui.scan, before.scan, scene.scan);
    this.frame = frame;
    this.scene = scene;
    this.draw();
    scrollToCurrentMove(this);
    if (scene.choice && !before.choice && this.hasFocus()) this.focus("[data-choice]");
  }

  /** @param {Partial<Ui>} changes */
  update(changes) {
    Object.assign(this.ui, changes);
    this.draw();
  }

  /** @param {Request} request @param {ArrayBuffer[]} [buffers] */
  send(request, buffers) {
    this.transport(request, buffers);
    if (this.ui.note) this.update({ note: null });
  }

  /** @param {string} name @param {unknown} value */
  setOption(name, value) {
    this.send({ type: "option", name, value });
  }

  /** @param {Ui["dialog"]} dialog */
  openDialog(dialog) {
    this.update({ dialog, draft: null });
    this.focus();
  }

  closeDialog() {
    const opener = this.ui.dialog === "rules" ? "rules" : "menu";
    this.update({ dialog: null, file: null });
    this.focus(`[data-action="${opener}"]`);
  }

  /** A word of the board's language, with its `{fields}` filled in.
   * @param {string} key @param {Record<string, string | number>} [fields] */
  say(key, fields = {}) {
    return (this.frame.words[key] ?? key).replace(/\{(\w+)\}/g, (_, name) => String(fields[name]));
  }

  draw() {
    const hadFocus = this.hasFocus();
    // Setting the language restyles every element inside, even if it stays the same.
    if (this.root.lang !== this.frame.language) this.root.lang = this.frame.language;
    this.root.dataset.revision = String(this.scene.revision);
    this.root.toggleAttribute("data-crowded", isTight(this) || this.scene.seats?.length === 6);
    render(page(this), this.root);
    this.projector.follow();
    // If the focused button has just gone, the next key must not end up in the notebook.
    if (hadFocus && !this.hasFocus()) this.focus();
    tickBots(this);
    tickPlayOut(this);
    tickScanner(this);
    tickTracer(this);
  }

  hasFocus() {
    return this.root.matches(":focus-within");
  }

  /** Focus something in this view; by default an open dialog, or else the board. @param {string} [selector] */
  focus(selector = this.ui.dialog ? ".t-dialog" : '[data-square][tabindex="0"]') {
    const element = /** @type {?HTMLElement} */ (this.root.querySelector(selector));
    (element ?? this.root).focus({ preventScroll: true });
  }

  /** Run `action` once after a delay. Another `key` starts the wait again, and an empty one calls it off.
   * @param {string} name @param {string} key @param {number} milliseconds @param {() => void} action */
  schedule(name, key, milliseconds, action) {
    if (this.timers.get(name)?.key === key) return;
    clearTimeout(this.timers.get(name)?.timer);
    this.timers.set(name, { key, timer: key ? window.setTimeout(action, milliseconds) : 0 });
  }

  remove() {
    for (const { timer } of this.timers.values()) clearTimeout(timer);
    this.resizing.disconnect();
    this.projector.stop();
    this.root.remove();
  }
}
