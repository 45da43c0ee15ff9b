// A child at a school's device often walks away without signing out. So a brief session ends when
// nobody has touched the site for a lesson, or when it is opened anew after its last tab was closed.

import { session, signOut } from "../api/session";
import { opening } from "../app/sitting";
import { readStored, store } from "../app/storage";

const idleMs = 45 * 60_000;
/** A hidden tab's timers may run only once a minute. */
const closedMs = 2 * 60_000;
const lookEveryMs = 20_000;

const hasPassed = (ms: number, name: string) => Date.now() - (readStored<number>(name) ?? Date.now()) > ms;

const hasWalkedAway = () => session.peek().brief && hasPassed(idleMs, "touchedAt");

function touch() {
  if (hasWalkedAway()) signOut().catch(() => {});
  else store("touchedAt", Date.now());
}

function look() {
  store("openAt", Date.now());
  const { brief, host } = session.peek();
  // A host's page is left on the projector.
  if (!brief || (host && !document.hidden) || hasWalkedAway()) touch();
}

/** Call it once the session is known, and before a page is shown. */
export async function signOutWhoeverWalksAway() {
  const wasClosed = opening === "newTab" && hasPassed(closedMs, "openAt");
  if (hasWalkedAway() || (session.peek().brief && wasClosed)) await signOut();
  touch();
  look();
  setInterval(look, lookEveryMs);
  document.addEventListener("visibilitychange", look);
  for (const event of ["pointerdown", "keydown"]) addEventListener(event, touch, { capture: true });
}
