// What the page does around each request to Python: save first, keep files in step, and let Stop through.
import { notice } from "./dialog.js";
import { BATCH_MS, inBatches } from "./output-batches.js";
import { announceChanges, PageFiles } from "./page-files.js";
import { raiseSign } from "./stop-sign.js";

/** @import {Documents} from "./documents.js" */
/** @import {Briefing, Files, Kernel, KernelMessage, KernelOptions, Signal} from "./types.js" */

/**
 * @typedef {(request: KernelMessage) => Promise<KernelMessage>} Asking
 * @typedef {object} Page
 * @property {{factories: Map<string, (options: KernelOptions) => Promise<Kernel>>, changed: Signal<void>}} specs
 * @property {{interrupt: (id: string) => Promise<void>, handleStdin: Asking}} client
 * @property {{enabled: boolean, registerStdinHandler: (name: string, handler: Asking) => void}} serviceWorker
 *   If it is enabled, JupyterLite itself gives Python the student's files.
 * @property {Documents} documents
 * @property {Files} files
 */

const PATIENCE_MS = 3000;

/** @param {Page} page */
export function watchKernels(page) {
  announceChanges(page.files);
  /** @type {Map<string, () => void>} */
  const stops = new Map();
  const interrupt = page.client.interrupt.bind(page.client); // By itself it only drops the cells that wait.
  page.client.interrupt = (id) => {
    stops.get(id)?.();
    return interrupt(id);
  };

  // The question of an `input()` takes another way than output, and must not overtake what was printed before it.
  page.serviceWorker.registerStdinHandler("kernel", async (request) => {
    await new Promise((resolve) => setTimeout(resolve, BATCH_MS));
    return page.client.handleStdin(request);
  });

  let isWatching = false;
  const watch = () => {
    const create = page.specs.factories.get("python");
    if (!create || isWatching) return;
    isWatching = true;
    page.specs.factories.set("python", async (options) => {
      const kernel = await create({ ...options, sendMessage: inBatches(options.sendMessage) });
      stops.set(options.id, supervise(kernel, options, page));
      return kernel;
    });
  };
  watch();
  page.specs.changed.connect(watch);
}

/** Gives the function that stops what the kernel is doing.
 * @param {Kernel} kernel @param {KernelOptions} options @param {Page} page */
function supervise(kernel, { id, location }, page) {
  const worker = kernel._worker;
  const files = page.serviceWorker.enabled ? null : new PageFiles(page.files, worker);
  /** @type {ReturnType<typeof raiseSign> | null} */
  let sign = null;
  let isStopping = false;
  let withdrawOffer = () => {};
  const finish = () => {
    sign?.takeDown();
    sign = null;
    isStopping = false;
    withdrawOffer();
  };
  kernel.disposed.connect(finish);

  const handleMessage = kernel.handleMessage.bind(kernel);
  kernel.handleMessage = async (message) => {
    sign = raiseSign();
    /** @type {Briefing} */
    const briefing = { stopSign: sign.address, folder: location.replace(/^[^:]*:/, "") };
    if (message.header.msg_type === "execute_request") await page.documents.saveAll();
    worker.postMessage({ briefing: { ...briefing, files: await files?.news() } });
    await handleMessage(message);
    finish();
  };

  // Stop, during a click on a widget, comes out as an error. The kernel would then be shown as busy for good.
  const commMsg = kernel.commMsg.bind(kernel);
  kernel.commMsg = (message) => commMsg(message).catch((error) => (isStopping ? undefined : Promise.reject(error)));

  const restart = async () => {
    await page.documents.runBy(id)?.sessionContext.restartKernel();
    notice("Python has started again. Mend the cell, and run your cells again from the top.");
  };
  const offerRestart = () => {
    const text = "The cell has not stopped yet. A restart ends it: your code stays, but Python forgets its variables.";
    withdrawOffer = notice(text, "Restart Python", restart);
  };
  return () => {
    if (!sign || isStopping) return;
    isStopping = true;
    sign.takeDown();
    const timer = setTimeout(offerRestart, PATIENCE_MS);
    withdrawOffer = () => clearTimeout(timer);
  };
}
