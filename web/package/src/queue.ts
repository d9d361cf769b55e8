/** Hands requests to a worker one at a time, and their answers back. */

import { spawn } from "#platform";
import { TesseraError } from "./error.js";
import type { Link, Program, Reply } from "./protocol.js";

export interface Call {
  request: string;
  file?: Uint8Array | undefined;
  signal?: AbortSignal | undefined;
  /** An abort then only ends the search, which still answers. Otherwise it rejects at once. */
  keepsBestSoFar?: boolean;
  onProgress?: (progress: never) => void;
}

interface Waiting extends Call {
  resolve(result: unknown): void;
  reject(reason: unknown): void;
  /** Its caller has had a rejection, and wants no more news. */
  isAbandoned?: boolean;
}

export class Queue {
  readonly #link: Link;
  /** The worker is on the first. */
  #calls: Waiting[] = [];
  #end: TesseraError | undefined;

  constructor(program: Program) {
    this.#link = spawn({
      onMessage: (text) => this.#take(JSON.parse(text)),
      onFailure: (failure) => this.#shut(new TesseraError("failed", `the engine's worker died: ${failure}`)),
    });
    this.#link.send({ program });
  }

  async ask<Result>(call: Call): Promise<Result> {
    if (this.#end) throw this.#end;
    if (!call.keepsBestSoFar) call.signal?.throwIfAborted();
    let abort = () => {};
    try {
      return (await new Promise((resolve, reject) => {
        const waiting = { ...call, resolve, reject };
        abort = () =>
          call.keepsBestSoFar ? this.#stop(waiting) : this.#abandon(waiting, call.signal?.reason);
        call.signal?.addEventListener("abort", abort);
        if (this.#calls.push(waiting) === 1) this.#startNext();
      })) as Result;
    } finally {
      call.signal?.removeEventListener("abort", abort);
    }
  }

  close(): Promise<void> {
    return this.#shut(new TesseraError("closed", "the engine is closed"));
  }

  #startNext(): void {
    const call = this.#calls[0];
    this.#link.setBusy(call !== undefined);
    if (!call) return;
    this.#link.send({ request: call.request, file: call.file });
    if (call.signal?.aborted) this.#stop(call);
  }

  #take(reply: Reply): void {
    const call = this.#calls[0];
    if (!call) return;
    if ("progress" in reply) {
      try {
        if (!call.isAbandoned) call.onProgress?.(reply.progress as never);
      } catch (reason) {
        this.#abandon(call, reason);
      }
      return;
    }
    if ("error" in reply) call.reject(new TesseraError("input", reply.error));
    else call.resolve(reply.result);
    this.#calls.shift();
    this.#startNext();
  }

  #stop(call: Waiting): void {
    if (call === this.#calls[0]) this.#link.send({ abort: true });
  }

  #abandon(call: Waiting, reason: unknown): void {
    call.isAbandoned = true;
    call.reject(reason);
    this.#stop(call);
    this.#calls = this.#calls.filter((other, place) => other !== call || place === 0);
  }

  #shut(reason: TesseraError): Promise<void> {
    this.#end ??= reason;
    for (const call of this.#calls.splice(0)) call.reject(reason);
    return this.#link.terminate();
  }
}
