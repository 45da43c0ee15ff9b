import type { Move, Review, ReviewedMove } from "../api/wire";
import { withFigurines } from "../board/figurines";
import { turnOf } from "../board/position";
import { leader, lineParts, moveName, scoreText, scoreWords } from "../learn/notation";
import { Button } from "../ui/Button";
import { sentences, withFullStop } from "../words/format";
import { t } from "../words/say";
import { MarkBadge } from "./MarkBadge";
import { reasonText } from "./verdicts";

/** A line of the computer's that the board shows in place of the game. */
export interface Detour {
  title: string;
  /** The ply of the game that the line starts from. */
  from: number;
  moves: Move[];
  /** How many of its moves the board shows. */
  shown: number;
}

const detourPlies = 8;

interface Props {
  review: Review;
  ply: number;
  /** Whether this move decided the game. */
  turned: boolean;
  detour?: Detour;
  onDetour(detour?: Detour): void;
}

function DetourText({ detour: { title, moves, shown }, onClose }: { detour: Detour; onClose(): void }) {
  return (
    <>
      <div aria-live="polite">
        <strong>{withFigurines(title)}</strong>
        <p class="muted detour-line" dir="ltr">
          {lineParts(moves).map((text, i) => [
            i === shown - 1 ? <mark>{withFigurines(text)}</mark> : <span>{withFigurines(text)}</span>,
            " ",
          ])}
        </p>
      </div>
      <Button icon="undo" onClick={onClose}>
        {t("review.backToTheGame")}
      </Button>
    </>
  );
}

const titleOf = (move: ReviewedMove) =>
  move.mark ? t("review.markedMove", { move: moveName(move), mark: move.mark }) : moveName(move);

/** What the review says about the move on the board. */
export function Verdict({ review, ply, turned, detour, onDetour }: Props) {
  const move = review.moves[ply - 1];
  const { score } = move ?? review;
  const turn = turnOf(move?.fen ?? review.initialFen);
  const better = move?.better?.moves ?? [];
  const follow = (title: string, from: number, moves: Move[]) => () =>
    onDetour({ title, from, moves: moves.slice(0, detourPlies), shown: 1 });

  return (
    <section class="card verdict" aria-label={t("review.thisMove")}>
      {detour ? (
        <DetourText detour={detour} onClose={() => onDetour()} />
      ) : (
        <>
          <div aria-live="polite" aria-atomic="true">
            <p class="verdict-title">
              {move?.mark && <MarkBadge mark={move.mark} />}
              <strong>{move ? withFigurines(titleOf(move)) : t("common.startingPosition")}</strong>
              <span class={`score-chip ${leader(score, turn)}`}>{scoreText(score)}</span>
            </p>
            {move?.mark ? (
              <p>
                {turned && <span class="badge bad">{t("review.turningPoint")}</span>}{" "}
                {withFigurines(
                  sentences(
                    reasonText(move),
                    better[0] && t("review.betterWas", { move: moveName(better[0]) }),
                  ),
                )}
              </p>
            ) : (
              <p class="muted">
                {sentences(
                  move?.best && t("review.bestMove"),
                  withFullStop(scoreWords(score, turn)),
                  !move && t("review.startHint"),
                )}
              </p>
            )}
          </div>
          {move?.mark && (
            <div class="row even">
              {better.length > 0 && (
                <Button onClick={follow(t("review.theBetterLine"), ply - 1, better)}>
                  {t("review.betterLine")}
                </Button>
              )}
              {move.refutation && (
                <Button
                  onClick={follow(t("review.bestPlayAfter", { move: moveName(move) }), ply, move.refutation)}
                >
                  {t("review.whatFollows")}
                </Button>
              )}
            </div>
          )}
        </>
      )}
    </section>
  );
}
