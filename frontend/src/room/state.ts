// What the page holds about a room: a pure function of the server's messages.

import type { Clock, Color, GameSummary, MoveNews, Offer, Room, Seat } from "../api/wire";
import { turnOf } from "../board/position";

export const colors: readonly Color[] = ["white", "black"];

/** The room after a move. The server never sends one twice, or across a gap. */
export function withMove(room: Room, message: MoveNews): Room {
  const {
    seq,
    uci,
    san,
    fen,
    check,
    clockMs,
    legal,
    clock,
    opening = room.game.opening,
    firstMoveInMs,
  } = message;
  const moves = [...room.game.moves, { uci, san, fen, check, clockMs }];
  const game = { ...room.game, moves, fen, turn: turnOf(fen), check, legal, clock, opening };
  return { ...room, seq, firstMoveInMs, game };
}

/** The room as the server sent it, with each seat's waits made whole, so that they can be counted down. */
export function withWholeWaits(room: Room): Room {
  const seat = (sent: Seat | null) => {
    if (!sent?.heldMs) return sent;
    const { heldMs, claimableInMs, replaceableInMs, ...rest } = sent;
    const whole = (ms: number | undefined) => ms && ms + heldMs;
    return { ...rest, claimableInMs: whole(claimableInMs), replaceableInMs: whole(replaceableInMs) };
  };
  return { ...room, white: seat(room.white), black: seat(room.black) };
}

/** What is left of the wait for a claim that is due. Only the server can say that it has run out. */
export const claimDueMs = 1;

/** The same room, elapsedMs later: its waits are shorter, and its clock has run. */
export function aged(room: Room, elapsedMs: number): Room {
  const less = (ms: number | undefined, least = 0) => ms && Math.max(least, ms - elapsedMs);
  const seat = (old: Seat | null) =>
    old && {
      ...old,
      claimableInMs: less(old.claimableInMs, claimDueMs),
      replaceableInMs: less(old.replaceableInMs),
    };
  const { clock } = room.game;
  const lapsesInMs = less(room.consent?.lapsesInMs);
  return {
    ...room,
    white: seat(room.white),
    black: seat(room.black),
    firstMoveInMs: less(room.firstMoveInMs),
    game: { ...room.game, clock: clock && agedClock(clock, elapsedMs) },
    consent: lapsesInMs === 0 ? undefined : room.consent && { ...room.consent, lapsesInMs },
  };
}

const agedClock = (clock: Clock, elapsedMs: number): Clock => ({
  running: clock.running,
  whiteMs: timeLeft(clock, "white", elapsedMs),
  blackMs: timeLeft(clock, "black", elapsedMs),
  heldMs: Math.max(0, (clock.heldMs ?? 0) - elapsedMs),
});

/** What color's clock shows, elapsedMs after the server read it. */
export function timeLeft(clock: Clock, color: Color, elapsedMs: number): number {
  const runMs = clock.running === color ? Math.max(0, elapsedMs - (clock.heldMs ?? 0)) : 0;
  return clock[`${color}Ms`] - runMs;
}

type Table = Record<Color, { id: string } | null>;

/** Whether a player has both seats, for two people at one device. */
export const hasBothSeats = (table: Table, playerId: string | undefined) =>
  !!playerId && colors.every((color) => table[color]?.id === playerId);

export const isSeated = (table: Table, playerId: string | undefined) =>
  !!playerId && colors.some((color) => table[color]?.id === playerId);

/** The colour that is a player's own in a room or a game, if any. With both seats, neither is. */
export function colorOf(table: Table, playerId: string | undefined) {
  if (!playerId || hasBothSeats(table, playerId)) return undefined;
  return colors.find((color) => table[color]?.id === playerId);
}

/** Whether a game has days for each move. Its players are away nearly all the time, which is no news. */
export const isDaily = (game: GameSummary) => !!game.timeControl?.daysPerMove;

/** Whether the last player has left. The room lingers for a moment, to show how its game ended. */
export const isClosed = (room: Room) => !room.exhibition && colors.every((c) => !room[c] || room[c].computer);

/** Whether a newcomer could have color's seat, by taking it or by asking for it. */
export const canBeTaken = (room: Room, color: Color) =>
  !room.terms && !isClosed(room) && (!room[color] || room[color].replaceableInMs === 0);

export const hasSeatToTake = (room: Room) => colors.some((color) => canBeTaken(room, color));

/** Whether a player waits for an answer to their request for a seat. */
export const isAsking = (room: Room, playerId: string | undefined) =>
  hasSeatToTake(room) && !!room.consent?.asking.some(({ id }) => id === playerId);

/** Whether the terms of an arranged game leave the players this choice. */
export const allows = ({ terms }: Room, choice: Offer["kind"] | "abort") =>
  !terms || choice === "resume" || terms[choice];

export function hasOffer(room: Room, { kind, by }: Offer): boolean {
  return room.offers.some((offer) => offer.kind === kind && offer.by === by);
}

/** Whether the game is on and not paused. A mate arrives just before the result does. */
export function isLive(room: Room): boolean {
  return room.status === "playing" && !room.paused && room.game.legal.length > 0;
}
