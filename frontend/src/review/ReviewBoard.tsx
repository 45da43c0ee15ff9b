import "../learn/learn.css";
import "./review.css";
import type { ComponentChildren } from "preact";
import { useMemo } from "preact/hooks";
import { engineHelp } from "../api/club";
import type { Color, Move, ReviewedMove, Variant } from "../api/wire";
import { Board, type DrawShape } from "../board/Board";
import { MoveList, markSymbols } from "../board/MoveList";
import { MoveNav } from "../board/MoveNav";
import { opposite, squaresOf } from "../board/position";
import { GameLayout, revealBoard } from "../game/GameLayout";
import { EngineName } from "../learn/EngineName";
import { EvalBar } from "../learn/EvalBar";
import { usePlace } from "../learn/place";
import { arrow, lastMoveOf } from "../learn/shapes";
import { playerStrips } from "../learn/strips";
import { Button } from "../ui/Button";
import { Failure } from "../ui/Failure";
import { rich, t } from "../words/say";
import { Graph } from "./Graph";
import { Praise } from "./Praise";
import { QueuePlace } from "./QueuePlace";
import { Retry } from "./Retry";
import { accuracyText, Summary } from "./Summary";
import { turningPoint } from "./story";
import type { Reviewing } from "./useReview";
import { type Detour, Verdict } from "./Verdict";
import { markedPlies, marks } from "./verdicts";

export interface ReviewedGame {
  names: Record<Color, string>;
  variant: Variant;
  initialFen: string;
  moves: Move[];
}

interface Props {
  game: ReviewedGame;
  /** The side that the visitor played, if they were in the game. */
  player?: Color;
  facing: Color;
  reviewing: Reviewing;
  /** Where else the visitor can go from the given ply. */
  links(ply: number, orientation: Color): ComponentChildren;
}

function markShapes(move: ReviewedMove | undefined): DrawShape[] {
  const better = move?.better?.moves[0];
  if (!move?.mark || !better) return [];
  const label = { text: markSymbols[move.mark], fill: marks[move.mark].fill };
  const badge = lastMoveOf(move) ? [{ orig: squaresOf(move.uci)[1], label }] : [];
  return [arrow(better.uci, "green"), ...badge];
}

function Progress({ reviewing }: { reviewing: Reviewing }) {
  const { done, total, place, error } = reviewing;
  if (!engineHelp.value) return <p class="card muted">{t("learn.helpIsOff")}</p>;
  if (place && !error) return <QueuePlace place={place} />;
  return (
    <section class="card stack review-progress" aria-label={t("review.progress")}>
      <h2>{error ? t("review.failed") : t("review.reviewingTheGame")}</h2>
      {error ? (
        <Failure of={reviewing} />
      ) : (
        <>
          <progress aria-label={t("review.positionsSearched")} value={done ?? 0} max={total ?? 1} />
          <p class="hint">
            {total
              ? t("review.searchedCount", { done: done ?? 0, total })
              : t("review.waitingForTheComputer")}
          </p>
        </>
      )}
    </section>
  );
}

/** A game with its review. The moves can be stepped through while the review is still being made. */
export function ReviewBoard({ game, player, facing, reviewing, links }: Props) {
  const { review } = reviewing;
  const turned = useMemo(() => review && turningPoint(review), [review]);
  const [chosenPly, setPly] = usePlace<number | undefined>("ply", undefined);
  const ply = chosenPly ?? turned ?? (review ? game.moves.length : 0);
  const [orientation, setOrientation] = usePlace("orientation", facing);
  const [detour, setDetour] = usePlace<Detour | undefined>("detour", undefined);
  const [retrying, setRetrying] = usePlace<Color | undefined>("retrying", undefined);

  const reviewed = review?.moves[ply - 1];
  const shapes = useMemo(() => (detour ? [] : markShapes(reviewed)), [reviewed, detour]);

  function retry(color?: Color) {
    setRetrying(color);
    scrollTo(0, 0);
  }
  if (review && retrying) return <Retry review={review} color={retrying} onClose={() => retry()} />;

  function goTo(target: number) {
    setDetour(undefined);
    setPly(target);
  }

  function jumpTo(target: number) {
    goTo(target);
    revealBoard();
  }

  function follow(line?: Detour) {
    setDetour(line);
    revealBoard();
  }

  const played = detour
    ? [...game.moves.slice(0, detour.from), ...detour.moves.slice(0, detour.shown)]
    : game.moves.slice(0, ply);
  const move = played.at(-1);
  const steps = detour
    ? {
        ply: detour.shown,
        plies: detour.moves.length,
        onPly: (shown: number) => setDetour({ ...detour, shown }),
      }
    : { ply, plies: game.moves.length, onPly: goTo };
  // Someone who did not play is offered the side that went wrong, and the other in the summary.
  const side = player ?? review?.moves[(turned ?? 0) - 1]?.color;
  const retrier = review && side && markedPlies(review, side).length > 0 ? side : undefined;
  const rating = detour && detour.from < ply ? reviewed?.better : (reviewed ?? review);
  const accuracy = (color: Color) =>
    review && (
      <p class="review-figure">
        {rich("review.accuracyFigure", {
          percent: accuracyText(review, color),
          strong: (text) => <strong>{text}</strong>,
        })}
      </p>
    );

  return (
    <GameLayout
      title={t("review.gameReview")}
      {...playerStrips({ ...game, moves: played }, played.length, orientation, accuracy)}
      gauge={<EvalBar rating={rating} orientation={orientation} />}
      board={
        <Board
          fen={move?.fen ?? game.initialFen}
          orientation={orientation}
          lastMove={lastMoveOf(move)}
          check={move?.check}
          shapes={shapes}
        />
      }
      extra={
        <div class="card flush moves-card grow review-moves">
          <h2 class="opening">{t("common.moves")}</h2>
          <MoveList
            initialFen={game.initialFen}
            moves={game.moves}
            ply={ply}
            onPly={jumpTo}
            marks={Object.fromEntries(review?.moves.map(({ mark }, i) => [i + 1, mark]) ?? [])}
          />
        </div>
      }
    >
      {review ? (
        <>
          <div class="card review-graph">
            <Graph review={review} ply={ply} onPly={goTo} />
            <EngineName of={review} />
          </div>
          <Praise review={review} color={player ?? facing} onPly={jumpTo} />
          <Verdict review={review} ply={ply} turned={ply === turned} detour={detour} onDetour={follow} />
        </>
      ) : (
        <Progress reviewing={reviewing} />
      )}
      <div class="card flush learn-nav review-nav">
        <MoveNav {...steps} onFlip={() => setOrientation(opposite(orientation))} />
        {retrier && (
          <Button
            variant="primary"
            aria-label={player ? t("review.retryYourMistakes") : t("review.retryAs", { color: retrier })}
            onClick={() => retry(retrier)}
          >
            {t("review.retry")}
          </Button>
        )}
      </div>
      {review && (
        <Summary review={review} ply={ply} player={player} offered={retrier} onPly={jumpTo} onRetry={retry} />
      )}
      <div class="row review-links">{links(ply, orientation)}</div>
      <p class="hint review-credit">{t("review.scoredWithLichesssFormulas")}</p>
    </GameLayout>
  );
}
