/** tessera.js: the worker in a browser. Given lines of UCI, it finds tessera.wasm by itself. */

import { messageOf } from "../error.js";
import { startSuspendable } from "../module/suspend.js";
import { compile, siblings } from "../platform/fetch.js";
import type { Program } from "../protocol.js";
import { serve } from "./serve.js";

let isPlainUci = false;

/** Beside this script, or where its address says after a `#`. */
async function findProgram(): Promise<Program> {
  isPlainUci = true;
  const path = decodeURIComponent(location.hash.slice(1)) || "tessera.wasm";
  const { wasmUrl, asyncifyUrl } = siblings(new URL(path, location.href));
  try {
    return { module: await compile(wasmUrl), asyncifyUrl };
  } catch (cause) {
    throw new Error(`cannot load ${wasmUrl}: ${messageOf(cause)}`);
  }
}

const take = serve({
  start: async (program) => startSuspendable(program ?? (await findProgram())),
  send: (text) => postMessage(text),
  exit: () => close(),
  fail(cause) {
    if (isPlainUci) postMessage(`info string error: ${messageOf(cause)}`);
    // Thrown from a task of its own, it reaches the page as the worker's `error` event.
    setTimeout(() => {
      throw cause;
    });
  },
});
self.onmessage = ({ data }) => take(data);
