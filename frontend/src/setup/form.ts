import type { Color, RoomOptions, TimeControl, Variant } from "../api/wire";
import { presetClock } from "./clocks";

export type Opponent = "friend" | "computer";

/** The new-game dialog's fields, as typed. */
export interface GameForm {
  color: Color | "random";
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
}

export const defaultForm: GameForm = {
  color: "random",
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
};

/** A reply that came at once would feel like a machine's, and be easy to miss. */
const naturalPauseMs = 700;

function clockOf(form: GameForm): TimeControl | undefined {
  if (form.clock !== "custom") return presetClock(form.clock);
  const ms = (text: string, unit: number) => Math.round(Number(text) * unit);
  return {
    initialMs: ms(form.minutes, 60_000),
    incrementMs: ms(form.increment, 1000),
    opponentInitialMs: form.opponentMinutes ? ms(form.opponentMinutes, 60_000) : undefined,
  };
}

export function roomOptions(form: GameForm, opponent: Opponent): RoomOptions {
  const game = {
    color: form.color,
    clock: clockOf(form),
    variant: form.variant,
    fen: form.fen.trim() || undefined,
  };
  if (opponent === "computer") {
    const computer = form.depth ? { depth: Number(form.depth) } : { level: form.level };
    return { ...game, computer, paceMs: naturalPauseMs };
  }
  return { ...game, private: !form.listed, name: form.name.trim() || undefined };
}
