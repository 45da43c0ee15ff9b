// What the solver is told, for each state of a puzzle.

import type { PuzzleView, Refutation } from "../api/wire";
import { piecesOf, squaresOf, turnOf } from "../board/position";
import { spokenMove } from "../game/words";
import { listText } from "../words/format";
import { t } from "../words/say";
import { themeName } from "./themes";

export interface Feedback {
  tone: "asking" | "right" | "wrong" | "hinting" | "solved";
  title: string;
  text: string;
}

export const positionOf = (puzzle: PuzzleView) => puzzle.moves.at(-1)?.fen ?? puzzle.fen;

function refutationText({ why, piece, reply }: Refutation, { solver, mateIn }: PuzzleView): string {
  if (why === "mated") return t("puzzles.whyMated", { solver });
  if (why === "stalemate") return t("puzzles.whyStalemate");
  if (why === "captured") return t("puzzles.whyCaptured", { solver, piece });
  if (mateIn) return t("puzzles.whyNoMate", { moves: mateIn });
  return reply ? t("puzzles.whyAnswered", { solver, move: spokenMove(reply.san) }) : t("puzzles.whyBetter");
}

function hintText(puzzle: PuzzleView): string {
  const { idea, from, move } = puzzle.hint ?? {};
  if (!from) return t("puzzles.idea", { idea });
  if (move) return t("puzzles.hintMove", { move: spokenMove(move.san) });
  const [square] = squaresOf(from);
  return t("puzzles.hintPiece", { piece: piecesOf(positionOf(puzzle)).get(square)?.role, square });
}

/** justRight is set while a right move waits for the opponent's reply. */
export function feedbackOf(puzzle: PuzzleView, wrong: Refutation | undefined, justRight: boolean): Feedback {
  const { solver, stars, mateIn, moves, hint, themes = [] } = puzzle;
  if (stars) {
    const title = t("puzzles.solved", { stars, mate: moves.at(-1)?.san.endsWith("#") });
    return { tone: "solved", title, text: listText(themes.map(themeName)) };
  }
  if (wrong) return { tone: "wrong", title: t("puzzles.notThat"), text: refutationText(wrong, puzzle) };
  if (justRight) return { tone: "right", title: t("puzzles.keepGoing"), text: "" };
  if (hint) return { tone: "hinting", title: t("puzzles.hint"), text: hintText(puzzle) };
  const text = mateIn ? t("puzzles.findMate", { moves: mateIn }) : t("puzzles.findBest");
  return moves.some(({ fen }) => turnOf(fen) !== solver)
    ? { tone: "right", title: t("puzzles.keepGoing"), text }
    : { tone: "asking", title: t("puzzles.toMove", { solver }), text };
}
