import { useEffect, useRef } from "preact/hooks";
import { hasCode } from "../api/client";
import { arrival } from "../api/rooms";
import { ensureSession, me } from "../api/session";
import type { Color, Room } from "../api/wire";
import { toast, toastError } from "../app/announce";
import { t } from "../words/say";
import type { RoomConnection } from "./connection";
import { isAsking } from "./state";

/** Whether the visitor has chosen to play or to watch. Choosing to play takes a seat, or asks for it, once. */
export function useIntent(connection: RoomConnection, room: Room, color: Color | undefined) {
  const intent = arrival.value;
  const setIntent = (next: typeof intent) => {
    arrival.value = next;
  };

  async function sit() {
    // A new session brings a new connection, which comes back here with the intent still set.
    if (!me.peek()) return (await ensureSession()) || setIntent(null);
    setIntent("watch");
    if (!color) await connection.send(room.consent ? { type: "seat", kind: "ask" } : { type: "sit" });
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

/** The visitor's request for a seat. They are told if it is turned down. */
export function useSeatRequest(connection: RoomConnection, room: Room) {
  const player = me.value?.id;
  const listed = !!room.consent?.asking.some(({ id }) => id === player);
  const awaited = useRef(false);
  useEffect(() => {
    if (awaited.current && !listed && room.consent) toast(t("room.requestDeclined"));
    awaited.current = listed;
  }, [listed]);

  function withdraw() {
    awaited.current = false;
    connection.send({ type: "seat", kind: "withdraw" }).catch(toastError);
  }
  return { stands: isAsking(room, player), withdraw };
}
