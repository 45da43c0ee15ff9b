// What an organiser can do to a board.

import { useState } from "preact/hooks";
import type { BoardResult, TournamentBoard } from "../../api/wire";
import { toast, toastError } from "../../app/announce";
import { colorOf } from "../../room/state";
import { Button } from "../../ui/Button";
import { ErrorLine } from "../../ui/forms";
import { waitText } from "../../words/format";
import { t } from "../../words/say";
import type { Shown } from "../connection";
import { Ask, useSeen, useSteps } from "../parts";
import { boardRoute, isOnScreens, isOpen, minuteMs } from "../state";
import { scoreText, verdictText } from "../words";

const played = ["1-0", "1/2-1/2", "0-1"] as const;
const forfeits = ["+-", "--", "-+"] as const;
const extensionMs = 5 * minuteMs;

type Props = Shown & { board: TournamentBoard };

/** The three usual results, beside a real board that lacks one. */
export function QuickResult({ connection, board }: Props) {
  const { take, busy } = useSteps();
  const enter = (result: BoardResult) =>
    take(() => connection.change("PUT", boardRoute(board), { result }).catch(toastError));
  return (
    <div class="quick-result">
      {played.map((result) => (
        <Button
          key={result}
          aria-label={`${scoreText(result)} ${verdictText(board, result)}`}
          title={verdictText(board, result)}
          aria-busy={busy}
          onClick={() => enter(result)}
        >
          {scoreText(result)}
        </Button>
      ))}
    </div>
  );
}

interface Question {
  title: string;
  text: string;
  action: string;
  onConfirm(): void;
}

export function BoardControls({ tournament, connection, board, onDone }: Props & { onDone(): void }) {
  const { take, busy, error } = useSteps();
  const [question, setQuestion] = useState<Question>();
  const seen = useSeen();
  const route = boardRoute(board);
  const running = isOnScreens(board);
  const send = (method: string, path: string, body: object) => () =>
    take(() => connection.change(method, path, body).then(onDone));

  /** Whatever would stop a running game is asked about first. */
  function carefully(action: string, onConfirm: () => void) {
    if (!running) return onConfirm();
    setQuestion({
      title: t("tournament.stopGameTitle"),
      text: t("tournament.stopGameText"),
      action,
      onConfirm,
    });
  }

  const resultButtons = (results: readonly Exclude<BoardResult, "">[]) => (
    <div class="result-buttons">
      {results.map((result) => (
        <Button
          key={result}
          aria-pressed={result === board.result}
          aria-disabled={!seen}
          aria-busy={busy}
          onClick={() => carefully(t("tournament.enterResult"), send("PUT", route, { result }))}
        >
          <strong>{scoreText(result)}</strong> <span>{verdictText(board, result)}</span>
        </Button>
      ))}
    </div>
  );

  const extend = (noShowMs: number) =>
    take(async () => {
      await connection.change("PATCH", route, { noShowMs });
      onDone();
      toast(t("tournament.extended", { wait: waitText(noShowMs) }));
    });

  // It names the game that was on the screen when it was asked, so that two restarts make one.
  const restart = () =>
    setQuestion({
      title: t("tournament.restartTitle"),
      text: t("tournament.restartText"),
      action: t("tournament.restart"),
      onConfirm: send("POST", `${route}/restart`, { game: board.game }),
    });

  const { noShowMs } = board;
  const isCurrent = tournament.status === "playing" && board.round === tournament.round;
  const lacksDevice = tournament.players.some(({ id, noDevice }) => noDevice && colorOf(board, id));
  const canMove = isOpen(board) && !board.overTheBoard && !board.white.computer && !board.black?.computer;
  return (
    <>
      <h3>{board.result ? t("tournament.correctResult") : t("tournament.enterResult")}</h3>
      {resultButtons(played)}
      <details open={forfeits.some((result) => result === board.result)}>
        <summary>{t("tournament.someoneMissing")}</summary>
        {resultButtons(forfeits)}
      </details>
      {isCurrent && (
        <div class="tournament-menu">
          {running && noShowMs && (
            <Button
              variant="quiet"
              icon="plus"
              aria-disabled={!seen}
              aria-busy={busy}
              onClick={() => extend(noShowMs + extensionMs)}
            >
              {t("tournament.extend", { wait: waitText(extensionMs) })}
            </Button>
          )}
          {canMove && (
            <Button
              variant="quiet"
              icon="move"
              onClick={() => carefully(t("tournament.moveIt"), send("PATCH", route, { overTheBoard: true }))}
            >
              {t("tournament.moveToRealBoard")}
            </Button>
          )}
          {!lacksDevice && (
            <Button variant="quiet" icon="repeat" onClick={restart}>
              {board.overTheBoard ? t("tournament.playOnScreens") : t("tournament.restartBoard")}
            </Button>
          )}
        </div>
      )}
      <ErrorLine text={error} />
      {question && <Ask {...question} onClose={() => setQuestion(undefined)} />}
    </>
  );
}
