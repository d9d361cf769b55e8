/** Files and workers in a browser. Bundlers know the form `new URL("./name", import.meta.url)`, and copy those files. */

import type { Link, Listener } from "../protocol.js";
import { siblings } from "./fetch.js";

export { compile } from "./fetch.js";

export function locate(wasm?: string | URL) {
  if (wasm) return siblings(new URL(wasm, globalThis.document?.baseURI ?? location.href));
  return {
    wasmUrl: new URL("./tessera.wasm", import.meta.url).href,
    asyncifyUrl: new URL("./tessera-asyncify.wasm", import.meta.url).href,
  };
}

function startWorker(): Worker {
  const script = new URL("./tessera.js", import.meta.url);
  if (script.origin === location.origin) return new Worker(script);
  // A worker must start from the page's origin, but may then import from a CDN.
  const start = `importScripts(${JSON.stringify(script.href)})`;
  return new Worker(URL.createObjectURL(new Blob([start], { type: "text/javascript" })));
}

export function spawn({ onMessage, onFailure }: Listener): Link {
  const worker = startWorker();
  worker.onmessage = ({ data }) => onMessage(data);
  worker.onerror = (event) => {
    event.preventDefault();
    onFailure(event.message || "tessera.js did not load");
  };
  return {
    send: (message) => worker.postMessage(message),
    setBusy: () => {},
    terminate: async () => worker.terminate(),
  };
}
