import type { Color, Move, Score, Tag } from "../api/wire";
import { leftToRight, moveText } from "../board/notation";
import { opposite, turnOf } from "../board/position";
import { colorName, spokenMove } from "../game/words";
import { factsText, numberText } from "../words/format";
import { t } from "../words/say";

/** "12." or "12…" for a move, from the FEN after it, whose counter steps when Black has moved. */
export function moveNumber(move: Pick<Move, "fen">): string {
  const counter = Number(move.fen.split(" ")[5]);
  return turnOf(move.fen) === "black" ? `${counter}.` : `${counter - 1}…`;
}

export function moveName(move: Pick<Move, "fen" | "san">): string {
  return leftToRight(`${moveNumber(move)} ${moveText(move.san)}`);
}

/** A move's name for a label that is only heard. */
export const spokenName = (move: Pick<Move, "fen" | "san">) => `${moveNumber(move)} ${spokenMove(move.san)}`;

/** Moves as a book prints them: "3… g6", "4. Qf3", "Nf6". */
export function lineParts(moves: Move[]): string[] {
  return moves.map((move, i) =>
    i === 0 || turnOf(move.fen) === "black" ? moveName(move) : moveText(move.san),
  );
}

export const lineOf = (moves: Move[]) => leftToRight(lineParts(moves).join(" "));

/** The size of a score in pawns, without its sign. */
export const pawnsText = (cp: number, decimals: number) =>
  numberText(Math.abs(cp) / 100, { minimumFractionDigits: decimals, maximumFractionDigits: decimals });

/** "+0.35", "−1.20", "#3", "#−2", or "#" when mate is on the board. */
export function scoreText(score: Score, decimals = 2): string {
  if ("mate" in score) return score.mate === 0 ? "#" : `#${score.mate}`.replace("-", "−");
  const pawns = pawnsText(score.cp, decimals);
  if (pawns === pawnsText(0, decimals)) return pawns;
  return (score.cp > 0 ? "+" : "−") + pawns;
}

/** Who a score favours, in the position where it is turn's move. */
export function leader(score: Score, turn: Color): Color {
  if ("cp" in score) return score.cp >= 0 ? "white" : "black";
  if (score.mate === 0) return opposite(turn);
  return score.mate > 0 ? "white" : "black";
}

const verdicts = [
  { fromCp: 300, key: "score.winning" },
  { fromCp: 120, key: "score.better" },
  { fromCp: 40, key: "score.edge" },
] as const;

/** A score for someone who has never seen one. */
export function scoreWords(score: Score, turn: Color): string {
  const color = leader(score, turn);
  if ("mate" in score) {
    return score.mate === 0
      ? t("score.mated", { color })
      : t("score.matesIn", { color, moves: Math.abs(score.mate) });
  }
  const verdict = verdicts.find(({ fromCp }) => Math.abs(score.cp) >= fromCp);
  return verdict ? t(verdict.key, { color }) : t("score.equal");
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

const command = /\[%[^\]]*\]/g;

/** What comments say to programs, such as [%clk 0:03:00]. */
export function commandsIn(comments: string[] = []): string[] {
  return comments.join(" ").match(command) ?? [];
}

/** What comments say to a reader, without their commands. */
export function commentText(comments: string[] = []): string {
  return comments.join(" ").replace(command, "").replace(/\s+/g, " ").trim();
}

/** A tag's value, or "" where it is missing or one of PGN's placeholders ("?", "????.??.??"). */
export function tagValue(tags: Tag[], name: string): string {
  const value = tags.find((tag) => tag.name === name)?.value ?? "";
  return value.replace(/(\.\?\?)+$/, "").replace(/^(\?+|-)$/, "");
}

/** A game's event and date, as far as its tags know them. */
export function gameDetails(tags: Tag[]): string {
  return factsText(tagValue(tags, "Event"), tagValue(tags, "Date"));
}

export function playerNames(tags: Tag[]): Record<Color, string> {
  return {
    white: tagValue(tags, "White") || colorName("white"),
    black: tagValue(tags, "Black") || colorName("black"),
  };
}
