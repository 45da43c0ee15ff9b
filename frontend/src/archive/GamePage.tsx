import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import { apiUrl, hasCode } from "../api/client";
import { me } from "../api/session";
import { LiveSocket } from "../api/socket";
import { useRoute } from "../api/useLoad";
import type { Color, Game, GameNews } from "../api/wire";
import { ReviewPage } from "../app/features";
import { route } from "../app/router";
import { useTitle } from "../app/title";
import { Board } from "../board/Board";
import { opposite, turnOf } from "../board/position";
import { ClockFace } from "../game/ClockFace";
import { GameLayout } from "../game/GameLayout";
import { MovesCard } from "../game/MovesCard";
import { PlayerBar } from "../game/PlayerBar";
import { type Replay, useReplay } from "../game/useReplay";
import { playerName, resultHeadline, resultText, termsText } from "../game/words";
import { usePlace } from "../learn/place";
import { colorOf, isDaily } from "../room/state";
import { publicLink } from "../share/address";
import { useResultSeen } from "../summons/results";
import { Button, LinkButton } from "../ui/Button";
import { CopyButton } from "../ui/CopyButton";
import { Loading, Notice } from "../ui/Notice";
import { dateText } from "../words/format";
import { t } from "../words/say";

/** A game does not name its room, so this page follows a running one by asking again. */
const refreshMs = 3000;

/** Calls onChange when one of a game's players may have been renamed or erased. */
function useNameChanges(id: string | undefined, onChange: () => void) {
  const latest = useRef(onChange);
  latest.current = onChange;
  useEffect(() => {
    if (!id) return undefined;
    const socket = new LiveSocket<GameNews>(`games/${encodeURIComponent(id)}/ws`, {
      onMessage: ({ type }) => type === "changed" && latest.current(),
      onDown: () => {},
    });
    return () => socket.close();
  }, [id, me.value?.id]);
}

/** A game's permanent page. */
export function GamePage({ id }: { id: string }) {
  const { latest: game, error, cause, done, retry } = useRoute<Game>(`games/${encodeURIComponent(id)}`);
  useEffect(() => {
    if (!game || game.result || !done) return undefined;
    const timer = setTimeout(retry, refreshMs);
    return () => clearTimeout(timer);
  });
  useNameChanges(game?.id, retry);
  useResultSeen(game);

  if (game?.result && route.value.hash === "#review") return <ReviewPage game={game} />;
  if (game) return <GameRecord game={game} />;
  if (!error) return <Loading />;
  return hasCode(cause, "game_not_found") ? (
    <Notice page icon="search" title={t("archive.missingTitle")} text={t("archive.missingText")}>
      <LinkButton variant="primary" href="games">
        {t("common.myGames")}
      </LinkButton>
    </Notice>
  ) : (
    <Notice page title={t("archive.gameFailed")} text={error}>
      {" "}
      {!hasCode(cause, "damaged") && <Button onClick={retry}>{t("common.tryAgain")}</Button>}
    </Notice>
  );
}

/** What color's clock showed once ply moves had been played. */
function clockAt(game: Game, color: Color, ply: number): number | undefined {
  if (isDaily(game)) return undefined;
  if (game.clock && ply === game.moves.length) return game.clock[`${color}Ms`];
  const ownLast = game.moves.slice(0, ply).findLast((move) => turnOf(move.fen) !== color);
  return ownLast?.clockMs ?? game.timeControl?.[`${color}InitialMs`];
}

/** Steps through a game, and comes back to the same move after Back or a reload. */
function useKeptReplay(game: Game, side?: Color): Replay {
  const replay = useReplay(game, side);
  const [kept, keep] = usePlace<number | undefined>("ply", undefined);
  useLayoutEffect(() => {
    if (kept !== undefined) replay.onPly(kept);
  }, []);
  return {
    ...replay,
    onPly(ply) {
      keep(ply < replay.plies ? ply : undefined);
      replay.onPly(ply);
    },
  };
}

function GameRecord({ game }: { game: Game }) {
  const own = colorOf(game, me.value?.id);
  const replay = useKeptReplay(game, own);
  const nameOf = (color: Color) => (game[color] ? playerName(game[color]) : t("common.freeSeat"));
  const title = t("game.players", { white: nameOf("white"), black: nameOf("black") });
  useTitle(title);

  function bar(color: Color) {
    const ms = clockAt(game, color, replay.ply);
    return (
      <PlayerBar color={color} name={nameOf(color)} game={game} ply={replay.ply}>
        {ms !== undefined && <ClockFace color={color} ms={ms} />}
      </PlayerBar>
    );
  }

  const { orientation } = replay.board;
  return (
    <GameLayout
      title={title}
      top={bar(opposite(orientation))}
      bottom={bar(orientation)}
      board={<Board {...replay.board} />}
    >
      <div class="card flush">
        <section class="status" aria-label={t("common.status")}>
          <div class="status-text">
            <h2>{game.result ? resultHeadline(game.result, own) : t("archive.stillBeingPlayed")}</h2>
            <p>{game.result ? resultText(game.result, game.turn) : t("archive.reviewLater")}</p>
          </div>
        </section>
        <div class="actions">
          {game.result && game.moves.length > 0 && (
            <LinkButton variant="quiet" class="tall" icon="chart" href={`game/${game.id}#review`}>
              {t("common.review")}
            </LinkButton>
          )}
          {game.result && (
            <LinkButton
              variant="quiet"
              class="tall"
              icon="search"
              href={`analysis?game=${game.id}&ply=${replay.ply}`}
            >
              {t("common.analyse")}
            </LinkButton>
          )}
          <LinkButton
            variant="quiet"
            class="tall"
            icon="download"
            href={apiUrl(`games/${game.id}/pgn`)}
            download
          >
            {t("common.pgn")}
          </LinkButton>
        </div>
      </div>
      <MovesCard game={game} replay={replay} />
      <div class="row spread">
        <p class="hint">
          {termsText(game)}
          <br />
          {game.startedAt && dateText(game.startedAt)}
        </p>
        <CopyButton label={t("common.copyLink")} text={publicLink(`game/${game.id}`)} />
      </div>
    </GameLayout>
  );
}
