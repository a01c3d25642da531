// A guest's connection to the room. It comes back by itself, with the secret that this browser was given.

const RETRY_MS = 1000;
/** The room says something every five seconds. */
const SILENCE_MS = 12_000;
const STORED = `touche-guest:${location.pathname}`;

/** A browser may refuse storage. The seat then lasts for as long as the page. @param {() => ?string | void} action */
function withStorage(action) {
  try {
    return action() ?? null;
  } catch {
    return null;
  }
}

export class Line {
  /** @param {{onLetter: (letter: object) => void, onEnd: (reason: string) => void, onLost: () => void}} listeners */
  constructor(listeners) {
    this.listeners = listeners;
    this.secret = withStorage(() => localStorage.getItem(STORED));
    /** @type {?WebSocket} */
    this.socket = null;
    this.timer = 0;
    this.wasIn = false;
    // A phone that wakes up cannot tell whether its connection is still there.
    const renew = () => !document.hidden && this.wasIn && this.comeBack();
    document.addEventListener("visibilitychange", renew);
    addEventListener("online", renew);
    addEventListener("offline", () => this.socket && this.lose());
  }

  /** Say if there is a secret to come back with. */
  comeBack() {
    if (this.secret) this.open({ type: "return", secret: this.secret });
    return Boolean(this.secret);
  }

  /** @param {object} greeting */
  open(greeting) {
    this.hangUp();
    const address = new URL("line", location.href);
    address.protocol = address.protocol.replace("http", "ws");
    this.socket = new WebSocket(address);
    this.socket.onopen = () => this.send(greeting);
    this.socket.onmessage = ({ data }) => this.receive(JSON.parse(data));
    this.socket.onclose = () => this.lose();
    this.watchSilence();
  }

  /** @param {object} message */
  send(message) {
    if (this.socket?.readyState === WebSocket.OPEN) this.socket.send(JSON.stringify(message));
    else this.listeners.onLost();
  }

  /** @param {{secret?: string, ended?: string, own?: object}} message */
  receive(message) {
    const { secret, ended } = message;
    this.watchSilence();
    if (secret) {
      [this.secret, this.wasIn] = [secret, true];
      withStorage(() => localStorage.setItem(STORED, secret));
    } else if (ended === "try_later") this.lose();
    else if (ended) this.end(ended);
    else if (message.own) this.listeners.onLetter(message);
  }

  /** @param {string} reason */
  end(reason) {
    // A secret of last week's room is no news.
    const isNews = this.wasIn || reason !== "guest_is_unknown";
    this.hangUp();
    [this.secret, this.wasIn] = [null, false];
    this.listeners.onEnd(isNews ? reason : "");
  }

  lose() {
    this.hangUp();
    if (!this.secret) {
      this.listeners.onEnd("room_not_reached");
      return;
    }
    this.listeners.onLost();
    // Not all at the same moment, when a whole class lost the room.
    this.timer = window.setTimeout(() => this.comeBack(), RETRY_MS * (1 + Math.random()));
  }

  watchSilence() {
    clearTimeout(this.timer);
    this.timer = window.setTimeout(() => this.lose(), SILENCE_MS);
  }

  hangUp() {
    clearTimeout(this.timer);
    if (!this.socket) return;
    this.socket.onopen = this.socket.onmessage = this.socket.onclose = null;
    this.socket.close();
    this.socket = null;
  }
}
