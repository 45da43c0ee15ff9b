import type { Role } from "@lichess-org/chessground/types";
import type { Theme } from "../api/wire";
import { t } from "../words/say";

export const themeName = (theme: Theme) => t("puzzles.theme", { theme });

/** The themes in the order in which a beginner meets them, each with the piece that stands for it. */
export const themePieces: Record<Theme, Role> = {
  mateIn1: "king",
  hangingPiece: "pawn",
  fork: "knight",
  backRankMate: "rook",
  mateIn2: "king",
  promotion: "queen",
  pin: "bishop",
  skewer: "rook",
  discoveredAttack: "bishop",
  mateIn3: "king",
};

export const allThemes = Object.keys(themePieces) as Theme[];
