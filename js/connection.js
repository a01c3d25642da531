// The line to Python: which requests still wait for their answer, and whether anyone is left to answer them.

/** @import {Request, Scene} from "./protocol.js" */
/** @import {View} from "./view.js" */

/**
 * @typedef {(sender: unknown, message: {header: {session: string}}) => void} Listener
 * @typedef {object} Kernel The part of Jupyter's connection to a kernel that is used here. Not every host has one.
 * @property {(content: {target_name: string}) => Promise<{content: {comms?: object}}>} [requestCommInfo]
 * @property {{connect: (listener: Listener) => void, disconnect: (listener: Listener) => void}} [iopubMessage]
 */

/** An answer that comes sooner needs no sign of waiting. */
const PATIENCE_MS = 400;

export class Connection {
  /** @param {View} view @param {Kernel | null | undefined} kernel */
  constructor(view, kernel) {
    this.view = view;
    this.kernel = kernel;
    this.count = 0;
    /** @type {?string} Each process of a kernel signs its messages with a session of its own. */
    this.session = null;
    /** Jupyter tells only the tab that asked for a restart. The others just hear a new session. @type {Listener} */
    this.onMessage = (_, { header: { session } }) => {
      if (this.session !== null && session !== this.session) this.checkForBoard();
      this.session = session;
    };
    kernel?.iopubMessage?.connect(this.onMessage);
  }

  /** Note a request that is about to go, and give its id. @param {Request} request */
  expect(request) {
    const id = `${this.view.id}-${++this.count}`;
    this.view.ui.unanswered.push({ id, request });
    this.watchClock();
    return id;
  }

  /** The scene itself is drawn next, so this draws nothing. @param {Scene} scene */
  receive({ answered }) {
    const { ui } = this.view;
    // Requests are answered in order, so an answer also settles those before it.
    ui.unanswered.splice(0, ui.unanswered.findIndex(({ id }) => id === answered) + 1);
    ui.disconnected = false;
    ui.waiting &&= ui.unanswered.length > 0;
    this.watchClock();
  }

  watchClock() {
    this.view.schedule("waiting", this.view.ui.unanswered[0]?.id ?? "", PATIENCE_MS, () => {
      this.view.update({ waiting: true });
      this.checkForBoard();
    });
  }

  /** Ask the kernel whether it still has this board. A busy kernel answers when it is done. */
  async checkForBoard() {
    if (this.view.ui.disconnected) return;
    const reply = await this.kernel?.requestCommInfo?.({ target_name: "jupyter.widget" }).catch(() => undefined);
    const [comms, picture] = [reply?.content.comms, this.view.scene.picture];
    if (comms && !Object.keys(comms).some((id) => picture?.endsWith(id))) {
      this.view.update({ disconnected: true, waiting: false, unanswered: [] });
    }
  }

  stop() {
    this.kernel?.iopubMessage?.disconnect(this.onMessage);
  }
}
