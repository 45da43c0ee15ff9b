import type { Color, Mark, Review, ReviewedMove } from "../api/wire";
import { moveText } from "../board/notation";
import { serverText, t } from "../words/say";

export const marks = {
  inaccuracy: { fill: "#1a649e" },
  mistake: { fill: "#b86200" },
  blunder: { fill: "#c62f25" },
} as const satisfies Record<Mark, object>;

/** Why a move is bad, where the computer's lines prove it. Otherwise nothing. */
export function reasonText({ reason, reasonKey: key, reasonArgs: args }: ReviewedMove): string {
  if (!reason) return "";
  const shown = typeof args?.move === "string" ? { ...args, move: moveText(args.move) } : args;
  // A review that an older release stored has only its English.
  return serverText({ key, args: shown }) ?? t("review.storedReason", { reason });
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
