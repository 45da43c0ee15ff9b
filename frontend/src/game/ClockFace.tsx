import type { Color } from "../api/wire";
import { classes } from "../ui/Button";
import { t } from "../words/say";
import { clockText, daysLeftText } from "./words";

export function ClockFace({
  color,
  ms,
  running,
  low,
  daily,
}: {
  color: Color;
  ms: number;
  running?: boolean;
  low?: boolean;
  daily?: boolean;
}) {
  return (
    <div
      class={classes("clock", running && "running", low && "low", daily && "daily")}
      role="timer"
      aria-label={t("game.clock", { color })}
    >
      {daily ? daysLeftText(ms) : clockText(ms)}
    </div>
  );
}
