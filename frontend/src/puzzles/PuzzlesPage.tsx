import "./puzzles.css";
import { useEffect, useState } from "preact/hooks";
import { hasCode, request } from "../api/client";
import { ensureSession, me } from "../api/session";
import { useLoad } from "../api/useLoad";
import type { NextPuzzleRequest, PracticeAnswer, SolvingStep } from "../api/wire";
import { toastError } from "../app/announce";
import { route } from "../app/router";
import { useTitle } from "../app/title";
import { Button, LinkButton } from "../ui/Button";
import { Loading, Notice } from "../ui/Notice";
import { t } from "../words/say";
import { Choices, choiceIn, ownMistakes, ToChoices } from "./Choices";
import { NoMistakes, SourceNote } from "./Mistakes";
import { Score } from "./Score";
import { Solver } from "./Solver";

const examiningPollMs = 1000;
/** How many in a row earn a cheer. */
const cheerEvery = 5;

export function PuzzlesPage() {
  useTitle(t("puzzles.title"));
  const askName = () => ensureSession().catch(toastError);
  useEffect(() => void askName(), []);
  const choice = choiceIn(route.value.search);
  if (me.value) return <Practice key={`${me.value.id} ${choice}`} choice={choice} />;
  return (
    <Notice page icon="bulb" title={t("puzzles.title")} text={t("puzzles.needName")}>
      <Button variant="primary" onClick={askName}>
        {t("common.start")}
      </Button>
    </Notice>
  );
}

function Practice({ choice }: { choice: string }) {
  const [standing, setStanding] = useState<PracticeAnswer>();
  /** Each new value asks for a puzzle. */
  const [wanted, setWanted] = useState<NextPuzzleRequest>({});
  const asking = useLoad(
    async (signal) => {
      const answer = await request<PracticeAnswer>("practice/next", {
        body: { ...wanted, theme: choice },
        signal,
      });
      if (!signal.aborted) setStanding(answer);
    },
    [wanted],
  );

  useEffect(() => {
    if (standing?.dealt || !standing?.summary.mistakes.examining) return undefined;
    const timer = setTimeout(() => setWanted({}), examiningPollMs);
    return () => clearTimeout(timer);
  }, [standing]);

  if (asking.error) {
    return (
      <Notice page icon="bulb" title={t("puzzles.unavailable")} text={asking.error}>
        {hasCode(asking.cause, "bad_request") ? (
          <LinkButton href="puzzles">{t("puzzles.solveOthers")}</LinkButton>
        ) : (
          <Button onClick={asking.retry}>{t("common.tryAgain")}</Button>
        )}
      </Notice>
    );
  }
  if (!standing) return <Loading />;
  const { summary, dealt, opponent } = standing;
  if (!dealt) {
    if (choice === ownMistakes) return <NoMistakes count={summary.mistakes} />;
    return <Choices chosen={choice} due={summary.mistakes.due} />;
  }
  const { number, puzzle, source, change } = dealt;
  const solved = puzzle.stars > 0;
  const unaided = solved && !puzzle.missed;

  async function send(body: SolvingStep) {
    try {
      const whole = await request<PracticeAnswer>(`practice/puzzles/${number}/steps`, { body });
      return { puzzle, ...whole.dealt, whole };
    } catch (error) {
      // Another window has moved on, and this one follows it.
      if (hasCode(error, "stale_puzzle")) setWanted({});
      throw error;
    }
  }

  return (
    <Solver
      id={number}
      title={source ? t("puzzles.yourMistakes") : t("puzzles.title")}
      puzzle={puzzle}
      send={send}
      onAnswer={({ whole }) => setStanding(whole)}
      played={source?.played.uci}
      note={
        source ? (
          <SourceNote source={source} opponent={opponent} solved={solved} />
        ) : (
          unaided && summary.streak % cheerEvery === 0 && t("puzzles.cheer", { count: summary.streak })
        )
      }
      extra={<Choices chosen={choice} due={summary.mistakes.due} />}
      whileSolving={
        puzzle.missed && (
          <Button
            class="puzzle-skip"
            aria-disabled={!asking.done}
            onClick={() => setWanted({ skip: number })}
          >
            {t("puzzles.skip")}
          </Button>
        )
      }
      whenSolved={
        <>
          {source && opponent && (
            <LinkButton href={`game/${source.game}#review`}>{t("puzzles.seeGame")}</LinkButton>
          )}
          <Button variant="primary" aria-disabled={!asking.done} onClick={() => setWanted({})}>
            {t("puzzles.next")}
          </Button>
        </>
      }
    >
      <div class="card puzzle-standing">
        {/* A loss has been shown already, and would spoil the moment. */}
        <Score summary={summary} change={solved && !unaided ? undefined : change} />
        <ToChoices due={summary.mistakes.due} />
      </div>
    </Solver>
  );
}
