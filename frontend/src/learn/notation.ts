import type { Color, Move } from "../api/types";
import { opposite, turnOf } from "../board/position";
import { colorName } from "../game/words";
import type { Score, Tag } from "./types";

/** "12." or "12…" for a move, from the FEN after it, whose counter steps when Black has moved. */
export function moveNumber(move: Pick<Move, "fen">): string {
  const counter = Number(move.fen.split(" ")[5]);
  return turnOf(move.fen) === "black" ? `${counter}.` : `${counter - 1}…`;
}

export function moveName(move: Pick<Move, "fen" | "san">): string {
  return `${moveNumber(move)} ${move.san}`;
}

/** Moves as a book prints them: "3… g6", "4. Qf3", "Nf6". */
export function lineParts(moves: Move[]): string[] {
  return moves.map((move, i) => (i === 0 || turnOf(move.fen) === "black" ? moveName(move) : move.san));
}

/** "+0.35", "−1.20", "#3", "#−2", or "#" when mate is on the board. */
export function scoreText(score: Score, decimals = 2): string {
  if ("mate" in score) return score.mate === 0 ? "#" : `#${score.mate}`.replace("-", "−");
  const pawns = (Math.abs(score.cp) / 100).toFixed(decimals);
  if (Number(pawns) === 0) return pawns;
  return (score.cp > 0 ? "+" : "−") + pawns;
}

/** Who a score favours, in the position where it is turn's move. */
export function leader(score: Score, turn: Color): Color {
  if ("cp" in score) return score.cp >= 0 ? "white" : "black";
  if (score.mate === 0) return opposite(turn);
  return score.mate > 0 ? "white" : "black";
}

const verdicts = [
  { fromCp: 300, text: "is winning" },
  { fromCp: 120, text: "is clearly better" },
  { fromCp: 40, text: "has the edge" },
];

/** A score for someone who has never seen one. */
export function scoreWords(score: Score, turn: Color): string {
  const side = colorName(leader(score, turn));
  if ("mate" in score) {
    return score.mate === 0 ? `${side} has given checkmate` : `${side} mates in ${Math.abs(score.mate)}`;
  }
  const verdict = verdicts.find(({ fromCp }) => Math.abs(score.cp) >= fromCp);
  return verdict ? `${side} ${verdict.text}` : "About equal";
}

const nagGlyphs: Record<number, string> = {
  1: "!",
  2: "?",
  3: "!!",
  4: "??",
  5: "!?",
  6: "?!",
  7: " □",
  10: " =",
  13: " ∞",
  14: " +=",
  15: " =+",
  16: " ±",
  17: " ∓",
  18: " +−",
  19: " −+",
  146: " N",
};

/** The signs that follow a move. A NAG with no well-known sign is kept in the PGN but not shown. */
export function nagText(nags: number[] = []): string {
  return [...nags]
    .sort((a, b) => a - b)
    .map((nag) => nagGlyphs[nag] ?? "")
    .join("");
}

/** What comments say to a reader, without commands such as [%clk 0:03:00]. */
export function commentText(comments: string[] = []): string {
  return comments
    .join(" ")
    .replace(/\[%[^\]]*\]/g, "")
    .replace(/\s+/g, " ")
    .trim();
}

/** A tag's value, or "" where it is missing or one of PGN's placeholders ("?", "????.??.??"). */
export function tagValue(tags: Tag[], name: string): string {
  const value = tags.find((tag) => tag.name === name)?.value ?? "";
  return value.replace(/(\.\?\?)+$/, "").replace(/^(\?+|-)$/, "");
}

/** A game's event and date, as far as its tags know them. */
export function gameDetails(tags: Tag[]): string {
  return [tagValue(tags, "Event"), tagValue(tags, "Date")].filter(Boolean).join(" · ");
}

export function playerNames(tags: Tag[]): Record<Color, string> {
  return { white: tagValue(tags, "White") || "White", black: tagValue(tags, "Black") || "Black" };
}
