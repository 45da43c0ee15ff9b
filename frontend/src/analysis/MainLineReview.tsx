import { useLayoutEffect, useMemo, useState } from "preact/hooks";
import { hasCode } from "../api/client";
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
  // A game with more notes than the server takes is still reviewed, by its moves alone.
  const [bare, setBare] = useState(false);
  const reviewing = useReview("review", async (signal) => {
    if (!bare) return { pgn: await analysis.pgn(signal) };
    const result = { name: "Result", value: await analysis.result(signal) };
    const known = tags.filter(({ name }) => name !== result.name);
    return { fen: initialFen, variant, tags: [...known, result], moves: moves.map((move) => move.uci) };
  });
  useLayoutEffect(() => {
    if (bare || !hasCode(reviewing.cause, "too_large")) return;
    setBare(true);
    reviewing.retry();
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
          {reviewing.pgn && bare && <p class="hint review-note">{t("analysis.notesLeftOut")}</p>}
        </>
      )}
    />
  );
}
