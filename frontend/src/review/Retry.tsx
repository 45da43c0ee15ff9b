import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { request } from "../api/client";
import { useLoad } from "../api/useLoad";
import type { Color, Move, Review, ReviewedMove } from "../api/wire";
import { toastError } from "../app/announce";
import { Board } from "../board/Board";
import { withFigurines } from "../board/figurines";
import { MoveInput } from "../board/MoveInput";
import { moveText } from "../board/notation";
import { GameLayout } from "../game/GameLayout";
import type { Route } from "../learn/api";
import { fetchPosition, playMove, withRoute } from "../learn/api";
import { lineOf, moveName } from "../learn/notation";
import { usePlace } from "../learn/place";
import { arrow, lastMoveOf } from "../learn/shapes";
import { Button, classes, IconButton } from "../ui/Button";
import { Failure } from "../ui/Failure";
import { Notice } from "../ui/Notice";
import { sentences } from "../words/format";
import { t } from "../words/say";
import { markedPlies, reasonText } from "./verdicts";

type Outcome =
  | { kind: "wrong"; attempt: ReviewedMove }
  | { kind: "solved"; move: Move; best: boolean }
  | { kind: "shown"; move: Move };

/** The review's own verdicts stand for the two moves that it has judged, so that the two never disagree. */
async function judge(route: Route, mistake: ReviewedMove, text: string): Promise<Outcome> {
  const { move } = await playMove(route, text);
  if (move.uci === mistake.uci) return { kind: "wrong", attempt: mistake };
  if (move.uci === mistake.better?.moves[0]?.uci) return { kind: "solved", move, best: true };
  const attempt = await request<ReviewedMove>(withRoute("attempt", route, { move: move.uci }));
  return attempt.mark ? { kind: "wrong", attempt } : { kind: "solved", move, best: !!attempt.best };
}

function feedback(mistake: ReviewedMove, outcome?: Outcome): { title: string; text: string } {
  const line = lineOf(mistake.better?.moves.slice(0, 6) ?? []);
  switch (outcome?.kind) {
    case undefined:
      return {
        title: t("review.findBetter", { color: mistake.color }),
        text: t("review.inTheGame", { move: moveName(mistake), mark: mistake.mark }),
      };
    case "wrong": {
      const { attempt } = outcome;
      const move = moveText(attempt.san);
      const title =
        attempt === mistake
          ? t("review.sameMove", { move })
          : t("review.markedMove", { move, mark: attempt.mark });
      return { title, text: sentences(reasonText(attempt), t("review.tryAnotherMove")) };
    }
    case "solved":
      return {
        title: t("review.solved", { move: moveText(outcome.move.san), best: outcome.best }),
        text: t("review.computerLine", { line }),
      };
    case "shown":
      return {
        title: t("review.answer", { move: moveText(outcome.move.san) }),
        text: t("review.computerLine", { line }),
      };
  }
}

interface Props {
  review: Review;
  color: Color;
  onClose(): void;
}

/** Replays each of one side's marked moves as a puzzle. */
export function Retry({ review, color, onClose }: Props) {
  const plies = markedPlies(review, color);
  /** For each puzzle that is behind us, whether it was solved. */
  const [results, setResults] = usePlace<boolean[]>("puzzles", []);
  const [outcome, setOutcome] = useState<Outcome>();
  const [judging, setJudging] = useState(false);

  const card = useRef<HTMLElement>(null);
  useEffect(() => card.current?.focus({ preventScroll: true }), []);

  const finished = results.length >= plies.length;
  const ply = plies[results.length] ?? plies.at(-1) ?? 1;
  const before = review.moves.slice(0, ply - 1);
  const mistake = review.moves[ply - 1];
  const route = { fen: review.initialFen, variant: review.variant, moves: before.map((move) => move.uci) };
  const position = useLoad((signal) => fetchPosition(route, signal), [ply]);

  const answer = outcome && outcome.kind !== "wrong" ? outcome.move : undefined;
  const open = !answer && !finished;
  const shapes = useMemo(() => {
    if (answer) return [arrow(answer.uci, "green")];
    return open && mistake && lastMoveOf(mistake) ? [arrow(mistake.uci, "red")] : [];
  }, [answer, open, mistake]);
  if (!mistake) return null;

  const attempt = async (text: string) => {
    if (!open || judging) return;
    setJudging(true);
    try {
      setOutcome(await judge(route, mistake, text));
    } finally {
      setJudging(false);
    }
  };

  const advance = () => {
    if (judging) return;
    const best = mistake.better?.moves[0];
    if (!answer && best) return setOutcome({ kind: "shown", move: best });
    setResults([...results, outcome?.kind === "solved"]);
    setOutcome(undefined);
  };

  const close = () => {
    setResults([]);
    onClose();
  };

  const shown = answer ?? before.at(-1);
  const fen = shown?.fen ?? review.initialFen;
  const { title, text } = feedback(mistake, outcome);
  const solved = results.filter(Boolean).length;

  return (
    <GameLayout
      title={t("review.retryYourMistakes")}
      board={
        <Board
          fen={fen}
          orientation={color}
          legal={open ? position.value?.legal : undefined}
          lastMove={lastMoveOf(shown)}
          check={shown?.check ?? position.value?.check}
          shapes={shapes}
          onMove={(uci) => attempt(uci).catch(toastError)}
        />
      }
    >
      <section ref={card} tabIndex={-1} class="card stack retry" aria-label={t("review.puzzle")}>
        <div class="row spread">
          <h2>
            {finished
              ? t("review.retryYourMistakes")
              : t("review.mistakeNumber", { number: results.length + 1, total: plies.length })}
          </h2>
          <IconButton icon="close" label={t("review.closeThePuzzles")} onClick={close} />
        </div>
        <div class="retry-steps" aria-hidden="true">
          {plies.map((at, i) => (
            <span
              key={at}
              class={classes(
                i === results.length && "current",
                results[i] && "solved",
                results[i] === false && "missed",
              )}
            />
          ))}
        </div>
        <Failure of={position} />
        <div class={classes("retry-feedback", !judging && outcome?.kind)} role="status">
          {finished ? (
            <Notice icon="check" title={t("review.solvedCount", { solved, total: plies.length })} />
          ) : judging ? (
            <strong>{t("review.checkingYourMove")}</strong>
          ) : (
            <>
              <strong>{withFigurines(title)}</strong>
              <p>{withFigurines(text)}</p>
            </>
          )}
        </div>
        <div class="row even">
          <Button variant={open ? undefined : "primary"} onClick={finished ? close : advance}>
            {finished ? t("review.backToTheReview") : open ? t("review.showTheAnswer") : t("review.next")}
          </Button>
          {finished && <Button onClick={() => setResults([])}>{t("review.startAgain")}</Button>}
        </div>
      </section>
      {!finished && <MoveInput fen={fen} onMove={attempt} />}
    </GameLayout>
  );
}
