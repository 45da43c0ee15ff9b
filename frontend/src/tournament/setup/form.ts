import type { TournamentAdvice, TournamentClock, TournamentFormat, TournamentSettings } from "../../api/wire";
import { minuteMs } from "../state";

/** What an organiser knows before choosing a format. */
export interface Occasion {
  players: number;
  /** Zero for many weeks. */
  minutes: number;
}

/** What a game with no clock is reckoned to take. */
const untimedAs: TournamentClock = { initialMs: 15 * minuteMs, incrementMs: 0 };
const usualSwissRounds = 5;
const usualArenaMinutes = 45;

export function adviceRoute({ players, minutes }: Occasion, chosen: Partial<TournamentSettings>): string {
  const query = {
    players,
    ...(chosen.clock ?? untimedAs),
    ...(minutes ? { timeMs: minutes * minuteMs } : { manyDays: true }),
    ...(chosen.rounds && { rounds: chosen.rounds }),
  };
  const pairs = Object.entries(query).map(([name, value]) => [name, String(value)]);
  return `tournament-advice?${new URLSearchParams(pairs)}`;
}

/** How long a format lasts until the organiser says otherwise. */
export function suggestedLength(format: TournamentFormat, occasion: Occasion, advice?: TournamentAdvice) {
  const suggestion = advice?.suggestion.format === format ? advice.suggestion : undefined;
  switch (format) {
    case "swiss":
      return { rounds: suggestion?.rounds ?? Math.min(usualSwissRounds, Math.ceil(occasion.players / 2)) };
    case "roundRobin":
      return { double: suggestion?.double };
    case "arena":
      return { durationMs: (occasion.minutes || usualArenaMinutes) * minuteMs };
    case "ladder":
      return {};
  }
}

/** The settings less those that were chosen for another format. */
export function forItsFormat(settings: TournamentSettings): TournamentSettings {
  const { rounds, double, durationMs, streaks, pauseMs, overTheBoard, ...common } = settings;
  if (settings.format === "arena") return { ...common, durationMs, streaks };
  return {
    ...common,
    pauseMs,
    overTheBoard,
    ...(settings.format === "roundRobin" ? { double } : { rounds }),
  };
}

/** crypto.randomUUID does not exist on plain HTTP. */
export function randomUuid(): string {
  const digit = () => ((crypto.getRandomValues(new Uint8Array(1))[0] ?? 0) % 16).toString(16);
  return "xxxxxxxx-xxxx-4xxx-8xxx-xxxxxxxxxxxx".replace(/x/g, digit);
}
