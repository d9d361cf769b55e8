import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import { messageOf } from "./words";

/** Keys that act on the whole screen, by their `key` in lower case. */
export function useKeys(actions: Record<string, (() => void) | undefined>): void {
  useLayoutEffect(() => {
    const listen = (event: KeyboardEvent) => {
      const action = actions[event.key.toLowerCase()];
      if (!action || event.ctrlKey || event.metaKey || event.altKey || belongsToControl(event)) return;
      event.preventDefault();
      action();
    };
    addEventListener("keydown", listen);
    return () => removeEventListener("keydown", listen);
  });
}

function belongsToControl({ target, key }: KeyboardEvent): boolean {
  if (document.querySelector("dialog[open]") || target instanceof HTMLSelectElement) return true;
  // An empty field has no use for arrows.
  return target instanceof HTMLInputElement && (target.value !== "" || key.length === 1);
}

/** What `load` gives, once it has. It runs again when `key` changes. */
export function useLoaded<T>(key: unknown, load: () => Promise<T>): { value?: T; error?: string } {
  const [state, setState] = useState<{ key: unknown; value?: T; error?: string }>();
  useLayoutEffect(() => {
    let isWanted = true;
    load().then(
      (value) => isWanted && setState({ key, value }),
      (error) => isWanted && setState({ key, error: messageOf(error) }),
    );
    return () => {
      isWanted = false;
    };
  }, [key]);
  return state && state.key === key ? state : {};
}

/** The time, which draws the caller again every `interval` milliseconds. */
export function useNow(interval: number): number {
  const [, setTick] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => setTick((tick) => tick + 1), interval);
    return () => clearInterval(timer);
  }, [interval]);
  return Date.now();
}
