import { useEffect, useState } from "preact/hooks";
import { me } from "../api/session";
import { LiveSocket } from "../api/socket";
import type { Lobby, LobbyNews } from "../api/wire";

/** The lobby's first page, kept up to date, and whether its socket is down. */
export function useLobby() {
  const [state, setState] = useState<{ lobby?: Lobby; offline?: boolean }>({});
  // The count of people goes by who opened each socket.
  useEffect(() => {
    const socket = new LiveSocket<LobbyNews>("lobby/ws?show=live", {
      onMessage: (message) => message.type === "lobby" && setState({ lobby: message }),
      onDown: () => setState(({ lobby }) => ({ lobby, offline: true })),
    });
    return () => socket.close();
  }, [me.value?.id]);
  return state;
}
