import { batch, signal } from "@preact/signals";
import { hasLeft, startOver } from "../app/sitting";
import { t } from "../words/say";
import { ApiError, hasCode, request, shown } from "./client";
import type { Identity, Me, ServerConfig, SessionRequest } from "./wire";

/** The server's settings. They are loaded before any page is shown. */
export let config: ServerConfig;

/** Who this browser is, or null until a name has been given. The token stays in its cookie. */
export const me = signal<Identity | null>(null);

/** All that the server says of the session. */
export const session = signal<Me>({ player: null });

/** Whether the browser's player has been blocked. There is then no me. */
export const blocked = signal(false);

/** The server's access code, which it tells to players so that their invitations can carry it. */
export const accessCode = signal("");

/** Set while the page asks for a name; call it with the outcome. */
export const nameRequest = signal<((player: Identity | null) => void) | null>(null);

let otherTabs: BroadcastChannel | undefined;

function become(answer: Me, isBlocked = false) {
  shown.player = answer.player?.id ?? "nobody";
  batch(() => {
    session.value = answer;
    blocked.value = isBlocked;
    accessCode.value = answer.accessCode ?? "";
    if (JSON.stringify(me.peek()) !== JSON.stringify(answer.player)) me.value = answer.player;
  });
  if (answer.player) nameRequest.peek()?.(answer.player);
}

let lastRefresh: Promise<unknown> = Promise.resolve();

/**
 * Asks the server who this browser is, which also renews the cookie. If the player has left, the
 * page is loaded afresh at next, and this never returns.
 */
export function refreshSession(next = ""): Promise<void> {
  // One at a time, so that an older answer cannot undo a newer one.
  const refresh = lastRefresh.then(async () => {
    try {
      const answer = await request<Me>("me", { asAnyone: true });
      if (hasLeft(answer.player?.id)) await startOver(next);
      become(answer);
    } catch (error) {
      if (!hasCode(error, "blocked")) throw error;
      become({ player: null }, true);
    }
  });
  lastRefresh = refresh.catch(() => {});
  return refresh;
}

let changing = false;

/** Refreshes the session in the background, unless this tab is itself changing it. */
export function doubtSession() {
  if (!changing) refreshSession().catch(() => {});
}

/** Notices a change of player that was made elsewhere. */
export function followSession() {
  otherTabs = new BroadcastChannel("chessroom.session");
  shown.onDoubt = otherTabs.onmessage = doubtSession;
  addEventListener("pageshow", (event) => event.persisted && doubtSession());
  document.addEventListener("visibilitychange", () => document.hidden || doubtSession());
}

export async function loadSession() {
  [config] = await Promise.all([request<ServerConfig>("config"), refreshSession()]);
}

async function changePlayer(change: () => Promise<unknown>, next: string) {
  changing = true;
  try {
    // An answer that is still on its way would renew the cookie that the change replaces.
    await lastRefresh;
    await change();
    otherTabs?.postMessage(null);
    await refreshSession(next);
  } catch (error) {
    if (hasCode(error, "player_changed")) await refreshSession();
    throw error;
  } finally {
    changing = false;
  }
}

/** Signs in, in place of whoever was here. If there was someone, the page is loaded afresh at next. */
export async function signIn(body: SessionRequest, next = "", andThen?: () => Promise<unknown>) {
  await changePlayer(() => request("sessions", { body }).then(andThen), next);
  if (!me.value) throw new ApiError("no_cookie", () => t("error.noCookie"));
}

export const signOut = (next = "") => changePlayer(() => request("me/sign-out", { method: "POST" }), next);

/** The player, after asking for a name if there is none yet; null if they decline. */
export async function ensureSession(): Promise<Identity | null> {
  if (!me.value) await refreshSession();
  if (me.value) return me.value;
  const player = await new Promise<Identity | null>((resolve) => {
    nameRequest.value = resolve;
  });
  nameRequest.value = null;
  return player;
}

export async function rename(name: string) {
  become(await request<Me>("me", { method: "PATCH", body: { name } }));
}
