// What the page works out from a tournament.

import type { Tournament, TournamentBoard, TournamentFormat } from "../api/wire";

export const minuteMs = 60_000;

export const isOpen = (board: TournamentBoard) => !board.result && !board.void;

/** Whether a game is going on, or waits for its players, in a room. */
export const isOnScreens = (board: TournamentBoard) =>
  isOpen(board) && !board.overTheBoard && !board.stopped && !!board.room;

/** Whether the format pairs each round afresh, and so can give byes and move players between boards. */
export const pairsFreely = (format: TournamentFormat) => format === "swiss" || format === "ladder";

export const hasNextRound = ({ status, round, plannedRounds, format }: Tournament) =>
  status === "open" || (status === "playing" && format !== "arena" && round !== plannedRounds);

/** Whether someone who joins now could still get a game. */
export const hasGamesToCome = (tournament: Tournament) =>
  hasNextRound(tournament) || (tournament.status === "playing" && tournament.format === "arena");

/** The boards of a round, which a large tournament may not have fetched yet. */
export const boardsOf = (tournament: Tournament, round: number) =>
  tournament.rounds.find(({ number }) => number === round)?.boards ?? [];

/** The steps of a podium, each with the first few who share it. The one after a shared step is left out. */
export function podiumSteps<Place extends { rank: number; points: number }>(
  places: Place[],
  mostNames: number,
) {
  return ([1, 2, 3] as const).flatMap((rank) => {
    const sharing = places.filter((place) => place.rank === rank);
    const shown = sharing.slice(0, mostNames);
    return shown[0] ? { rank, points: shown[0].points, shown, others: sharing.length - shown.length } : [];
  });
}

export const boardRoute = ({ round, board }: TournamentBoard) => `/rounds/${round}/boards/${board}`;

export const playerRoute = (id: string) => `/players/${encodeURIComponent(id)}`;

export const byeRoute = (round: number, id: string) => `/rounds/${round}/byes/${encodeURIComponent(id)}`;

export const apartRoute = (...ids: [string, string]) => `/apart/${ids.map(encodeURIComponent).join("/")}`;
