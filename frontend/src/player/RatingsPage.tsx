import type { RatingList } from "../api/wire";
import { useTitle } from "../app/title";
import { PlayerName } from "../game/PlayerName";
import { Notice } from "../ui/Notice";
import { numberText } from "../words/format";
import { t } from "../words/say";
import { Unavailable, useRatings } from "./visibility";
import { ratingText } from "./words";

export function RatingsPage() {
  useTitle(t("player.ratings"));
  const loaded = useRatings<RatingList>("ratings");
  if (!loaded.value) return <Unavailable of={loaded} />;
  const { players } = loaded.value;
  return (
    <div class="page narrow">
      <h1>{t("player.ratings")}</h1>
      {players.length === 0 ? (
        <div class="card">
          <Notice icon="chart" title={t("player.noRatings")} text={t("player.unratedText")} />
        </div>
      ) : (
        <ol class="rows card flush">
          {players.map(({ id, name, bot, rating }, i) => (
            <li key={id}>
              <a class="list-row" href={`player/${id}`}>
                <span class="muted">{numberText(i + 1)}</span>
                <span class="list-row-text">
                  <strong>
                    <PlayerName of={{ id, name, bot }} />
                  </strong>
                  <span class="hint">{t("player.games", { count: rating.games })}</span>
                </span>
                <strong>{ratingText(rating)}</strong>
              </a>
            </li>
          ))}
        </ol>
      )}
    </div>
  );
}
