// What the hosts have decided, as it holds for this visitor.

import { computed, signal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { refusalListeners, request } from "./client";
import { config, me, session } from "./session";
import { LiveSocket } from "./socket";
import type { Club, PlayerNews, ServerConfig } from "./wire";

/** The latest that a socket has said. */
export const clubNews = signal<Club | null>(null);

export const club = computed(() => clubNews.value ?? config.club);

export const engineHelp = computed(() => club.value.engineHelp || !!session.value.host);

export const isOutsider = computed(
  () => club.value.membersOnly && !session.value.member && !session.value.host,
);

export async function refreshClub() {
  clubNews.value = (await request<ServerConfig>("config")).club;
}

// Not every page without a session follows the club.
refusalListeners.add(({ key }) => {
  if (key?.startsWith("club.")) refreshClub().catch(() => {});
});

/** Follows the club for a visitor with no session. A player's own socket has the same news. */
export function useClubConnection(wanted: boolean) {
  const needed = wanted && !me.value && club.value.hosted && !config.accessCode;
  useEffect(() => {
    if (!needed) return undefined;
    const socket = new LiveSocket<PlayerNews>("config/ws", {
      onMessage(news) {
        if (news.type === "club") clubNews.value = news.club;
      },
      onDown() {},
    });
    return () => socket.close();
  }, [needed]);
}
