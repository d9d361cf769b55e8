// Telling the user what happened.

import { signal } from "@preact/signals";
import { capitalised, messageOf } from "../ui/words";

export interface Notice {
  /** A notice replaces any other on its subject. */
  subject: string;
  text: string;
  details?: readonly string[];
  action?: { label: string; run: () => unknown };
  isError?: boolean;
}

const PASSING_MS = 5000;

export const notices = signal<readonly Notice[]>([]);

/** One that only confirms something goes away by itself. */
export function notify(notice: Notice): void {
  notices.value = [...notices.peek().filter(({ subject }) => subject !== notice.subject), notice];
  if (notice.isError || notice.action || notice.details?.length) return;
  setTimeout(() => {
    notices.value = notices.peek().filter((other) => other !== notice);
  }, PASSING_MS);
}

export function dismiss(subject: string): void {
  if (notices.peek().some((notice) => notice.subject === subject)) {
    notices.value = notices.peek().filter((notice) => notice.subject !== subject);
  }
}

export function complain(error: unknown): void {
  const text = capitalised(messageOf(error));
  notify({ subject: text, text, isError: true });
}

export function offerUndo(text: string, undo: () => unknown): void {
  const run = () => {
    dismiss("undo");
    undo();
  };
  notify({ subject: "undo", text, action: { label: "Undo", run } });
}
