/** The parts of a page that can stand in for a control that has gone from them. */
const holders = ".card, dialog, main, header";

const isUsable = (element: Element) => element.isConnected && !element.closest(":disabled, [inert]");

/**
 * When whatever has the focus is removed or disabled, a browser drops it, and a screen reader starts
 * again from the top. This hands it to the nearest part of the page that is still there.
 */
export function keepFocus() {
  let focused: Element | undefined;
  let around: HTMLElement[] = [];

  addEventListener("focusin", ({ target }) => {
    if (!(target instanceof Element)) return;
    focused = target;
    around = [];
    for (let part = target.parentElement; part; part = part.parentElement) {
      if (part.matches(holders)) around.push(part);
    }
  });

  new MutationObserver(() => {
    if (!focused || isUsable(focused)) return;
    const dropped = document.activeElement === document.body || document.activeElement === focused;
    const heir = around.find(isUsable) ?? document.querySelector("main");
    focused = undefined;
    if (!dropped || !heir) return;
    if (!heir.hasAttribute("tabindex")) {
      heir.tabIndex = -1;
      heir.addEventListener("blur", () => heir.removeAttribute("tabindex"), { once: true });
    }
    heir.focus({ preventScroll: true });
  }).observe(document.body, { subtree: true, childList: true, attributeFilter: ["disabled", "inert"] });
}
