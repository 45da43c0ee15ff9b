// How the page says things about a tournament.

import type {
  BoardResult,
  Player,
  RoundsFit,
  TournamentBoard,
  TournamentFormat,
  TournamentSummary,
} from "../api/wire";
import { playerName, timeControlText } from "../game/words";
import { apart, factsText, nameOrder, numberText, waitText } from "../words/format";
import { t } from "../words/say";

export const formatName = (format: TournamentFormat) => t("tournament.format", { format });

/** Points as a scoreboard writes them, such as "2½". */
export function pointsText(points: number): string {
  if (points % 1 !== 0.5) return numberText(points);
  return points < 1 ? "½" : `${numberText(Math.floor(points))}½`;
}

const scores: Partial<Record<string, string>> = {
  "1-0": "1–0",
  "0-1": "0–1",
  "1/2-1/2": "½–½",
  "+-": "+ −",
  "-+": "− +",
  "--": "− −",
};

/** A game's result in figures, or nothing for a bye or an open board. */
export const scoreText = (result?: BoardResult | null) => apart(scores[result ?? ""] ?? "");

/** A result in words, whether the board has it or might be given it. */
export function verdictText({ white, black }: TournamentBoard, result: TournamentBoard["result"]): string {
  if (!black) return t("tournament.byeKind", { result });
  if (result === "1/2-1/2") return t("tournament.drawn");
  if (result === "--") return t("tournament.neitherCame");
  const name = playerName(result === "1-0" || result === "+-" ? white : black);
  return result === "+-" || result === "-+"
    ? t("tournament.wonByForfeit", { name })
    : t("tournament.won", { name });
}

/** Where a board stands, in a word or two. */
export function boardStateText(board: TournamentBoard): string {
  if (board.void) return t("tournament.notCounted");
  if (board.result) return verdictText(board, board.result);
  if (board.stopped) return t("tournament.stopped");
  return board.overTheBoard ? t("tournament.realBoard") : t("tournament.playing");
}

export function stageText({ status, format, round, plannedRounds }: TournamentSummary): string {
  if (status === "open") return t("tournament.notStarted");
  if (status === "finished") return t("tournament.finished");
  if (format === "arena") return t("tournament.playing");
  return plannedRounds ? t("tournament.roundOf", { round, plannedRounds }) : t("tournament.round", { round });
}

/** What kind of tournament it is, such as "Swiss · 5 rounds · 10+5 · 12 players". */
export function kindText({ format, settings, playerCount }: TournamentSummary): string {
  return factsText(
    settings.double ? t("tournament.doubleRoundRobin") : formatName(format),
    !!settings.rounds && t("tournament.rounds", { count: settings.rounds }),
    !!settings.durationMs && waitText(settings.durationMs),
    timeControlText(settings.clock),
    settings.rated && t("tournament.rated"),
    t("tournament.playerCount", { count: playerCount }),
  );
}

/** A warning about a Swiss's rounds, if one is due. */
export function fitText(fit: RoundsFit | undefined, players: number): string {
  if (!fit || fit.verdict === "fits" || players < 2) return "";
  return t("tournament.fit", { verdict: fit.verdict, players, most: fit.mostRounds });
}

export function byName<P extends Player>(players: P[]): P[] {
  const compare = nameOrder();
  return [...players].sort((a, b) => compare(playerName(a), playerName(b)));
}
