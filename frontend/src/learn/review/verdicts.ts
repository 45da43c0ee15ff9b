import type { Color } from "../../api/types";
import type { Mark } from "../../board/MoveList";
import type { Review, ReviewedMove } from "../types";

export const marks = {
  inaccuracy: { phrase: "an inaccuracy", heading: "Inaccuracies", fill: "#1a649e" },
  mistake: { phrase: "a mistake", heading: "Mistakes", fill: "#b86200" },
  blunder: { phrase: "a blunder", heading: "Blunders", fill: "#c62f25" },
} as const satisfies Record<Mark, object>;

/** Why a move is bad, where the computer's lines prove it. Otherwise nothing. */
export function reasonText({ reason }: ReviewedMove): string {
  return reason ? `It ${reason}.` : "";
}

/** The plies, from 1, of color's marked moves: all of them, or those with one mark. */
export function markedPlies(review: Review, color: Color, mark?: Mark): number[] {
  return review.moves.flatMap((move, i) =>
    move.color === color && move.mark && (!mark || move.mark === mark) ? [i + 1] : [],
  );
}

/** The first of plies after ply, going round to the start. */
export function nextAfter(plies: number[], ply: number): number | undefined {
  return plies.find((candidate) => candidate > ply) ?? plies[0];
}
