import type { RatingStep } from "../api/wire";
import { dayText } from "../words/format";
import { t } from "../words/say";
import { valueText } from "./words";

/** Past this many rounds, dots would hide the line. */
const mostDots = 40;

/** A few round values that span these, from the lowest. */
function scaleFor(values: number[]): number[] {
  const [low, high] = [Math.min(...values), Math.max(...values)];
  const step = [25, 50, 100, 200].find((step) => high - low <= 4 * step) ?? 500;
  const first = Math.ceil(low / step) - 1;
  return Array.from({ length: Math.floor(high / step) + 2 - first }, (_, i) => (first + i) * step);
}

/** A rating after each round. Rounds are evenly spaced, or an afternoon's would all be one point. */
export function RatingGraph({ steps }: { steps: Pick<RatingStep, "at" | "value" | "change">[] }) {
  const [first, last] = [steps[0], steps.at(-1)];
  if (!first || !last) return null;
  const start = first.value - first.change;
  const values = [start, ...steps.map(({ value }) => value)];
  const scale = scaleFor(values);
  const [low, high] = [Math.min(...scale), Math.max(...scale)];
  const x = (i: number) => (100 * i) / steps.length;
  const y = (value: number) => (100 * (high - value)) / (high - low);
  const line = values.map((value, i) => `${x(i)},${y(value)}`).join(" ");
  const label = t("player.graph", {
    start: valueText(start),
    now: valueText(last.value),
    best: valueText(Math.max(...values.slice(1))),
  });
  return (
    <div class="rating-graph" role="img" aria-label={label} dir="ltr">
      <div class="rating-plot">
        {scale.map((value) => (
          <span key={value} class="rating-rule" style={{ top: `${y(value)}%` }}>
            <span class="hint">{valueText(value)}</span>
          </span>
        ))}
        <svg viewBox="0 0 100 100" preserveAspectRatio="none" aria-hidden="true">
          <polygon points={`0,100 ${line} 100,100`} />
          <polyline points={line} />
        </svg>
        {steps.length <= mostDots &&
          steps.map(({ at, value }, i) => (
            <span
              key={x(i)}
              class="rating-dot"
              title={t("player.point", { day: dayText(at), rating: valueText(value) })}
              style={{ left: `${x(i + 1)}%`, top: `${y(value)}%` }}
            />
          ))}
      </div>
      <div class="row spread hint">
        <bdi>{dayText(first.at)}</bdi>
        {dayText(last.at) !== dayText(first.at) && <bdi>{dayText(last.at)}</bdi>}
      </div>
    </div>
  );
}
