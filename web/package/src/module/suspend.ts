/**
 * A busy worker receives no message, and most sites cannot have shared memory. So a search is suspended every few
 * milliseconds, with its whole stack, while the worker takes in what has come. It then goes on from the same node.
 */

import { compile } from "../platform/fetch.js";
import type { Program } from "../protocol.js";
import { type Exports, instantiate, link, type Runner, start } from "./instance.js";

/** JavaScript Promise Integration. */
interface Jspi {
  Suspending: new (call: () => Promise<void>) => object;
  promising: (call: () => number) => () => Promise<number>;
}

type AsyncifyExports = Exports &
  Record<`asyncify_${"start" | "stop"}_${"unwind" | "rewind"}`, (area?: number) => void>;

const PAGE_BYTES = 1 << 16;
/** For the locals of the deepest line. */
const SAVED_STACK_PAGES = 64;

const channel = new MessageChannel();

/** Lets waiting messages in. A timer would idle for milliseconds, and for far longer in a hidden tab. */
function nextTask(): Promise<void> {
  return new Promise((resolve) => {
    channel.port1.onmessage = () => resolve();
    channel.port2.postMessage(null);
  });
}

export function startSuspendable(program: Program): Promise<Runner> {
  return "Suspending" in WebAssembly
    ? withJspi(program, WebAssembly as unknown as Jspi)
    : withAsyncify(program);
}

async function withJspi({ module }: Program, { Suspending, promising }: Jspi): Promise<Runner> {
  const exports = await instantiate(module, new Suspending(nextTask));
  return (entry) => promising(exports[entry])();
}

/** For older browsers: the same code, rewritten by Binaryen to save and restore its own stack, which is slower. */
async function withAsyncify({ module, asyncifyUrl }: Program): Promise<Runner> {
  let isPaused = false;
  const pause = () => {
    isPaused = !isPaused;
    if (isPaused) exports.asyncify_start_unwind(area);
    else exports.asyncify_stop_rewind();
  };
  const exports = (await link(await compile(asyncifyUrl), pause)) as AsyncifyExports;
  // That file leaves out the data, which is mostly the network.
  new Uint8Array(exports.memory.buffer).set(new Uint8Array((await link(module, pause)).memory.buffer));
  // The area opens with the bounds of its free part.
  const area = exports.memory.grow(SAVED_STACK_PAGES) * PAGE_BYTES;
  new Uint32Array(exports.memory.buffer, area).set([area + 8, area + SAVED_STACK_PAGES * PAGE_BYTES]);
  start(exports);

  return async (entry) => {
    for (;;) {
      const result = exports[entry]();
      if (!isPaused) return result;
      exports.asyncify_stop_unwind();
      await nextTask();
      exports.asyncify_start_rewind(area);
    }
  };
}
