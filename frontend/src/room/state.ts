// What the page holds about a room: a pure function of the server's messages.

import type { Color, MoveNews, Offer, Room } from "../api/wire";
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

/** The same room, elapsedMs later: its seats' waits are shorter. A move renews all other times. */
export function aged(room: Room, elapsedMs: number): Room {
  const less = (ms: number | undefined) => (ms === undefined ? ms : Math.max(0, ms - elapsedMs));
  const seat = (color: Color) => {
    const old = room[color];
    return (
      old && { ...old, claimableInMs: less(old.claimableInMs), replaceableInMs: less(old.replaceableInMs) }
    );
  };
  return { ...room, white: seat("white"), black: seat("black"), firstMoveInMs: less(room.firstMoveInMs) };
}

/** The colour that a player has in a room or a game, if any. */
export function colorOf(table: Record<Color, { id: string } | null>, playerId: string | undefined) {
  return playerId ? colors.find((color) => table[color]?.id === playerId) : undefined;
}

export function hasSeatToTake(room: Room): boolean {
  return colors.some((color) => !room[color] || room[color].replaceableInMs === 0);
}

export function hasOffer(room: Room, { kind, by }: Offer): boolean {
  return room.offers.some((offer) => offer.kind === kind && offer.by === by);
}

/** Whether the game is on and not paused. A mate arrives just before the result does. */
export function isLive(room: Room): boolean {
  return room.status === "playing" && !room.paused && room.game.legal.length > 0;
}
