// Keeps one cell from sending the page more than it can draw and save.

/** @typedef {{type: string, parentHeader?: object, bundle?: any}} Message From the kernel's worker to the page. */

export const MOST = { lines: 2000, characters: 100_000, displays: 200, displayed: 10_000_000 };
const LAST = { lines: 10, characters: 2000 };
const CUT = "\n[Too much output: the rest is left out. If this cell never ends, press Stop.]\n";
const ENDED = "[The last lines were:]\n";

// What cannot be left out, such as the messages of a widget, is slowed down once the page is this far behind.
const HEAD_START_MS = 3000;
const MS_PER_MESSAGE = 10;
const PRINTED_PER_MS = 100;
const DISPLAYED_PER_MS = 5000;

export class OutputLimit {
  #used = { lines: 0, characters: 0, displays: 0, displayed: 0 };
  /** @type {Message | undefined} The notice that output is left out, once it was sent. */
  #cut;
  #tail = "";
  #busyUntil = 0;

  /** @param {(message: Message) => void} send */
  constructor(send, now = Date.now) {
    this.send = send;
    this.now = now;
  }

  /** A cell starts, or has cleared its output. */
  reset() {
    this.#used = { lines: 0, characters: 0, displays: 0, displayed: 0 };
    this.#cut = undefined;
    this.#tail = "";
  }

  /** @param {Message} message */
  pass(message) {
    if (message.type === "stream") return this.#print(message);
    if (message.type === "clear_output") this.reset();
    if (message.type === "execute_result" || message.type === "execute_error") this.finish();
    if (message.type === "execute_error") message.bundle = shortError(message.bundle);
    const data = message.bundle?.data ?? {};
    if (typeof data["text/plain"] === "string") data["text/plain"] = shortened(data["text/plain"]);
    const size = Object.values(data).reduce((sum, part) => sum + (typeof part === "string" ? part.length : 0), 0);
    if (message.type === "display_data") {
      this.#used.displays += 1;
      this.#used.displayed += size;
      if (this.#used.displays > MOST.displays || this.#used.displayed > MOST.displayed) return this.#cutOff(message);
    }
    if (size > MOST.displayed) return this.#cutOff(message);
    this.pace(MS_PER_MESSAGE + size / DISPLAYED_PER_MS);
    this.send(message);
  }

  /** Show the last of what was left out, since that is often the result. */
  finish() {
    if (!this.#cut || !this.#tail.trim()) return;
    const lines = this.#tail.trimEnd().split("\n").slice(-LAST.lines);
    this.#tail = "";
    this.send({ ...this.#cut, bundle: { name: "stdout", text: `${ENDED}${lines.join("\n")}\n` } });
  }

  /** Wait if the page has too much to do. A worker cannot sleep, so it watches the clock. */
  pace(milliseconds = MS_PER_MESSAGE) {
    this.#busyUntil = Math.max(this.#busyUntil, this.now()) + milliseconds;
    while (this.#busyUntil - this.now() > HEAD_START_MS);
  }

  /** @param {Message} message */
  #print(message) {
    const text = String(message.bundle.text);
    const lines = text.slice(0, MOST.characters - this.#used.characters).split("\n");
    const room = MOST.lines - this.#used.lines;
    const shown = lines.length > room ? [...lines.slice(0, room), ""].join("\n") : lines.join("\n");
    this.#used.lines += Math.min(room, lines.length - 1);
    this.#used.characters += shown.length;
    if (shown) {
      this.pace(shown.length / PRINTED_PER_MS);
      this.send({ ...message, bundle: { ...message.bundle, text: shown } });
    }
    if (shown.length === text.length) return;
    this.#cutOff(message);
    this.#tail = (this.#tail + text.slice(shown.length).slice(-LAST.characters)).slice(-LAST.characters);
  }

  /** @param {Message} message */
  #cutOff({ parentHeader }) {
    if (this.#cut) return;
    this.#cut = { type: "stream", parentHeader, bundle: { name: "stdout", text: CUT } };
    this.send(this.#cut);
  }
}

/** @param {string} text */
function shortened(text) {
  return text.length > MOST.characters ? `${text.slice(0, MOST.characters)} [the rest is left out]` : text;
}

/** @param {{evalue: string, traceback: string[]}} error */
function shortError(error) {
  return { ...error, evalue: shortened(error.evalue), traceback: error.traceback.map(shortened) };
}
