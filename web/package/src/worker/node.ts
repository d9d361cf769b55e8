/** The worker in Node, where a busy thread can ask for its messages. */

import { writeSync } from "node:fs";
import { parentPort, receiveMessageOnPort, workerData } from "node:worker_threads";
import { instantiate } from "../module/instance.js";
import { serve } from "./serve.js";

if (!parentPort) throw new Error("this script runs only as a worker");
const port = parentPort;

function pause(): void {
  for (let next = receiveMessageOnPort(port); next; next = receiveMessageOnPort(port)) take(next.message);
}

/** By way of the main thread, a move would wait for that to be scheduled, on the engine's clock. */
function writeLine(line: string): void {
  for (let rest = Buffer.from(`${line}\n`); rest.length > 0; ) {
    try {
      rest = rest.subarray(writeSync(1, rest));
    } catch (cause) {
      const { code } = cause as NodeJS.ErrnoException;
      // A closed pipe only means that the reader has all it wants.
      if (code === "EPIPE") process.exit(0);
      if (code !== "EAGAIN") throw cause;
      // The pipe is full, so sleep for a millisecond.
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1);
    }
  }
}

const take = serve({
  async start(program) {
    if (!program) throw new Error("the first message must bring the program");
    const exports = await instantiate(program.module, pause);
    return (entry) => exports[entry]();
  },
  send: workerData.writesStdout ? writeLine : (text) => port.postMessage(text),
  exit: (status) => process.exit(status),
  fail(cause) {
    queueMicrotask(() => {
      throw cause;
    });
  },
});
port.on("message", take);
