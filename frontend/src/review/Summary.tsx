import type { Color, Mark, Review } from "../api/wire";
import { opposite } from "../board/position";
import { colorName } from "../game/words";
import { colors } from "../room/state";
import { Button } from "../ui/Button";
import { percentText } from "../words/format";
import { t } from "../words/say";
import { MarkBadge } from "./MarkBadge";
import { markedPlies, marks, nextAfter } from "./verdicts";

export function accuracyText(review: Review, color: Color): string {
  const { accuracy } = review[color];
  return accuracy === null ? "–" : percentText(accuracy);
}

interface Props {
  review: Review;
  ply: number;
  /** The side that the visitor played, if they were in the game. */
  player?: Color;
  /** The side whose Retry stands beside the move buttons. */
  offered?: Color;
  onPly(ply: number): void;
  onRetry(color: Color): void;
}

function OtherRetry({ review, player, offered, onRetry }: Props) {
  if (!offered) return <p class="review-clean">{t("review.nothingToRetry")}</p>;
  const color = opposite(offered);
  if (player || markedPlies(review, color).length === 0) return null;
  return (
    <Button icon="repeat" onClick={() => onRetry(color)}>
      {t("review.retryAs", { color })}
    </Button>
  );
}

/** Each side's accuracy and marks. A count is a button that goes to the next such move. */
export function Summary(props: Props) {
  const { review, ply, onPly } = props;

  function count(color: Color, mark: Mark) {
    const plies = markedPlies(review, color, mark);
    const next = nextAfter(plies, ply);
    if (!next) return <span class="muted">0</span>;
    const label = t("review.goToMark", { count: plies.length, color, mark });
    return (
      <button
        type="button"
        class={`move ${mark}`}
        aria-label={label}
        title={label}
        onClick={() => onPly(next)}
      >
        {plies.length}
      </button>
    );
  }

  return (
    <section class="card stack review-summary" aria-label={t("review.summary")}>
      <table>
        <thead>
          <tr>
            <td />
            {colors.map((color) => (
              <th key={color} scope="col">
                {colorName(color)}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          <tr class="review-accuracy">
            <th scope="row">{t("review.accuracy")}</th>
            {colors.map((color) => (
              <td key={color}>{accuracyText(review, color)}</td>
            ))}
          </tr>
          {(Object.keys(marks) as Mark[]).map((mark) => (
            <tr key={mark}>
              <th scope="row">
                <MarkBadge mark={mark} /> {t("review.markHeading", { mark })}
              </th>
              {colors.map((color) => (
                <td key={color}>{count(color, mark)}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
      <OtherRetry {...props} />
    </section>
  );
}
