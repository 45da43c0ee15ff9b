import type { TimeControl } from "../api/wire";

/** Minutes each, plus seconds a move. */
export const clockPresets = ["1+0", "2+1", "3+0", "3+2", "5+0", "5+3", "10+0", "10+5", "15+10", "30+20"];

export function presetClock(preset: string): TimeControl | undefined {
  if (!clockPresets.includes(preset)) return undefined;
  const [minutes = 0, seconds = 0] = preset.split("+").map(Number);
  return { initialMs: minutes * 60_000, incrementMs: seconds * 1000 };
}
