/** The worker's side: it sorts messages into the mailbox, and runs the module while there is work. */

import { runArguments } from "#binding";
import { mailbox } from "../module/host.js";
import type { Entry, Runner } from "../module/instance.js";
import type { Program, ToWorker } from "../protocol.js";

const NOT_TEXT = "info string error: a command must be a string";

export interface Surroundings {
  /** `program` is absent if the first message is a line of UCI. */
  start(program?: Program): Promise<Runner>;
  send(text: string): void;
  exit(status: number): void;
  fail(cause: unknown): void;
}

/** Returns the handler for messages, which may also be called while the module is paused. */
export function serve({ start, send, exit, fail }: Surroundings): (message: ToWorker) => void {
  let runner: Promise<Runner> | undefined;
  let alarm: ReturnType<typeof setTimeout> | undefined;
  let isRunning = false;
  mailbox.send = send;

  async function run(entry: Entry): Promise<void> {
    runner ??= start();
    const call = await runner;
    let delay: number;
    do {
      delay = await call(entry);
      if (mailbox.reply) send(mailbox.reply);
      mailbox.reply = undefined;
      // What came during the last pause may be unread.
    } while (!(delay < 0) && (mailbox.inbox.length > 0 || mailbox.hasInputEnded));
    if (delay < 0) return exit(0);
    isRunning = false;
    if (Number.isFinite(delay)) alarm = setTimeout(wake, delay, entry);
  }

  function wake(entry: Entry): void {
    if (isRunning) return;
    isRunning = true;
    clearTimeout(alarm);
    run(entry).catch(fail);
  }

  return (message) => {
    if (typeof message === "string") {
      for (const line of message.split(/[\r\n]+/)) mailbox.inbox.push(line);
      wake("serveUci");
    } else if (message === null || typeof message !== "object") {
      send(NOT_TEXT);
    } else if ("program" in message) {
      runner = start(message.program);
      runner.catch(fail);
    } else if ("request" in message) {
      Object.assign(mailbox, { inbox: [message.request], file: message.file, isAborted: false });
      wake("serveRequest");
    } else if ("abort" in message) {
      mailbox.isAborted = true;
    } else if ("endOfInput" in message) {
      mailbox.hasInputEnded = true;
      wake("serveUci");
    } else if ("arguments" in message) {
      runner?.then(() => exit(runArguments(message.arguments) ? 0 : 1)).catch(fail);
    } else {
      send(NOT_TEXT);
    }
  };
}
