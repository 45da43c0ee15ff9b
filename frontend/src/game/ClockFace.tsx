import type { Color } from "../api/wire";
import { classes } from "../ui/Button";
import { t } from "../words/say";
import { clockText } from "./words";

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
      aria-label={t("game.clock", { color })}
    >
      {clockText(ms)}
    </div>
  );
}
