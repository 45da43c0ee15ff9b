import { useEffect, useState } from "preact/hooks";
import { clubNews } from "../api/club";
import { doubtSession } from "../api/session";
import { LiveSocket } from "../api/socket";
import type { WallBoard, WallChange, WallNews, WallPanel } from "../api/wire";

export interface Wall {
  panel: WallPanel;
  boards: WallBoard[];
  /** Added to one of the server's times, it gives this device's. */
  skewMs: number;
}

/** The wall after a change. A board that has not changed is the same object. */
function reduce(wall: Wall | undefined, change: WallChange, now: number): Wall {
  const before = wall?.boards ?? [];
  const known = new Map([...before, ...change.boards].map((board) => [board.id, board]));
  const order = change.order ?? before.map(({ id }) => id);
  return {
    panel: change.panel ?? wall?.panel ?? {},
    boards: order.flatMap((id) => known.get(id) ?? []),
    // The least delayed message is the truest, and keeps the clocks from jumping with each one.
    skewMs: Math.min(wall?.skewMs ?? Number.POSITIVE_INFINITY, now - change.now),
  };
}

/** Follows a wall. While it is down, wall is the last that was seen. It never stops trying. */
export function useWall(route: string) {
  const [state, setState] = useState<{ wall?: Wall; down?: boolean; refusal?: unknown }>({});
  useEffect(() => {
    let wall: Wall | undefined;
    const socket = new LiveSocket<WallNews>(route, {
      onMessage(news) {
        if (news.type === "club") clubNews.value = news.club;
        if (news.type !== "wall") return;
        wall = reduce(wall, news, Date.now());
        setState({ wall });
      },
      onDown() {
        wall = undefined;
        setState((old) => ({ ...old, down: true }));
      },
      onRefusal(refusal) {
        setState((old) => {
          if (!old.refusal) doubtSession();
          return { refusal };
        });
      },
    });
    return () => socket.close();
  }, [route]);
  return state;
}
