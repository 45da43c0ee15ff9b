import type { Color, Score } from "../api/wire";
import { percentText } from "../words/format";
import { t } from "../words/say";
import { pawnsText, scoreText } from "./notation";

interface Props {
  /** Absent until the computer has an opinion. */
  rating?: { win: number; score: Score };
  orientation: Color;
}

/** A score in the few characters that fit the bar, whose colour gives the sign. */
function figure(score: Score): string {
  if ("mate" in score) return scoreText({ mate: Math.abs(score.mate) });
  return pawnsText(score.cp, Math.abs(score.cp) < 995 ? 1 : 0);
}

/** White's winning chances, as the white share of a bar that grows from White's side of the board. */
export function EvalBar({ rating, orientation }: Props) {
  const win = rating?.win ?? 50;
  const label = rating ? t("learn.winningChances", { percent: percentText(win) }) : t("learn.noEvaluation");
  return (
    <div class={`eval-bar ${orientation}`} role="img" aria-label={label} title={label}>
      <div class="eval-fill" style={{ height: `${win}%` }} />
      {rating && <span class={`eval-figure ${win >= 50 ? "white" : "black"}`}>{figure(rating.score)}</span>}
    </div>
  );
}
