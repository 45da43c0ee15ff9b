import type { Color, Odds, RoomOptions, TimeControl, Variant } from "../api/wire";
import { presetClock } from "./clocks";

export type Opponent = "friend" | "computer" | "device";

/** The new-game dialog's fields, as typed. */
export interface GameForm {
  color: Color | "random";
  pace: "live" | "daily";
  days: number;
  /** A preset, "untimed" or "custom". */
  clock: string;
  minutes: string;
  increment: string;
  /** Empty unless the game has time odds. */
  opponentMinutes: string;
  level: number;
  /** Empty unless it replaces the level. */
  depth: string;
  variant: Variant;
  fen: string;
  name: string;
  listed: boolean;
  odds: Odds | "none";
  /** On one device, the creator is White. */
  giver: "creator" | "opponent";
  /** The names of two who share a device. */
  white: string;
  black: string;
}

export const defaultForm: GameForm = {
  color: "random",
  pace: "live",
  days: 3,
  clock: "untimed",
  minutes: "10",
  increment: "0",
  opponentMinutes: "",
  level: 2,
  depth: "",
  variant: "standard",
  fen: "",
  name: "",
  listed: false,
  odds: "none",
  giver: "creator",
  white: "",
  black: "",
};

/** A reply that came at once would feel like a machine's, and be easy to miss. */
const naturalPauseMs = 700;

export const hasUsualStart = (form: GameForm) => form.variant === "standard" && !form.fen.trim();

export function clockOf(form: GameForm): TimeControl | undefined {
  if (form.pace === "daily") return { daysPerMove: form.days, initialMs: 0, incrementMs: 0 };
  if (form.clock !== "custom") return presetClock(form.clock);
  const ms = (text: string, unit: number) => Math.round(Number(text) * unit);
  return {
    initialMs: ms(form.minutes, 60_000),
    incrementMs: ms(form.increment, 1000),
    opponentInitialMs: form.opponentMinutes ? ms(form.opponentMinutes, 60_000) : undefined,
  };
}

export function roomOptions(form: GameForm, opponent: Opponent, ownName?: string): RoomOptions {
  const odds = form.odds !== "none" && hasUsualStart(form) ? form.odds : undefined;
  const game = {
    color: form.color,
    clock: clockOf(form),
    variant: form.variant,
    fen: form.fen.trim() || undefined,
    [form.giver === "creator" ? "odds" : "opponentOdds"]: odds,
  };
  if (opponent === "device") {
    // The player's own name is left to the server, so that it follows a rename.
    const alias = (name: string) => (name.trim() === ownName ? undefined : name.trim());
    const names = { white: alias(form.white), black: alias(form.black) };
    return { ...game, color: "white", sameDevice: true, names };
  }
  if (opponent === "computer") {
    const computer = form.depth ? { depth: Number(form.depth) } : { level: form.level };
    return { ...game, computer, paceMs: naturalPauseMs };
  }
  return { ...game, private: !form.listed, name: form.name.trim() || undefined };
}
