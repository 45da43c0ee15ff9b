import { useState } from "preact/hooks";
import { hasCode, request } from "../api/client";
import { me, session } from "../api/session";
import { useLoad } from "../api/useLoad";
import type { SetAnswer, SetSheet, SolvingStep } from "../api/wire";
import { useTitle } from "../app/title";
import { revealBoard } from "../game/GameLayout";
import { Solver } from "../puzzles/Solver";
import { sentSet } from "../summons/connection";
import { Button, LinkButton } from "../ui/Button";
import { Loading, Notice } from "../ui/Notice";
import { t } from "../words/say";
import { hostPath } from "./api";
import { ForPupils } from "./gates";
import { isSolved, Mark, statesOf, stateText } from "./marks";
import { usePages } from "./Pager";

const numbersShown = 30;

/** A set, for a pupil to solve. It opens at the first puzzle that they have not. */
export function SheetPage({ id }: { id: string }) {
  return (
    <ForPupils>
      <Sheet key={me.value?.id} id={id} />
    </ForPupils>
  );
}

function Sheet({ id }: { id: string }) {
  const path = `sets/${encodeURIComponent(id)}`;
  const [sheet, setSheet] = useState<SetSheet>();
  /** Each new value asks for a puzzle. */
  const [wanted, setWanted] = useState<{ number?: number }>({});
  // A host may have taken the set back, or changed it.
  const news = [sentSet.value?.id, sentSet.value?.sent, sentSet.value?.count];
  const asking = useLoad(
    async (signal) => {
      const number = wanted.number ?? sheet?.number;
      const answer = await request<SetSheet>(number ? `${path}?number=${number}` : path, { signal });
      if (!signal.aborted) setSheet(answer);
    },
    [wanted, ...news],
  );
  useTitle(sheet?.set.name ?? t("sets.fromCoach"));

  if (asking.error) {
    return (
      <Notice page icon="send" title={t("sets.fromCoach")} text={asking.error}>
        {hasCode(asking.cause, "set_not_found", "set_empty") ? (
          <LinkButton variant="primary" href="puzzles">
            {t("sets.morePuzzles")}
          </LinkButton>
        ) : (
          <Button onClick={asking.retry}>{t("common.tryAgain")}</Button>
        )}
      </Notice>
    );
  }
  if (!sheet) return <Loading />;

  async function send(body: SolvingStep) {
    try {
      return await request<SetAnswer>(`${path}/puzzles/${sheet?.puzzleId}/steps`, { body });
    } catch (error) {
      if (hasCode(error, "stale_puzzle", "set_not_found", "set_empty")) asking.retry();
      throw error;
    }
  }
  function open(number: number) {
    setWanted({ number });
    revealBoard();
  }

  const others = statesOf(sheet.marks).flatMap((state, i) =>
    isSolved(state) || i + 1 === sheet.number ? [] : i + 1,
  );
  const next = others.find((number) => number > sheet.number) ?? others[0];
  return (
    <Solver
      id={sheet.puzzleId}
      title={sheet.set.name}
      puzzle={sheet.puzzle}
      send={send}
      onAnswer={(answer) => setSheet(answer)}
      note={
        !next && sheet.puzzle.stars > 0 && <strong>{t("sets.allSolved", { count: sheet.set.count })}</strong>
      }
      whileSolving={
        next && sheet.puzzle.missed && <Button onClick={() => open(next)}>{t("sets.skip")}</Button>
      }
      whenSolved={
        next ? (
          <Button variant="primary" aria-disabled={!asking.done} onClick={() => open(next)}>
            {t("puzzles.next")}
          </Button>
        ) : (
          <LinkButton variant="primary" href="puzzles">
            {t("sets.morePuzzles")}
          </LinkButton>
        )
      }
    >
      <Numbers key={Math.ceil(sheet.number / numbersShown)} sheet={sheet} onOpen={open} />
    </Solver>
  );
}

function Numbers({
  sheet: { set, marks, number },
  onOpen,
}: {
  sheet: SetSheet;
  onOpen(number: number): void;
}) {
  const states = statesOf(marks);
  const { from, to, pager } = usePages(states.length, numbersShown, number - 1);
  return (
    <section class="card stack set-sheet" aria-label={t("sets.fromCoach")}>
      <div class="row spread">
        <h2>
          <bdi>{set.name}</bdi>
        </h2>
        <span class="hint">
          {t("sets.solvedOf", { solved: states.filter(isSolved).length, count: set.count })}
        </span>
      </div>
      <div class="set-numbers">
        {states.slice(from, to).map((state, i) => (
          <button
            key={from + i}
            type="button"
            aria-current={from + i + 1 === number}
            aria-label={t("sets.numberAndState", { number: from + i + 1, state: stateText(state) })}
            onClick={() => onOpen(from + i + 1)}
          >
            {isSolved(state) ? (
              <Mark state={state} />
            ) : (
              <span class={`set-mark ${state}`}>{from + i + 1}</span>
            )}
          </button>
        ))}
      </div>
      {pager}
      {session.value.host && <LinkButton href={hostPath(set.id)}>{t("sets.backToSet")}</LinkButton>}
    </section>
  );
}
