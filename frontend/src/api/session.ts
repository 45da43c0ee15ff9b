import { batch, signal } from "@preact/signals";
import { t } from "../words/say";
import { ApiError, request } from "./client";
import type { Identity, Me, ServerConfig, SessionRequest } from "./wire";

/** The server's settings. They are loaded before any page is shown. */
export let config: ServerConfig;

/** Who this browser is, or null until a name has been given. The token stays in its cookie. */
export const me = signal<Identity | null>(null);

/** The server's access code, which it tells to players so that their invitations can carry it. */
export const accessCode = signal("");

/** Set while the page asks for a name; call it with the outcome. */
export const nameRequest = signal<((player: Identity | null) => void) | null>(null);

function become(answer: Me) {
  batch(() => {
    me.value = answer.player;
    accessCode.value = answer.accessCode ?? "";
  });
}

/** Asks the server who this browser is, which also renews the cookie for a year. */
export async function refreshSession() {
  become(await request<Me>("me"));
}

export async function loadSession() {
  [config] = await Promise.all([request<ServerConfig>("config"), refreshSession()]);
}

export async function startSession(body: SessionRequest) {
  await request("sessions", { body });
  await refreshSession();
  if (!me.value) throw new ApiError("no_cookie", t("error.noCookie"));
}

/** The player, after asking for a name if there is none yet; null if they decline. */
export async function ensureSession(): Promise<Identity | null> {
  // Another tab may have given a name since this one loaded, and a second would replace it.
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

export async function endSession() {
  await request("me", { method: "DELETE" });
  become({ player: null });
}
