// What a page needs to come back as it was left, after Back, Forward or a reload.

import { signal } from "@preact/signals";
import { useLayoutEffect, useMemo } from "preact/hooks";
import { route } from "../app/router";
import { sittingStamp } from "../app/sitting";

/** Adds to what this history entry holds. Safari allows 100 such writes in 30 seconds. */
export function keep(fields: object, address = location.href) {
  history.replaceState(
    { ...history.state, ...fields, ...sittingStamp() },
    "",
    new URL(address, document.baseURI),
  );
}

/** Goes on in a new history entry, on the same page, so that Back returns to how things are now. */
export function checkpoint() {
  history.pushState({ ...history.state, entry: undefined }, "");
}

// A place changes with every key press, too often for the history. So the entry holds only a name,
// under which the tab's storage has the rest.
const storageKey = (name: string) => `chessroom.place.${history.state?.entry}.${name}`;

function read<T>(name: string): T | undefined {
  try {
    return JSON.parse(sessionStorage.getItem(storageKey(name)) ?? "null") ?? undefined;
  } catch {
    return undefined;
  }
}

function write(name: string, value: unknown) {
  if (!history.state?.entry) keep({ entry: Math.random().toString(36).slice(2) });
  try {
    sessionStorage.setItem(storageKey(name), JSON.stringify(value ?? null));
  } catch {} // Where storage is blocked or full, the place lasts as long as the page.
}

/** Like useState, but the value belongs to this history entry. It must be plain JSON. */
export function usePlace<T>(name: string, initial: T): [T, (value: T) => void] {
  const visit = route.value;
  const place = useMemo(() => signal(read<T>(name) ?? initial), [visit]);
  return [
    place.value,
    (value) => {
      place.value = value;
      if (route.peek() === visit) write(name, value);
    },
  ];
}

/** Scrolls to where the visitor was. The browser cannot, where a list is drawn after it has tried. */
export function useKeptScroll() {
  useLayoutEffect(() => {
    const visit = route.peek();
    const top = read<number>("scroll");
    if (top) scrollTo(0, top);
    const note = () => route.peek() === visit && write("scroll", scrollY);
    addEventListener("scroll", note);
    return () => removeEventListener("scroll", note);
  }, []);
}
