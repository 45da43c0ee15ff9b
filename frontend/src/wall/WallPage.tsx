import "./wall.css";
import "./boards.css";
import { errorText } from "../api/client";
import { useTitle } from "../app/title";
import { playerName } from "../game/words";
import { useWakeLock } from "../room/feedback";
import { Button, classes, LinkButton } from "../ui/Button";
import { Loading, Notice } from "../ui/Notice";
import { listText } from "../words/format";
import { t } from "../words/say";
import { Boards, Pairings } from "./Boards";
import { Heading } from "./Heading";
import { Invitation } from "./Invitation";
import { Joined, Results, Standings } from "./Lists";
import { Podium } from "./Podium";
import { useWall, type Wall } from "./useWall";

/** Beside the standings there is room for only so many. */
const resultsBesideStandings = 3;
const mostByes = 3;

/** The page for a projector: a tournament's games, or without one all of the club's. */
export function WallPage({ tournament }: { tournament?: string }) {
  const home = tournament ? `tournament/${encodeURIComponent(tournament)}` : "host";
  const { wall, down, refusal } = useWall(
    tournament ? `tournaments/${encodeURIComponent(tournament)}/wall/ws` : "host/wall/ws",
  );
  useTitle(wall?.panel.tournament?.name ?? t("wall.title"));
  useWakeLock(true);
  if (refusal)
    return (
      <Notice page icon="eye" title={t("wall.refused")} text={errorText(refusal)}>
        <LinkButton variant="primary" href={tournament ? "./" : home}>
          {tournament ? t("common.goToTheLobby") : t("wall.signIn")}
        </LinkButton>
      </Notice>
    );
  if (!wall) return <Loading />;
  return (
    <div class={classes("wall", down && "down")}>
      <Scene wall={wall} />
      <div class="row wall-tools">
        <LinkButton icon="previous" href={home}>
          {t("wall.leave")}
        </LinkButton>
        {document.fullscreenEnabled && <Button onClick={toggleFullScreen}>{t("wall.fullScreen")}</Button>}
      </div>
      <p class="wall-status" role="status">
        {down && t("common.reconnecting")}
      </p>
    </div>
  );
}

function Scene({ wall }: { wall: Wall }) {
  const { tournament, joined = [], standings = [], results = [], byes = [] } = wall.panel;
  if (tournament?.status === "open")
    return (
      <>
        <div class="wall-welcome">
          <Heading wall={wall} />
          <Joined players={joined} />
        </div>
        <div class="wall-door">
          <Invitation tournament={tournament} />
        </div>
      </>
    );
  return (
    <>
      <div class="wall-side">
        <Heading wall={wall} />
        {byes.length > 0 && byes.length <= mostByes && (
          <p class="wall-byes">{t("wall.byes", { names: listText(byes.map(playerName)) })}</p>
        )}
        {tournament && <Standings places={standings} />}
        {tournament?.status !== "finished" && (
          <Results results={tournament ? results.slice(0, resultsBesideStandings) : results} />
        )}
        <Invitation tournament={tournament} />
      </div>
      <Stage wall={wall} />
    </>
  );
}

function Stage({ wall: { panel, boards, skewMs } }: { wall: Wall }) {
  if (panel.tournament?.status === "finished") return <Podium places={panel.standings ?? []} />;
  if (boards.length === 0) return <p class="wall-empty">{t("wall.noGames")}</p>;
  if (boards.every(({ overTheBoard }) => overTheBoard)) return <Pairings boards={boards} />;
  return <Boards boards={boards} skewMs={skewMs} />;
}

function toggleFullScreen() {
  if (document.fullscreenElement) document.exitFullscreen();
  else document.documentElement.requestFullscreen().catch(() => {});
}
