import { signal } from "@preact/signals";
import { navigate } from "../app/router";
import { hasCode, request } from "./client";
import { ensureSession } from "./session";
import type { Room, RoomOptions, TimeControl } from "./wire";

/** A room's page, relative to the home page. */
export const roomPath = (name: string) => `room/${encodeURIComponent(name)}`;

export const roomRoute = (name: string) => `rooms/${encodeURIComponent(name)}`;

/** What the visitor chose on the way into a room, so that its page need not ask again. */
export const arrival = signal<"play" | "watch" | null>(null);

export function enterRoom(name: string, intent: "play" | "watch") {
  arrival.value = intent;
  navigate(roomPath(name));
}

/** Creates a room and goes there. It reports false if the visitor would not give a name. */
export async function createRoom(options: RoomOptions): Promise<boolean> {
  if (!(await ensureSession())) return false;
  // Whoever makes a room has someone in mind, so quick pairing is kept out, and newcomers must ask.
  const room = await request<Room>("rooms", { body: { ...options, pairing: false, askToSit: true } });
  navigate(roomPath(room.name));
  return true;
}

export async function joinOrCreateRoom(name: string) {
  try {
    await createRoom({ name });
  } catch (error) {
    if (!hasCode(error, "room_exists")) throw error;
    enterRoom(name.trim(), "play");
  }
}

export async function quickPair(clock: TimeControl | undefined) {
  if (!(await ensureSession())) return;
  const room = await request<Room>("pairings", { body: { clock, follow: true } });
  navigate(roomPath(room.name));
}
