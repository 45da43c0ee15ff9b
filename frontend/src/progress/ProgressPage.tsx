import "../player/player.css";
import "./progress.css";
import { apiUrl, request } from "../api/client";
import { me, session } from "../api/session";
import { useLoad } from "../api/useLoad";
import type { ProgressReport, Share } from "../api/wire";
import { useTitle } from "../app/title";
import { Keeping } from "../lessons/Keeping";
import { claims, unnamed } from "../lessons/progress";
import { Unavailable } from "../player/visibility";
import { ratingText } from "../player/words";
import { LinkButton } from "../ui/Button";
import { Notice } from "../ui/Notice";
import { numberText } from "../words/format";
import { bdi, rich, t } from "../words/say";
import { PuzzlesPart } from "./PuzzlesPart";
import { Bar, Figures, Part } from "./parts";
import { RecentGames } from "./RecentGames";

/** A player's progress; without an id, the visitor's own. */
export function ProgressPage({ id = me.value?.id }: { id?: string }) {
  useTitle(t("progress.title"));
  if (id) return <Progress key={id} id={id} />;
  if (Object.keys(unnamed.value).length > 0) {
    return (
      <div class="page narrow progress-page">
        <h1>{t("progress.yours")}</h1>
        <Keeping brief />
      </div>
    );
  }
  return (
    <Notice page icon="chart" title={t("progress.yours")} text={t("progress.nothingYet")}>
      <LinkButton variant="primary" href="learn">
        {t("app.learn")}
      </LinkButton>
    </Notice>
  );
}

function Progress({ id }: { id: string }) {
  const path = `players/${encodeURIComponent(id)}/progress`;
  const loaded = useLoad(
    (signal) => request<ProgressReport>(path, { signal }),
    [me.value?.id, session.value.host, claims.value],
  );
  if (!loaded.value) return <Unavailable of={loaded} />;
  const { player, games, rating, puzzles, lessons, sets } = loaded.value;
  const own = id === me.value?.id;
  const toMend = puzzles.mistakes.due + puzzles.mistakes.later;
  const link = (href: string, label: string) => own && <LinkButton href={href}>{label}</LinkButton>;
  const download = (
    <LinkButton variant="quiet" icon="download" href={apiUrl(`${path}.csv`)} download>
      {t("progress.download")}
    </LinkButton>
  );
  const share = (of: Share, text: string) => (
    <>
      <p>{text}</p>
      <Bar {...of} />
    </>
  );

  return (
    <div class="page narrow progress-page">
      <div class="row spread">
        <h1>{own ? t("progress.yours") : rich("progress.of", { name: player.name, bdi })}</h1>
        {!own && download}
      </div>
      {own && <Keeping />}
      <div class="progress-small">
        <Part title={t("progress.lessons")} link={link("lessons", t("progress.goOn"))}>
          {share(lessons, t("progress.exercisesDone", lessons))}
        </Part>
        {sets.total > 0 && (
          <Part title={t("progress.sets")}>{share(sets, t("progress.setsSolved", sets))}</Part>
        )}
        <Part
          title={t("progress.mistakes")}
          link={puzzles.mistakes.due > 0 && link("puzzles?mistakes", t("progress.mend"))}
        >
          {puzzles.mended + toMend > 0 ? (
            share(
              { done: puzzles.mended, total: puzzles.mended + toMend },
              t("progress.mistakesMended", { done: puzzles.mended, total: puzzles.mended + toMend }),
            )
          ) : (
            <p class="muted">{t("progress.noMistakes")}</p>
          )}
        </Part>
      </div>
      <PuzzlesPart report={puzzles} own={own} />
      <Part
        title={t("progress.games")}
        link={<LinkButton href={`player/${id}`}>{t("player.title")}</LinkButton>}
      >
        <Figures
          figures={[
            rating && [t("player.rating"), ratingText(rating)],
            [t("progress.won"), numberText(games.won)],
            [t("progress.drawn"), numberText(games.drawn)],
            [t("progress.lost"), numberText(games.lost)],
          ]}
        />
        <p class="muted">{t("progress.played", { count: games.played, more: !!games.more })}</p>
        {games.recent.length > 0 && <RecentGames games={games.recent} player={id} />}
      </Part>
      {own && download}
    </div>
  );
}
