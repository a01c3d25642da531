// The notebook draws itself again for each message, and a loop can send them faster than a slow device draws. So output
// is passed on in batches, without what a later message would wipe out anyway. The busier the page, the rarer a batch.

/** @import {KernelMessage} from "./types.js" */

export const BATCH_MS = 100;
const OUTPUTS = ["stream", "display_data", "update_display_data", "clear_output"];

/** @param {KernelMessage} message */
const kindOf = (message) => message.header.msg_type;

/** @param {(message: KernelMessage) => void} send */
export function inBatches(send) {
  /** @type {KernelMessage[]} */
  let held = [];
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let timer;
  const flush = () => {
    clearTimeout(timer);
    const batch = condensed(held);
    held = [];
    for (const message of batch) send(message);
  };
  return (/** @type {KernelMessage} */ message) => {
    if (!OUTPUTS.includes(kindOf(message))) {
      flush();
      return send(message);
    }
    if (!held.length) timer = setTimeout(flush, BATCH_MS);
    held.push(message);
  };
}

/** Fewer messages, which leave the same in the notebook. @param {KernelMessage[]} messages */
export function condensed(messages) {
  // A clearing that waits takes effect only when something new is shown.
  const lastShown = messages.findLastIndex((each) => ["stream", "display_data"].includes(kindOf(each)));
  const lastCleared = messages.findLastIndex(
    (each, index) => kindOf(each) === "clear_output" && (!each.content.wait || index < lastShown),
  );
  /** @type {KernelMessage[]} */
  const batch = [];
  /** @type {Map<string, KernelMessage>} By stream: a loop may print and warn by turns. */
  const texts = new Map();
  for (const [index, message] of messages.entries()) {
    const { content } = message;
    if (kindOf(message) === "update_display_data") {
      const id = content.transient?.display_id;
      const outdated = batch.findIndex(
        (old) => kindOf(old) === kindOf(message) && old.content.transient?.display_id === id,
      );
      if (outdated >= 0) batch.splice(outdated, 1);
      batch.push(message);
    } else if (index >= lastCleared) {
      const earlier = kindOf(message) === "stream" ? texts.get(content.name) : undefined;
      if (earlier) earlier.content.text += content.text;
      else batch.push(message);
      if (kindOf(message) !== "stream") texts.clear();
      else if (!earlier) texts.set(content.name, message);
    }
  }
  return batch;
}
