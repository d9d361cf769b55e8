// The address holds the view, so that a reload, a link and Back all show the same thing.

import { signal } from "@preact/signals";

export type View = Readonly<Record<string, string | undefined>>;
/** An empty value leaves its name out of the address. */
export type Changes = Readonly<Record<string, string | number | null | undefined>>;

/** Browsers drop or refuse changes of address that come too fast, so the last one is made again. */
const SETTLE_MS = 400;

const read = (): View => Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
const scrolled = new Map<string, number>();
let settling: ReturnType<typeof setTimeout> | undefined;
/** The address as it was last read or written. */
let known = location.hash;

export const view = signal(read());

/** A link to the view that has these values and no others. */
export function linkTo(values: Changes): string {
  const given = Object.entries(values).filter(([, value]) => value);
  return `#${new URLSearchParams(given.map(([name, value]) => [name, String(value)]))}`;
}

/** A link to the present view, changed. */
export function linkWith(changes: Changes): string {
  return linkTo({ ...view.value, ...changes });
}

export function visit(link: string): void {
  location.hash = link;
}

/** Changes the view without a step in the history. */
export function adjust(changes: Changes): void {
  const link = linkTo({ ...view.peek(), ...changes });
  view.value = Object.fromEntries(new URLSearchParams(link.slice(1)));
  const write = () => {
    // A link changes the address at once, but its event comes later. A write in between would undo the click.
    if (location.hash !== known) return;
    try {
      history.replaceState(null, "", link);
      known = location.hash;
    } catch {
      // Too fast for this browser. The timer tries again.
    }
  };
  write();
  clearTimeout(settling);
  settling = setTimeout(write, SETTLE_MS);
}

/** A whole number in the address, brought within `0..=most`. */
export function numberIn(name: string, most: number): number {
  return Math.max(0, Math.min(Math.trunc(Number(view.value[name])) || 0, most));
}

export function followAddress(): void {
  history.scrollRestoration = "manual";
  addEventListener("hashchange", () => {
    clearTimeout(settling);
    scrolled.set(linkTo(view.peek()), scrollY);
    known = location.hash;
    view.value = read();
    const top = scrolled.get(linkTo(view.peek())) ?? 0;
    requestAnimationFrame(() => scrollTo(0, top));
  });
}
