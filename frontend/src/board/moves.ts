// Between the server's list of legal moves and the squares that a hand picks.

import type { Dests } from "@lichess-org/chessground/types";
import { piecesOf, squaresOf } from "./position";

/** A king dropped on its rook castles, also where the server writes castling as two steps. */
const castlingByRook: Record<string, string> = { e1g1: "e1h1", e1c1: "e1a1", e8g8: "e8h8", e8c8: "e8a8" };

/** Each gesture, written as two squares and any promotion letter, with the move that it means. */
export function gesturesFor(fen: string, legal: readonly string[]): Map<string, string> {
  const pieces = piecesOf(fen);
  const gestures = new Map<string, string>();
  for (const uci of legal) {
    gestures.set(uci, uci);
    const byRook = castlingByRook[uci];
    if (byRook && pieces.get(squaresOf(uci)[0])?.role === "king") gestures.set(byRook, uci);
  }
  return gestures;
}

export function destinations(gestures: Map<string, string>): Dests {
  const dests: Dests = new Map();
  for (const gesture of gestures.keys()) {
    const [from, to] = squaresOf(gesture);
    const known = dests.get(from) ?? [];
    if (!known.includes(to)) dests.set(from, [...known, to]);
  }
  return dests;
}
