import type { Color } from "../api/types";
import { classes } from "../ui/Button";
import { clockText, colorName } from "./words";

export function ClockFace({
  color,
  ms,
  running,
  low,
}: {
  color: Color;
  ms: number;
  running?: boolean;
  low?: boolean;
}) {
  return (
    <div
      class={classes("clock", running && "running", low && "low")}
      role="timer"
      aria-label={`${colorName(color)}’s clock`}
    >
      {clockText(ms)}
    </div>
  );
}
