// The organiser's next step, and the one button that takes it.

import { useState } from "preact/hooks";
import type { Tournament } from "../../api/wire";
import { Button } from "../../ui/Button";
import { ErrorLine } from "../../ui/forms";
import { t } from "../../words/say";
import type { Shown } from "../connection";
import { useSteps, Warning } from "../parts";
import { boardsOf, hasGamesToCome, hasNextRound } from "../state";
import { fitText } from "../words";
import { AddPlayers } from "./AddPlayers";
import { Preview } from "./Preview";

function situation(tournament: Tournament, here: number): { title: string; text: string } {
  const { status, format, round, openBoards } = tournament;
  if (status === "open") {
    const text = here < 2 ? t("tournament.needPlayers") : t("tournament.readyText", { format });
    return { title: t("tournament.playersHere", { count: here }), text };
  }
  if (format === "arena") {
    return { title: t("tournament.gamesGoingOn", { count: openBoards }), text: t("tournament.arenaRuns") };
  }
  if (openBoards > 0) {
    return { title: t("tournament.resultsToCome", { count: openBoards }), text: t("tournament.resultsText") };
  }
  return {
    title: t("tournament.roundIsOver", { round }),
    text: t("tournament.hereForNext", { count: here }),
  };
}

export function Desk({ onRollCall, ...shown }: Shown & { onRollCall(): void }) {
  const { tournament, connection } = shown;
  const { status, format, round, openBoards } = tournament;
  const [previewed, setPreviewed] = useState<number>();
  const [adding, setAdding] = useState(false);
  const { take, busy, error } = useSteps();

  const here = tournament.players.filter(
    ({ absent, withdrawn, computer }) => !absent && !withdrawn && !computer,
  );
  const { title, text } = situation(tournament, here.length);
  const canPair = hasNextRound(tournament) && openBoards === 0;
  const tooFew = status === "open" && here.length < 2;
  const stopped = boardsOf(tournament, round).filter((board) => board.stopped && !board.result);
  const start = () =>
    format === "arena" ? take(() => connection.change("PUT", "/rounds/1")) : setPreviewed(round + 1);
  return (
    <section class="card stack" aria-label={t("tournament.desk")}>
      <div class="desk-step">
        <div role="status">
          <h2>{title}</h2>
          <p class="muted">{text}</p>
        </div>
        <div class="row">
          {canPair && round > 0 && <Button onClick={onRollCall}>{t("tournament.whoIsHere")}</Button>}
          {hasGamesToCome(tournament) && (
            <Button icon="plus" variant={tooFew ? "primary" : undefined} onClick={() => setAdding(true)}>
              {t("tournament.addPlayers")}
            </Button>
          )}
          {tournament.nextRoundInMs !== undefined && (
            <Button icon="pause" onClick={() => take(() => connection.change("PATCH", "", { pauseMs: 0 }))}>
              {t("tournament.stopCountdown")}
            </Button>
          )}
          {canPair && !tooFew && (
            <Button variant="primary" icon="play" aria-busy={busy} onClick={start}>
              {format === "arena" ? t("tournament.startArena") : t("tournament.pair", { round: round + 1 })}
            </Button>
          )}
        </div>
      </div>
      {status === "open" && <Warning text={fitText(tournament.fit, tournament.playerCount)} />}
      {tournament.stuck && <Warning text={t("tournament.stuck")} />}
      {stopped[0] && <Warning text={t("tournament.boardStopped", { board: stopped[0].board })} />}
      <ErrorLine text={error} />
      {adding && <AddPlayers {...shown} onClose={() => setAdding(false)} />}
      {/* It closes by itself if another organiser, or the countdown, starts the round. */}
      {canPair && previewed === round + 1 && <Preview {...shown} onClose={() => setPreviewed(undefined)} />}
    </section>
  );
}
