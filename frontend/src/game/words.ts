// How the page says things about a game.

import type { Color, Player, Result, TimeControl, Variant } from "../api/wire";
import { maxGamePlies, maxLevel } from "../api/wire";
import { factsText, numberText } from "../words/format";
import { t } from "../words/say";

export const levelName = (level: number) => t("game.level", { level });

/** The computer's levels, to choose from. */
export const levelOptions = () =>
  Array.from({ length: maxLevel }, (_, i) => ({ value: i + 1, label: levelName(i + 1) }));

export const colorName = (color: Color) => t("game.color", { color });

/** A player's own name, or the reader's words for one that the server makes up. */
export function playerName({ name, former, bot, computer, level, depth }: Omit<Player, "id">): string {
  if (former) return t("game.formerPlayer");
  if (bot) return t("game.botName", { name });
  if (computer && depth) return t("game.computerAtDepth", { depth });
  return computer && level ? t("game.computerAtLevel", { level: levelName(level) }) : name;
}

/** How a game ended, as a sentence for a beginner. turn is the side to move in its last position. */
export function resultText({ winner, reason }: Result, turn: Color): string {
  switch (reason) {
    case "checkmate":
      return t("result.checkmate", { winner });
    case "resignation":
      return t("result.resignation", { winner });
    case "timeout":
      return winner ? t("result.timeout", { winner }) : t("result.timeoutDraw", { turn });
    case "abandoned":
      return t("result.abandoned", { winner });

    case "stalemate":
      return t("result.stalemate", { turn });
    case "insufficient":
      return t("result.insufficient");
    case "threefold":
      return t("result.threefold");
    case "fifty":
      return t("result.fifty");
    case "agreement":
      return t("result.agreement");
    case "length":
      return t("result.length", { moves: maxGamePlies / 2 });
    case "aborted":
      return t("result.aborted");
    case "unfinished":
      return t("result.unfinished");
    case "adjudication":
      return t("result.adjudication", { winner });
    case "forfeit":
      return t("result.forfeit", { winner });
  }
}

/** The result in a word or two, for the player of color or else for an onlooker. */
export function resultHeadline({ winner, reason }: Result, color?: Color): string {
  if (!winner) return t("result.noWinner", { reason });
  if (!color) return t("result.won", { winner });
  return winner === color ? t("result.youWon") : t("result.youLost");
}

/** SAN as it is said aloud: "Nxf7+" is "knight takes f7, check". */
export function spokenMove(san: string): string {
  const ending = san.endsWith("#") ? "mate" : san.endsWith("+") && "check";
  if (san.startsWith("O-O")) return t("game.spokenCastling", { long: san.startsWith("O-O-O"), ending });
  const parts = san.match(/^([KQRBN])?([a-h]?[1-8]?)(x)?([a-h][1-8])(?:=([QRBN]))?/);
  if (!parts) return san;
  const [, piece, from, takes, to = "", promotion] = parts;
  return t("game.spokenMove", { piece, from: from || "none", takes: !!takes, to, promotion, ending });
}

const figure = (value: number) => numberText(value, { useGrouping: false });

/** A clock as players write it: minutes, plus seconds a move. */
export function timeControlText(clock: TimeControl | null | undefined): string {
  if (!clock) return t("common.untimed");
  if (clock.daysPerMove) return t("game.daysAMove", { days: clock.daysPerMove });
  const text = (initialMs: number) =>
    `${figure(Math.round(initialMs / 600) / 100)}+${figure(clock.incrementMs / 1000)}`;
  const { initialMs, opponentInitialMs = initialMs } = clock;
  return opponentInitialMs === initialMs
    ? text(initialMs)
    : t("game.timeOdds", { own: text(initialMs), other: text(opponentInitialMs) });
}

/** What kind of game it is, such as "5+3 · Chess960". */
export function termsText(
  game: { timeControl: TimeControl | null; variant: Variant },
  customStart = false,
): string {
  return factsText(timeControlText(game.timeControl), rulesText(game.variant, customStart));
}

/** How a game differs from ordinary chess, if at all. */
export const rulesText = (variant: Variant, customStart: boolean) =>
  factsText(variant === "chess960" && t("common.chess960"), customStart && t("game.customPosition"));

/** A clock's face. It rounds down, as the flag does, and shows tenths under ten seconds. */
export function clockText(ms: number): string {
  const left = Math.max(0, ms);
  const seconds = Math.floor(left / 1000);
  const pad = (n: number) => String(n).padStart(2, "0");
  if (seconds < 10) return `0:${pad(seconds)}.${Math.floor(left / 100) % 10}`;
  if (seconds < 3600) return `${Math.floor(seconds / 60)}:${pad(seconds % 60)}`;
  return `${Math.floor(seconds / 3600)}:${pad(Math.floor(seconds / 60) % 60)}:${pad(seconds % 60)}`;
}

/** The time left for a move of a daily game, rounded down in the one unit that matters. */
export function daysLeftText(ms: number): string {
  const minutes = Math.floor(Math.max(0, ms) / 60_000);
  const text = (unit: string, count: number) =>
    numberText(count, { style: "unit", unit, unitDisplay: "long" });
  // A turn that has just begun still has all its days.
  const hours = Math.round(minutes / 60);
  if (hours >= 48) return text("day", Math.floor(hours / 24));
  return minutes >= 120 ? text("hour", Math.floor((minutes + 1) / 60)) : text("minute", minutes);
}
