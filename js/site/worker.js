// Runs in the kernel's worker, which takes this file for Pyodide. It loads the real one, and stands between Python and
// the page: it passes Stop on, limits output, and keeps files where JupyterLite cannot.
import { OutputLimit } from "./output-limit.js";
import { isTakenDown } from "./stop-sign.js";
import { WorkerFiles } from "./worker-files.js";

/** @import {Briefing} from "./types.js" */

const SIGINT = 2;
const LOOK_EVERY_MS = 250;
// Pyodide's own sleep waits in the event loop. Stop would land there and not in the cell, which would then never end.
const SLEEP = `
import time

def sleep(seconds):
    end = time.monotonic() + seconds
    while time.monotonic() < end:
        pass

time.sleep = sleep
`;

/** @param {{indexURL: string}} options */
export async function loadPyodide(options) {
  const real = await import(`${options.indexURL}pyodide.mjs`);
  const pyodide = await real.loadPyodide(options);
  pyodide.runPython(SLEEP, { globals: pyodide.toPy({}), filename: "site-packages/sleep" });
  const post = /** @type {(message: unknown, transfer?: unknown) => void} */ (self.postMessage.bind(self));
  const limit = new OutputLimit((message) => post({ _kernelMessage: message }));
  /** @type {WorkerFiles | undefined} */
  let files;
  let stopSign = "";
  let nextLook = 0;

  self.addEventListener("message", (/** @type {MessageEvent<{briefing?: Briefing}>} */ { data: { briefing } }) => {
    if (!briefing) return;
    stopSign = briefing.stopSign;
    nextLook = Date.now() + LOOK_EVERY_MS;
    limit.reset();
    if (!briefing.files) return;
    files ??= new WorkerFiles(pyodide.FS, briefing.folder ?? "", (changes) => post({ files: changes }));
    files.take(briefing.files);
  });

  self.postMessage = (/** @type {any} */ message, /** @type {unknown} */ transfer) => {
    if (message._kernelMessage) return limit.pass(message._kernelMessage);
    if (message._logMessage) {
      limit.pace();
    } else {
      // This is the answer to a request.
      stopSign = "";
      limit.finish();
      files?.report();
    }
    post(message, transfer);
  };

  // Python reads the first item of this "buffer" very often while it runs, and raises KeyboardInterrupt at a SIGINT.
  pyodide.setInterruptBuffer({
    get 0() {
      if (Date.now() < nextLook) return 0;
      files?.report();
      const mustStop = stopSign !== "" && isTakenDown(stopSign);
      nextLook = Date.now() + LOOK_EVERY_MS;
      if (!mustStop) return 0;
      stopSign = "";
      return SIGINT;
    },
    set 0(_) {},
  });
  return pyodide;
}
