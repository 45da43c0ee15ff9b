import { useMemo } from "preact/hooks";
import { playerNames } from "../learn/notation";
import { PgnDownload } from "../learn/PgnDownload";
import { ReviewBoard } from "../review/ReviewBoard";
import { useReview } from "../review/useReview";
import { Button } from "../ui/Button";
import { t } from "../words/say";
import type { Analysis } from "./Analysis";
import { lineFrom } from "./tree";

/** The review of an imported game, or of moves made on the board. The server does not keep it. */
export function MainLineReview({ analysis }: { analysis: Analysis }) {
  const { tags, variant, initialFen, root } = analysis.tree;
  const moves = useMemo(() => lineFrom(root.children[0]), [root]);
  const reviewing = useReview("review", {
    fen: initialFen,
    variant,
    tags,
    moves: moves.map((move) => move.uci),
  });
  return (
    <ReviewBoard
      game={{ names: playerNames(tags), variant, initialFen, moves }}
      facing={analysis.orientation.value}
      reviewing={reviewing}
      links={(ply) => (
        <>
          <Button
            icon="search"
            onClick={() => {
              analysis.show(moves[ply - 1] ?? root);
              analysis.openIn("");
            }}
          >
            {t("common.analyse")}
          </Button>
          {reviewing.pgn && (
            <PgnDownload pgn={reviewing.pgn} name="review" label={t("common.annotatedPgn")} />
          )}
        </>
      )}
    />
  );
}
