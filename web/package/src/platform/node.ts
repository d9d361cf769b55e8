/** Files and workers in Node. */

import { readFile } from "node:fs/promises";
import { pathToFileURL } from "node:url";
import { Worker } from "node:worker_threads";
import { messageOf } from "../error.js";
import type { Link, Listener } from "../protocol.js";

export function locate(wasm: string | URL = new URL("tessera.wasm", import.meta.url)) {
  const isPath = typeof wasm === "string" && !wasm.startsWith("file:");
  return { wasmUrl: String(isPath ? pathToFileURL(wasm) : wasm), asyncifyUrl: "" };
}

export async function compile(url: string): Promise<WebAssembly.Module> {
  return WebAssembly.compile(await readFile(new URL(url)));
}

export function startWorker(workerData: { writesStdout: boolean }): Worker {
  // The caller's flags, such as --input-type, may not suit a worker.
  return new Worker(new URL("node-worker.js", import.meta.url), { execArgv: [], workerData });
}

export function spawn({ onMessage, onFailure }: Listener): Link {
  const worker = startWorker({ writesStdout: false });
  worker.on("message", onMessage).on("error", (cause) => onFailure(messageOf(cause)));
  return {
    send: (message) => worker.postMessage(message),
    setBusy: (isBusy) => (isBusy ? worker.ref() : worker.unref()),
    terminate: async () => void (await worker.terminate()),
  };
}
