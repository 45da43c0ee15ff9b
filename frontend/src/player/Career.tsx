import { useEffect } from "preact/hooks";
import { useRoute } from "../api/useLoad";
import type { Appearance, Career as Page, TournamentBoard } from "../api/wire";
import { playerName } from "../game/words";
import { formatName, stageText } from "../tournament/words";
import { classes } from "../ui/Button";
import { Failure } from "../ui/Failure";
import { More } from "../ui/More";
import { Loading, Notice } from "../ui/Notice";
import { useMore } from "../ui/useMore";
import { dayText, factsText, numberText } from "../words/format";
import { t } from "../words/say";
import { changeText } from "./words";

/** A player's tournaments, newest first, each with their games there. */
export function Career({ player }: { player: string }) {
  const route = `players/${encodeURIComponent(player)}/results`;
  const first = useRoute<Page>(route);
  const more = useMore(route, first.value);
  const all = [first.value, ...more.pages].flatMap((page) => page?.tournaments ?? []);
  // A coach's pages can hold only tournaments that they ran and did not play in.
  const isLooking = all.length === 0 && more.hasMore && !more.error;
  useEffect(() => {
    if (isLooking && !more.busy) more.run();
  }, [isLooking, more.busy]);

  return (
    <section class="stack" aria-label={t("player.results")}>
      <h2>{t("player.results")}</h2>
      <Failure of={first} />
      {(!first.done || isLooking) && <Loading />}
      {first.value && all.length === 0 && !more.hasMore && (
        <div class="card">
          <Notice icon="flag" title={t("player.noResults")} />
        </div>
      )}
      {all.map((one, i) => (
        <Tournament key={one.tournament.id} of={one} player={player} open={i === 0} />
      ))}
      {!isLooking && <More of={more} label={t("player.showOlder")} />}
    </section>
  );
}

function Tournament({ of, player, open }: { of: Appearance; player: string; open: boolean }) {
  const { tournament, rank, points, boards, ratingChange } = of;
  const isArena = tournament.format === "arena";
  return (
    <details class="card flush appearance" open={open}>
      <summary class="list-row">
        <span class="list-row-text">
          <strong>
            <bdi>{tournament.name}</bdi>
          </strong>
          <span>
            {factsText(
              !!rank && t("player.place", { rank, players: Math.max(rank, tournament.playerCount) }),
              t("tournament.pointCount", { points }),
            )}
          </span>
          <span class="hint">
            {factsText(
              dayText(tournament.startedAt ?? tournament.createdAt),
              formatName(tournament.format),
              tournament.status !== "finished" && stageText(tournament),
            )}
          </span>
        </span>
        {ratingChange !== undefined && (
          <span class={classes("badge", ratingChange > 0 && "good", ratingChange < 0 && "bad")}>
            {t("player.change", { change: changeText(ratingChange) })}
          </span>
        )}
      </summary>
      <ul class="rows">
        {boards.map((board, i) => (
          <li key={`${board.round}.${board.board}`}>
            <Game board={board} number={isArena ? i + 1 : board.round} player={player} />
          </li>
        ))}
        <li>
          <a class="list-row appearance-link" href={`tournament/${tournament.id}`}>
            {t("player.openTournament")}
          </a>
        </li>
      </ul>
    </details>
  );
}

/** What each result means to White, and to Black. */
const outcomes: Partial<Record<string, [string, string]>> = {
  "1-0": ["won", "lost"],
  "0-1": ["lost", "won"],
  "1/2-1/2": ["drew", "drew"],
  "+-": ["wonByForfeit", "forfeited"],
  "-+": ["forfeited", "wonByForfeit"],
  "--": ["forfeited", "forfeited"],
};

function Game({ board, number, player }: { board: TournamentBoard; number: number; player: string }) {
  const isWhite = board.white.id === player;
  const opponent = isWhite ? board.black : board.white;
  const outcome = board.void ? "void" : outcomes[board.result ?? ""]?.[isWhite ? 0 : 1];
  const Row = board.game ? "a" : "div";
  return (
    <Row class="list-row" href={board.game && `game/${board.game}`}>
      <span class="muted">{numberText(number)}</span>
      <span class="list-row-text">
        <bdi>{opponent ? playerName(opponent) : t("tournament.byeKind", { result: board.result })}</bdi>
      </span>
      {opponent && (
        <span class={classes("badge", outcome === "won" && "good", outcome === "lost" && "bad")}>
          {t("player.outcome", { outcome })}
        </span>
      )}
    </Row>
  );
}
