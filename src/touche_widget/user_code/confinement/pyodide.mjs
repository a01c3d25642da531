// Runs Python code in Pyodide, under Deno. The one argument is JSON, from `WasmPython.command` in wasm.py.
import process from "node:process";
import { pathToFileURL } from "node:url";

const MILLISECONDS_BETWEEN_PULSES = 200;
const NEWLINE = 10;

const { runtime, mounts, env, code } = JSON.parse(Deno.args[0]);
const { loadPyodide } = await import(pathToFileURL(`${runtime}/pyodide.mjs`).href);
const pyodide = await loadPyodide({ indexURL: `${runtime}/`, env });
for (const [inside, outside] of Object.entries(mounts)) pyodide.mountNodeFS(inside, outside);

let isInMidLine = false;
pyodide.setStdin({ read: (buffer) => Deno.stdin.readSync(buffer) ?? 0 });
pyodide.setStdout({
  write(buffer) {
    for (let sent = 0; sent < buffer.length; ) sent += Deno.stdout.writeSync(buffer.subarray(sent));
    if (buffer.length > 0) isInMidLine = buffer.at(-1) !== NEWLINE;
    return buffer.length;
  },
});

let lastPulse = 0;
function pulse() {
  if (isInMidLine || performance.now() - lastPulse < MILLISECONDS_BETWEEN_PULSES) return;
  lastPulse = performance.now();
  Deno.stdout.writeSync(Uint8Array.of(NEWLINE));
}

const neverWoken = new Int32Array(new SharedArrayBuffer(4));
pyodide.registerJsModule("touche_deno", {
  sleep(seconds) {
    pulse();
    Atomics.wait(neverWoken, 0, 0, seconds * 1000);
  },
  worked() {
    const { user, system } = process.threadCpuUsage();
    return (user + system) / 1e6;
  },
});

// Python looks here for a signal between operations, and so not while it is stuck in one.
pyodide.setInterruptBuffer({
  get 0() {
    pulse();
    return 0;
  },
  set 0(_signal) {},
});

pyodide.runPython(code);
Deno.exit(0);
