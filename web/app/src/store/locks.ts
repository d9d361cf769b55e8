// Work that only one tab may do at a time. A page that is not served securely has no locks, and goes ahead.

/** Resolves once this tab has the lock, which it keeps until `signal` aborts. With `onStolen`, it takes it at once. */
export function holdLock(name: string, signal: AbortSignal, onStolen?: () => void): Promise<void> {
  if (!navigator.locks) return Promise.resolve();
  return new Promise((granted) => {
    const hold = () => {
      if (signal.aborted) return;
      granted();
      return new Promise((release) => signal.addEventListener("abort", release));
    };
    navigator.locks
      .request(`tessera ${name}`, onStolen ? { steal: true } : { signal }, hold)
      .catch((error) => {
        // A browser that keeps no data for the site refuses locks too, and then its tabs share nothing.
        if (error.name !== "AbortError") granted();
        else if (!signal.aborted) onStolen?.();
      });
  });
}
