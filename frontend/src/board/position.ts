// Reading a FEN for display. What is legal is for the server to say.

import { read } from "@lichess-org/chessground/fen";
import type { Color, Key, Piece, Role } from "@lichess-org/chessground/types";

export const opposite = (color: Color): Color => (color === "white" ? "black" : "white");

export const piecesOf = (fen: string): Map<Key, Piece> => read(fen);

export const turnOf = (fen: string): Color => (fen.split(" ")[1] === "b" ? "black" : "white");

/** How many plies the FEN's move number says were played before it. */
export function plyOf(fen: string): number {
  const moveNumber = Number(fen.split(" ")[5]) || 1;
  return (moveNumber - 1) * 2 + (turnOf(fen) === "black" ? 1 : 0);
}

export const squaresOf = (uci: string) => [uci.slice(0, 2), uci.slice(2, 4)] as [Key, Key];

const values: [Role, number][] = [
  ["queen", 9],
  ["rook", 5],
  ["bishop", 3],
  ["knight", 3],
  ["pawn", 1],
];

const countOf = (fen: string, color: Color, role: Role) =>
  [...piecesOf(fen).values()].filter((piece) => piece.color === color && piece.role === role).length;

/** How many pawns' worth of material color is ahead by; negative if it is behind. */
export function materialLead(fen: string, color: Color): number {
  const lead = (role: Role) => countOf(fen, color, role) - countOf(fen, opposite(color), role);
  return values.reduce((sum, [role, value]) => sum + value * lead(role), 0);
}

/** The pieces that color took in these moves, best first. A pawn that promoted was not taken. */
export function capturedBy(color: Color, initialFen: string, moves: { san: string; fen: string }[]): Role[] {
  const victim = opposite(color);
  const captures = moves
    .map(({ san, fen }, i) => ({ san, before: moves[i - 1]?.fen ?? initialFen, after: fen }))
    .filter(({ san, before }) => san.includes("x") && turnOf(before) === color);
  return values.flatMap(([role]) =>
    captures
      .filter(({ before, after }) => countOf(after, victim, role) < countOf(before, victim, role))
      .map(() => role),
  );
}
