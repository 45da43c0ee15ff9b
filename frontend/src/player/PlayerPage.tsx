import { club } from "../api/club";
import { me, session } from "../api/session";
import type { PlayerRating } from "../api/wire";
import { useTitle } from "../app/title";
import { PlayerName } from "../game/PlayerName";
import { LinkButton } from "../ui/Button";
import { Notice } from "../ui/Notice";
import { sentences } from "../words/format";
import { t } from "../words/say";
import { Career } from "./Career";
import { RatingGraph } from "./RatingGraph";
import { seesAllRatings, Unavailable, useRatings } from "./visibility";
import { ratingText } from "./words";

export function PlayerPage({ id }: { id: string }) {
  const loaded = useRatings<PlayerRating>(`players/${encodeURIComponent(id)}/rating`);
  useTitle(loaded.value?.player.name ?? t("player.title"));
  if (!loaded.value) return <Unavailable of={loaded} />;
  const { player, rating, steps } = loaded.value;
  return (
    <div class="page narrow">
      <div class="row spread">
        <h1 class="player-title">
          <PlayerName of={player} />
        </h1>
        {seesAllRatings() && (
          <LinkButton icon="chart" href="ratings">
            {t("player.ratings")}
          </LinkButton>
        )}
      </div>
      <section class="card stack" aria-label={t("player.rating")}>
        {rating ? (
          <>
            <div>
              <h2>{t("player.rating")}</h2>
              <p class="rating-value">{ratingText(rating)}</p>
              <p class="muted">
                {sentences(
                  t("player.fromGames", { count: rating.games }),
                  rating.provisional && t("player.provisionalText"),
                )}
              </p>
            </div>
            <RatingGraph steps={steps} />
            <p class="hint">
              {club.value.publicRatings ? t("host.publicRatingsOn") : t("host.publicRatingsOff")}
            </p>
          </>
        ) : (
          <Notice icon="chart" title={t("player.unrated")} text={t("player.unratedText")} />
        )}
      </section>
      {(id === me.value?.id || session.value.host) && <Career player={id} />}
    </div>
  );
}
