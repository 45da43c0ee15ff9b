import type { PracticeSummary } from "../api/wire";
import { changeText, valueText } from "../player/words";
import { classes } from "../ui/Button";
import { numberText } from "../words/format";
import { t } from "../words/say";
import { Star } from "./Stars";

/** change is what the puzzle on the board has done to the rating. */
export function Score({ summary, change }: { summary: PracticeSummary; change?: number }) {
  return (
    <a class="puzzle-score" href="progress" title={t("progress.yours")}>
      <span>
        <strong>
          <Star />
          {numberText(summary.stars)}
        </strong>
        {t("puzzles.stars")}
      </span>
      <span>
        <strong>{numberText(summary.streak)}</strong>
        {t("puzzles.inARow")}
      </span>
      <span>
        <strong>
          {valueText(summary.rating)}
          {!!change && (
            <span class={classes("badge", change > 0 && "good")} dir="ltr">
              {changeText(change)}
            </span>
          )}
        </strong>
        {t("puzzles.rating")}
      </span>
    </a>
  );
}
