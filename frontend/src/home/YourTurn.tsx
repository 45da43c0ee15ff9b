import { GameRows } from "../game/GameRows";
import { gamesThatWait, isDue } from "../summons/turns";
import { t } from "../words/say";

/** The daily games in which the player is to move, or has a message to read. */
export function YourTurn() {
  const games = gamesThatWait();
  if (!games.length) return null;
  const title = games.some(isDue) ? t("home.yourTurn") : t("home.newMessages");
  return (
    <section class="stack your-turn" aria-label={title}>
      <h2>{title}</h2>
      <GameRows games={games} />
    </section>
  );
}
