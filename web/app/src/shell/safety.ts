// Says when data is not safe on the device, and takes an update only when the user is ready.

import { registerSW } from "virtual:pwa-register";
import { exportAll } from "../store/backup";
import { isSaved, type Trouble, trouble, write } from "../store/store";
import { complain, dismiss, notify } from "./notices";

export const TROUBLES: Record<Trouble, string> = {
  full: "The device has no room left, so new work is held only in this tab. Free some space, or export it before you leave.",
  refused:
    "This browser refuses to store data, so your work is held only in this tab. Export it before you leave.",
  outdated:
    "A newer version of tessera has taken over the store. Export any new work in this tab, and then reload.",
};
const RETRY_MS = 15_000;

export function guardData(): void {
  trouble.subscribe((kind) => {
    if (!kind) return dismiss("store");
    notify({
      subject: "store",
      text: TROUBLES[kind],
      isError: true,
      action: { label: "Export", run: () => exportAll().catch(complain) },
    });
  });
  isSaved.subscribe((value) => document.documentElement.setAttribute("data-saved", String(value)));
  setInterval(() => isSaved.peek() || write([]), RETRY_MS);
  addEventListener("beforeunload", (event) => {
    if (trouble.peek() && !isSaved.peek()) event.preventDefault();
  });
}

/** Keeps the app for use offline. A new version waits, so that it never interrupts a game. */
export function keepOffline(): void {
  const update = registerSW({
    onNeedRefresh() {
      // The old version's files go with it, whichever tab took the update.
      navigator.serviceWorker.addEventListener("controllerchange", () => location.reload());
      const run = () => write([]).then(() => update());
      notify({
        subject: "update",
        text: "A new version of tessera is ready. Your games and progress carry over.",
        action: { label: "Update", run },
      });
    },
  });
}
