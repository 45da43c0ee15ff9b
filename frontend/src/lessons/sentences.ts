// What the page says of a scene.

import type { Key } from "@lichess-org/chessground/types";
import type { ExerciseFrame, ExerciseGoal, ExerciseScene, ExerciseVerdict } from "../api/wire";
import { piecesOf, squaresOf } from "../board/position";
import { listText, sentences } from "../words/format";
import { type PlainKey, t } from "../words/say";

const praise: Record<ExerciseGoal, PlainKey> = {
  stars: "lessons.solvedStars",
  takeAll: "lessons.solvedTakeAll",
  prize: "lessons.solvedPrize",
  safe: "lessons.solvedSafe",
  check: "lessons.solvedCheck",
  mate: "lessons.solvedMate",
  stalemate: "lessons.solvedStalemate",
  castle: "lessons.solvedCastle",
  enPassant: "lessons.solvedEnPassant",
  win: "lessons.solvedWin",
};

const faults: Record<Exclude<ExerciseVerdict, "onward" | "solved" | "taken">, PlainKey> = {
  stuck: "lessons.wrongStuck",
  lesserPrize: "lessons.wrongLesserPrize",
  inCheck: "lessons.wrongInCheck",
  castleAttacked: "lessons.wrongCastleAttacked",
  castleMoved: "lessons.wrongCastleMoved",
  notCastling: "lessons.wrongNotCastling",
  notEnPassant: "lessons.wrongNotEnPassant",
  noCheck: "lessons.wrongNoCheck",
  kingRuns: "lessons.wrongKingRuns",
  checkBlocked: "lessons.wrongCheckBlocked",
  stalemated: "lessons.wrongStalemated",
  gaveCheck: "lessons.wrongGaveCheck",
  stillMoves: "lessons.wrongStillMoves",
};

/** What came of the last move, unless the exercise just goes on. */
export function verdictText({ goal, answer: { verdict, frames } }: ExerciseScene): string | undefined {
  if (verdict === "onward") return undefined;
  if (verdict === "solved") return t(praise[goal]);
  return verdict === "taken" ? t("lessons.wrongTaken", { piece: frames.at(-1)?.takes }) : t(faults[verdict]);
}

/** Why the man on a square did not go where he was put. */
export function refusalText({ board, offered = [] }: ExerciseScene, from: Key): string {
  const piece = piecesOf(board.fen).get(from);
  if (piece?.color !== "white") return t("lessons.youAreWhite");
  const canMove = offered.some((uci) => uci.startsWith(from));
  return canMove ? t("lessons.howItMoves", { piece: piece.role }) : t("lessons.staysPut");
}

export function hintText({ board, hint = "" }: ExerciseScene, whole: boolean): string {
  const [from, to] = squaresOf(hint);
  if (whole) return t("lessons.hintMove", { from, to, promotion: hint[4] });
  return t("lessons.hintPiece", { from, piece: piecesOf(board.fen).get(from)?.role });
}

/** For a screen reader, as are the next two. */
export function moveText({ move, piece, takes }: ExerciseFrame): string {
  if (!move) return "";
  const [, to] = squaresOf(move);
  return takes ? t("lessons.captured", { piece, to }) : t("lessons.moved", { piece, to });
}

export function starsText({ stars = [] }: ExerciseScene): string {
  return stars.length ? t("lessons.starsAt", { count: stars.length, squares: listText(stars) }) : "";
}

export function boardText(scene: ExerciseScene): string {
  const men = [...piecesOf(scene.board.fen)].map(([square, { color, role }]) =>
    t("lessons.manOn", { square, color, piece: role }),
  );
  return sentences(t("lessons.boardIs", { men: listText(men) }), starsText(scene));
}
