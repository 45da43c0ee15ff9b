// A child at a school's device often walks away without signing out. So a brief session ends when
// nobody has touched the site for a lesson, or when it is opened anew after its last tab was closed.

import { session, signOut } from "../api/session";
import { readStored, store } from "../app/preferences";
import { opening } from "../app/sitting";

const idleMs = 45 * 60_000;
/** A hidden tab's timers may run only once a minute. */
const closedMs = 2 * 60_000;
const lookEveryMs = 20_000;

const hasPassed = (ms: number, name: string) => Date.now() - (readStored<number>(name) ?? Date.now()) > ms;

function isIdle(): boolean {
  // A host's page is left on the projector.
  if (session.peek().host && !document.hidden) store("touchedAt", Date.now());
  return hasPassed(idleMs, "touchedAt");
}

function look() {
  if (session.peek().brief && isIdle()) signOut().catch(() => {});
  else store("openAt", Date.now());
}

function touch() {
  if (session.peek().brief && isIdle()) look();
  else store("touchedAt", Date.now());
}

/** Call it once the session is known, and before a page is shown. */
export async function signOutWhoeverWalksAway() {
  const wasClosed = opening === "newTab" && hasPassed(closedMs, "openAt");
  if (session.peek().brief && (wasClosed || hasPassed(idleMs, "touchedAt"))) await signOut();
  touch();
  look();
  setInterval(look, lookEveryMs);
  document.addEventListener("visibilitychange", look);
  for (const event of ["pointerdown", "keydown"]) addEventListener(event, touch, { capture: true });
}
