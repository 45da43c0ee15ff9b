// The player's own socket, which every page keeps open. To add a kind of message, give it a signal
// here and a case in receive.

import { signal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { clubNews } from "../api/club";
import { doubtSession, me } from "../api/session";
import { LiveSocket } from "../api/socket";
import type { Challenge, ListedGame, PlayerNews, PuzzleSet, TournamentCall } from "../api/wire";

const closeCodes = { signedOut: 4401, barred: 4403 };

/** The player's waiting and running games, as they stood when one last opened, started or ended. Daily ones are up to date. */
export const currentGames = signal<ListedGame[]>([]);

/** The running tournaments that the player is in, each with their latest board. */
export const tournamentCalls = signal<TournamentCall[]>([]);

/** The puzzles that a host has sent last, and whether that happened while this page was listening. */
export const sentSet = signal<(PuzzleSet & { fresh?: boolean }) | null>(null);

/** The player's challenges, in and out, that are open or were settled lately. */
export const challenges = signal<Challenge[]>([]);

function receive(news: PlayerNews) {
  switch (news.type) {
    case "club":
      clubNews.value = news.club;
      break;
    case "games":
      currentGames.value = news.games;
      break;
    case "tournaments":
      tournamentCalls.value = news.tournaments;
      break;
    case "set":
      sentSet.value = news.set && { ...news.set, fresh: news.fresh };
      break;
    case "challenges":
      challenges.value = news.challenges;
      break;
    case "changed":
      doubtSession();
      break;
  }
}

/** Keeps the socket open for as long as the same player is at this browser. */
export function usePlayerConnection() {
  const player = me.value?.id;
  useEffect(() => {
    if (!player) return undefined;
    const socket = new LiveSocket<PlayerNews>("me/ws", {
      onMessage: receive,
      onDown(code) {
        challenges.value = []; // A new socket tells of them only if there are any.
        if (code === closeCodes.signedOut || code === closeCodes.barred) doubtSession();
      },
    });
    return () => {
      socket.close();
      currentGames.value = [];
      tournamentCalls.value = [];
      sentSet.value = null;
      challenges.value = [];
    };
  }, [player]);
}
