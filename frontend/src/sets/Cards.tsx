import { useState } from "preact/hooks";
import { request } from "../api/client";
import type { PuzzleSet, SetCard } from "../api/wire";
import { toastError } from "../app/announce";
import { withFigurines } from "../board/figurines";
import { MiniBoard } from "../board/MiniBoard";
import { movesText } from "../board/notation";
import { IconButton } from "../ui/Button";
import { Confirm } from "../ui/Dialog";
import { Checkbox } from "../ui/forms";
import { t } from "../words/say";
import { hostPath } from "./api";
import { usePages } from "./Pager";

const cardsShown = 20;

/** A set's puzzles. The answers are hidden at first, as the page may be on a projector. */
export function Cards({ set, cards, onChange }: { set: PuzzleSet; cards: SetCard[]; onChange(): void }) {
  const { from, to, pager } = usePages(cards.length, cardsShown);
  const [answers, setAnswers] = useState(false);
  const [removing, setRemoving] = useState<{ id: string; number: number }>();
  const remove = (id: string) =>
    request(`${hostPath(set.id)}/puzzles/${id}`, { method: "DELETE" }).then(onChange, toastError);
  return (
    <section class="card stack" aria-label={t("host.sets")}>
      <div class="row spread">
        <h2>{t("sets.count", { count: set.count })}</h2>
        <Checkbox label={t("sets.showAnswers")} checked={answers} onChange={setAnswers} />
      </div>
      {pager}
      <ol class="set-cards">
        {cards.slice(from, to).map(({ id, fen, solver, solution }, i) => {
          const number = from + i + 1;
          return (
            <li key={id}>
              <MiniBoard fen={fen} orientation={solver} />
              <div class="set-card-line">
                <span>{t("sets.cardTitle", { number, solver })}</span>
                <IconButton
                  icon="trash"
                  label={t("sets.remove", { number })}
                  onClick={() => setRemoving({ id, number })}
                />
              </div>
              {answers && (
                <p class="set-answer" dir="ltr" translate={false}>
                  {withFigurines(movesText(solution))}
                </p>
              )}
            </li>
          );
        })}
      </ol>
      {removing && (
        <Confirm
          title={t("sets.remove", removing)}
          text={t("sets.removeText")}
          action={t("sets.removeAction")}
          onConfirm={() => remove(removing.id)}
          onClose={() => setRemoving(undefined)}
        />
      )}
    </section>
  );
}
