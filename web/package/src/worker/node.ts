/** The worker in Node, where a busy thread can ask for its messages. */

import { parentPort, receiveMessageOnPort } from "node:worker_threads";
import { instantiate } from "../module/instance.js";
import { serve } from "./serve.js";

if (!parentPort) throw new Error("this script runs only as a worker");
const port = parentPort;

function pause(): void {
  for (let next = receiveMessageOnPort(port); next; next = receiveMessageOnPort(port)) take(next.message);
}

const take = serve({
  async start(program) {
    if (!program) throw new Error("the first message must bring the program");
    const exports = await instantiate(program.module, pause);
    return (entry) => exports[entry]();
  },
  send: (text) => port.postMessage(text),
  exit: (status) => process.exit(status),
  fail(cause) {
    queueMicrotask(() => {
      throw cause;
    });
  },
});
port.on("message", take);
