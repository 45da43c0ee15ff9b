import type { Color, Review } from "../api/wire";
import { withFigurines } from "../board/figurines";
import { moveName } from "../learn/notation";
import { Button } from "../ui/Button";
import { t } from "../words/say";
import { featOf } from "./story";

/** Names something that a side did well, and goes to it. */
export function Praise({ review, color, onPly }: { review: Review; color: Color; onPly(ply: number): void }) {
  const feat = featOf(review, color);
  if (!feat) return null;
  const { kind, move, ply, count = 0 } = feat;
  return (
    <Button class="review-praise" icon="trophy" onClick={() => onPly(ply)}>
      {withFigurines(t("review.feat", { kind, move: moveName(move), count }))}
    </Button>
  );
}
