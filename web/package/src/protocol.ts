/** What passes between a caller, its worker and the WebAssembly module. */

import { messageOf, TesseraError } from "./error.js";

export interface Program {
  module: WebAssembly.Module;
  /** The address of the code for browsers that cannot suspend `module`. */
  asyncifyUrl: string;
}

/** A string is a line of UCI. A worker takes either lines or requests, and each request after the last one's answer. */
export type ToWorker =
  | string
  | { program: Program }
  | { request: string; file?: Uint8Array | undefined }
  | { abort: true }
  | { endOfInput: true }
  | { arguments: string[] };

/** A string is a line of UCI, or a `Reply` as JSON. */
export type FromWorker = string;

export type Reply = { progress: unknown } | { result: unknown } | { error: string };

/** A caller's end of a worker. */
export interface Link {
  send(message: ToWorker): void;
  /** Whether the worker keeps a Node process alive. */
  setBusy(isBusy: boolean): void;
  terminate(): Promise<void>;
}

export interface Listener {
  onMessage(text: FromWorker): void;
  onFailure(failure: string): void;
}

/** The calls and their arguments are listed in web/binding/src/request.rs. */
export function encodeRequest(call: string, parameters: object): string {
  try {
    return JSON.stringify({ [call]: parameters }, (_key, value) => {
      // JSON would turn these into null, which means "not given".
      if (typeof value === "number" && !Number.isFinite(value)) return String(value);
      // Half of a surrogate pair has no form in UTF-8.
      return typeof value === "string" ? value.replace(/\p{Surrogate}/gu, "\ufffd") : value;
    });
  } catch (cause) {
    throw new TesseraError("input", `${call}: ${messageOf(cause)}`);
  }
}
