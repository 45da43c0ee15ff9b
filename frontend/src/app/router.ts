import { signal } from "@preact/signals";
import { dropFormerWork } from "./sitting";

function current() {
  dropFormerWork();
  const base = new URL(document.baseURI).pathname;
  return { path: location.pathname.slice(base.length), search: location.search, hash: location.hash };
}

/** Where the visitor is. The path is relative to the home page, and still percent-encoded. */
export const route = signal(current());

/** Goes to an address relative to the home page, such as "games", without loading it afresh. */
export function navigate(to: string, { replace = false } = {}) {
  const url = new URL(to, document.baseURI);
  // An entry that holds something, such as an analysis, is left for Back to find.
  const isHere = url.href === location.href && !history.state;
  if (replace || isHere) history.replaceState(null, "", url);
  else history.pushState(null, "", url);
  route.value = current();
  scrollTo(0, 0);
}

/** Takes a secret out of the address bar and the history. */
export function dropFragment() {
  history.replaceState(null, "", location.pathname + location.search);
}

/** Makes the back button, and every plain link to one of our pages, change the route. */
export function startRouter() {
  addEventListener("popstate", () => {
    route.value = current();
  });
  addEventListener("click", (event) => {
    const link = event.target instanceof Element && event.target.closest("a");
    const modified = event.ctrlKey || event.metaKey || event.shiftKey || event.altKey;
    if (!link || modified || event.defaultPrevented || link.target || link.hasAttribute("download")) return;
    if (!link.href.startsWith(document.baseURI)) return;
    event.preventDefault();
    navigate(link.href);
  });
}
