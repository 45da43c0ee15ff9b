// A sitting is one person's time at this browser, from when the last one left. Nothing that a page
// keeps, in memory, the history or the tab's storage, is shown in a later sitting.

import { signal } from "@preact/signals";
import { readStored, store } from "./storage";

interface Sitting {
  number: number;
  /** Absent until they sign in. What they did before that stays theirs. */
  player?: string;
}

const tabKey = "chessroom.sitting";

let sitting = readStored<Sitting>("sitting") ?? { number: 0 };
let inUse = false;

/** Set once the page is about to be loaded afresh, and must show nothing more. */
export const startingOver = signal(false);

/** How this tab came to be loaded. */
export const opening = enterTab();

/** Who was signed in when the server was last asked. */
export const lastPlayer = () => sitting.player;

/** Whoever writes to a history entry adds this. */
export const sittingStamp = () => ({ sitting: sitting.number });

function enterTab(): "newTab" | "afterLeaving" | "reload" {
  try {
    const last = sessionStorage.getItem(tabKey);
    const isSame = last === String(sitting.number);
    if (!isSame) sessionStorage.clear();
    sessionStorage.setItem(tabKey, String(sitting.number));
    if (last === null) return "newTab";
    return isSame ? "reload" : "afterLeaving";
  } catch {
    return "reload"; // Where storage is blocked, it holds nothing either.
  }
}

/** Notes who is here now, and reports whether this page was loaded for someone who has left. */
export function hasLeft(player: string | undefined): boolean {
  const last = readStored<Sitting>("sitting") ?? sitting;
  const number = last.number + (last.player && last.player !== player ? 1 : 0);
  store("sitting", { number, player });
  const isNew = number !== sitting.number;
  if (isNew && inUse) return true;
  sitting = { number, player };
  // A page that has shown nothing yet can go on to the link that it was opened for.
  if (isNew) {
    enterTab();
    dropFormerWork();
  }
  return false;
}

/** Notes that the page has begun to show things. */
export function beginSitting() {
  inUse = true;
}

/** Loads a page afresh. That is the one way to be sure that no module still holds anything. */
export function startOver(path: string): Promise<never> {
  startingOver.value = true;
  history.replaceState(null, "", new URL(path, document.baseURI));
  location.reload();
  return new Promise(() => {});
}

/** Turns a history entry that holds an earlier sitting's work into one for the home page. */
export function dropFormerWork() {
  if ((history.state?.sitting ?? sitting.number) !== sitting.number) {
    history.replaceState(null, "", document.baseURI);
    dispatchEvent(new PopStateEvent("popstate"));
  }
}
