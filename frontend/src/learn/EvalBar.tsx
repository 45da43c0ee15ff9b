import type { Color } from "../api/types";
import { scoreText } from "./notation";
import type { Score } from "./types";

interface Props {
  /** Absent until the computer has an opinion. */
  rating?: { win: number; score: Score };
  orientation: Color;
}

/** White's winning chances, as the white share of a bar that grows from White's side of the board. */
export function EvalBar({ rating, orientation }: Props) {
  const win = rating?.win ?? 50;
  const label = rating ? `White’s winning chances: ${Math.round(win)}%` : "No evaluation";
  return (
    <div class={`eval-bar ${orientation}`} role="img" aria-label={label} title={label}>
      <div class="eval-fill" style={{ height: `${win}%` }} />
      {rating && (
        <span class={`eval-figure ${win >= 50 ? "white" : "black"}`}>
          {scoreText(rating.score, 1)
            .replace(/[+−]/, "")
            .replace(/(\d\d)\.\d/, "$1")}
        </span>
      )}
    </div>
  );
}
