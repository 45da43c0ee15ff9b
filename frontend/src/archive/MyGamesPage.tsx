import { me } from "../api/session";
import { useRoute } from "../api/useLoad";
import type { GameList } from "../api/wire";
import { useTitle } from "../app/title";
import { GameRows } from "../game/GameRows";
import { Button, LinkButton } from "../ui/Button";
import { More } from "../ui/More";
import { Loading, Notice } from "../ui/Notice";
import { useMore } from "../ui/useMore";
import { t } from "../words/say";

export function MyGamesPage() {
  useTitle(t("common.myGames"));
  return (
    <div class="page narrow">
      <div class="row spread">
        <h1>{t("common.myGames")}</h1>
        {me.value && (
          <LinkButton icon="chart" href={`player/${me.value.id}`}>
            {t("player.title")}
          </LinkButton>
        )}
      </div>
      {me.value ? <Games key={me.value.id} /> : <NoGames />}
    </div>
  );
}

function NoGames() {
  return (
    <div class="card">
      <Notice icon="flag" title={t("archive.noGamesYet")} text={t("archive.noGamesText")}>
        <LinkButton variant="primary" href="./">
          {t("archive.startAGame")}
        </LinkButton>
      </Notice>
    </div>
  );
}

function Games() {
  const { value: data, error, retry } = useRoute<GameList>("me/games");
  const more = useMore("me/games", data);
  if (!data) {
    if (!error) return <Loading />;
    return (
      <Notice title={t("archive.gamesFailed")} text={error}>
        <Button onClick={retry}>{t("common.tryAgain")}</Button>
      </Notice>
    );
  }
  const ended = [data, ...more.pages].flatMap((page) => page.ended);
  if (data.current.length + ended.length === 0) return <NoGames />;
  return (
    <>
      {data.current.length > 0 && (
        <section class="stack" aria-label={t("archive.inProgress")}>
          <h2>{t("archive.inProgress")}</h2>
          <GameRows games={data.current} />
        </section>
      )}
      {ended.length > 0 && (
        <section class="stack" aria-label={t("archive.finished")}>
          <h2>{t("archive.finished")}</h2>
          <GameRows games={ended} />
          <More of={more} label={t("archive.showOlderGames")} />
        </section>
      )}
    </>
  );
}
