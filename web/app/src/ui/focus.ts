/** When the element that has the focus goes, a keyboard's user carries on from the main action or the heading. */
export function keepFocus(): void {
  let last: Node | undefined;
  addEventListener("focusin", ({ target }) => {
    if (target instanceof Node) last = target;
  });
  new MutationObserver(() => {
    if (!last || last.isConnected || document.activeElement !== document.body) return;
    const heir = document.querySelector<HTMLElement>("[data-heir]") ?? document.querySelector("h1");
    heir?.focus({ preventScroll: true });
  }).observe(document.body, { childList: true, subtree: true });
}
