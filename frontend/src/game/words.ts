// How the page says things about a game.

import type { Color, Result, TimeControl, Variant } from "../api/types";
import { opposite } from "../board/position";

/** The computer's levels, from level 1. */
export const levelNames = ["Beginner", "Easy", "Casual", "Normal", "Hard", "Expert", "Master", "Maximum"];

export const colorName = (color: Color) => (color === "white" ? "White" : "Black");

export const plural = (count: number, noun: string) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** How a game ended, as a sentence for a beginner. turn is the side to move in its last position. */
export function resultText({ winner, reason }: Result, turn: Color): string {
  const wins = winner && `${colorName(winner)} wins`;
  const loser = colorName(winner ? opposite(winner) : turn);
  switch (reason) {
    case "checkmate":
      return `${wins} by checkmate: ${loser}’s king is attacked and cannot escape`;
    case "resignation":
      return `${wins}: ${loser} resigned`;
    case "timeout":
      return wins
        ? `${wins}: ${loser} ran out of time`
        : `Draw: ${loser} ran out of time, but ${colorName(opposite(turn))} has too few pieces to checkmate`;
    case "abandoned":
      return wins ? `${wins}: ${loser} left the game` : "Draw: a player left the game";
    case "stalemate":
      return `Draw by stalemate: ${loser} has no legal move and is not in check`;
    case "insufficient":
      return "Draw: neither side has enough pieces left to checkmate";
    case "threefold":
      return "Draw by repetition: the same position came up three times";
    case "fifty":
      return "Draw by the fifty-move rule: fifty moves each with no capture and no pawn move";
    case "agreement":
      return "Draw: both players agreed to it";
    case "length":
      return "Draw: the game reached the limit of 1,000 moves";
    case "aborted":
      return "The game was called off before it got going, and does not count";
    case "unfinished":
      return "The room closed before the game was over, so it does not count";
  }
}

/** The result in a word or two, for the player of color or else for an onlooker. */
export function resultHeadline({ winner, reason }: Result, color?: Color): string {
  if (reason === "aborted") return "Aborted";
  if (reason === "unfinished") return "Unfinished";
  if (!winner) return "Draw";
  if (!color) return `${colorName(winner)} won`;
  return winner === color ? "You won" : "You lost";
}

const pieceNames: Record<string, string> = { K: "king", Q: "queen", R: "rook", B: "bishop", N: "knight" };

/** SAN as it is said aloud: "Nxf7+" is "knight takes f7, check". */
export function spokenMove(san: string): string {
  const ending = san.endsWith("#") ? ", checkmate" : san.endsWith("+") ? ", check" : "";
  if (san.startsWith("O-O")) return `castles ${san.startsWith("O-O-O") ? "queenside" : "kingside"}${ending}`;
  const parts = san.match(/^([KQRBN])?([a-h]?[1-8]?)(x)?([a-h][1-8])(?:=([QRBN]))?/);
  if (!parts) return san;
  const [, piece = "", from, takes, to, promotion = ""] = parts;
  const words = [pieceNames[piece] ?? "pawn", from, takes ? "takes" : "to", to];
  if (promotion) words.push("promotes to", pieceNames[promotion]);
  return words.filter(Boolean).join(" ") + ending;
}

const minutes = (ms: number) => String(Math.round(ms / 600) / 100);

/** A clock as players write it: minutes, plus seconds a move. */
export function timeControlText(clock: TimeControl | null | undefined): string {
  if (!clock) return "Untimed";
  const text = (initialMs: number) => `${minutes(initialMs)}+${clock.incrementMs / 1000}`;
  const { initialMs, opponentInitialMs = initialMs } = clock;
  return opponentInitialMs === initialMs
    ? text(initialMs)
    : `${text(initialMs)} against ${text(opponentInitialMs)}`;
}

/** What kind of game it is, such as "5+3 · Chess960". */
export function termsText(
  game: { timeControl: TimeControl | null; variant: Variant },
  customStart = false,
): string {
  const terms = [timeControlText(game.timeControl)];
  if (game.variant === "chess960") terms.push("Chess960");
  if (customStart) terms.push("Custom position");
  return terms.join(" · ");
}

/** A clock's face. It rounds down, as the flag does, and shows tenths under ten seconds. */
export function clockText(ms: number): string {
  const left = Math.max(0, ms);
  const seconds = Math.floor(left / 1000);
  const pad = (n: number) => String(n).padStart(2, "0");
  if (seconds < 10) return `0:${pad(seconds)}.${Math.floor(left / 100) % 10}`;
  if (seconds < 3600) return `${Math.floor(seconds / 60)}:${pad(seconds % 60)}`;
  return `${Math.floor(seconds / 3600)}:${pad(Math.floor(seconds / 60) % 60)}:${pad(seconds % 60)}`;
}

/** A wait, rounded up in the unit that suits it. */
export function waitText(ms: number): string {
  const seconds = Math.ceil(ms / 1000);
  if (seconds <= 90) return plural(seconds, "second");
  if (seconds <= 90 * 60) return plural(Math.ceil(seconds / 60), "minute");
  if (seconds <= 48 * 3600) return plural(Math.ceil(seconds / 3600), "hour");
  return plural(Math.ceil(seconds / 86_400), "day");
}

export const dateText = (at: number) =>
  new Date(at).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
