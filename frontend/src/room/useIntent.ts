import { useEffect } from "preact/hooks";
import { hasCode } from "../api/client";
import { arrival } from "../api/rooms";
import { ensureSession, me } from "../api/session";
import type { Color } from "../api/wire";
import { toast, toastError } from "../app/announce";
import { t } from "../words/say";
import type { RoomConnection } from "./connection";

/** Whether the visitor has chosen to play or to watch. Choosing to play takes a seat, once. */
export function useIntent(connection: RoomConnection, color: Color | undefined) {
  const intent = arrival.value;
  const setIntent = (next: typeof intent) => {
    arrival.value = next;
  };

  async function sit() {
    // A new session brings a new connection, which comes back here with the intent still set.
    if (!me.peek()) return (await ensureSession()) || setIntent(null);
    setIntent("watch");
    if (!color) await connection.send({ type: "sit" });
  }

  // It acts on the choice, not on each change to the room.
  useEffect(() => {
    if (intent !== "play") return;
    sit().catch((error) => {
      setIntent("watch");
      if (hasCode(error, "room_full", "stale_game")) toast(t("room.seatsTaken"));
      else toastError(error);
    });
  }, [intent, connection]);

  return [intent, setIntent] as const;
}
