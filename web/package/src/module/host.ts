/** The functions that the module imports, as web/binding/src/host.rs declares them, and the state behind them. */

import { TesseraError } from "../error.js";

export const mailbox = {
  inbox: [] as string[],
  file: new Uint8Array() as Uint8Array,
  isAborted: false,
  hasInputEnded: false,
  /** Held until its call has returned. Firefox logs an error if a worker is closed inside a call of JSPI. */
  reply: undefined as string | undefined,
  send: (_text: string): void => {},
};

export const receive = () => mailbox.inbox.shift();
export const send = (text: string) => mailbox.send(text);
export const isAborted = () => mailbox.isAborted;
export const hasInputEnded = () => mailbox.hasInputEnded;

export function answer(reply: string): void {
  mailbox.reply = reply;
}

export function takeFile(): Uint8Array {
  const { file } = mailbox;
  mailbox.file = new Uint8Array();
  return file;
}

export function fail(message: string): never {
  throw new TesseraError("failed", message);
}
