import { useLayoutEffect, useState } from "preact/hooks";
import { me } from "../api/session";
import { RoomConnection } from "./connection";

interface Visit {
  name: string;
  player?: string;
  connection: RoomConnection;
  users: number;
}

let latest: Visit | undefined;

function join(name: string): Visit {
  const player = me.peek()?.id;
  if (latest?.name !== name || latest.player !== player || latest.connection.isClosed) {
    latest = { name, player, connection: new RoomConnection(name), users: 0 };
  }
  latest.users++;
  return latest;
}

/**
 * A connection to a room, for as long as the component is shown. A component that takes its place
 * takes over the connection, so that nobody sees the visitor go and come back.
 */
export function useVisit(name: string): RoomConnection {
  const [visit] = useState(() => join(name));
  useLayoutEffect(() => () => queueMicrotask(() => --visit.users === 0 && visit.connection.close()), [visit]);
  return visit.connection;
}
