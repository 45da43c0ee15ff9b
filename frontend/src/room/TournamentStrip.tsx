import { tournamentPath } from "../api/tournaments";
import type { Room } from "../api/wire";
import { goingBack } from "../summons/leading";
import { Button, LinkButton } from "../ui/Button";
import { t } from "../words/say";

/** Which tournament and round a game belongs to, and the way back to its standings. */
export function TournamentStrip({ room: { terms } }: { room: Room }) {
  if (!terms?.tournament) return null;
  const [round = 0, board = 0] = (terms.round ?? "").split(".").map(Number);
  const stay = () => {
    goingBack.value = false;
  };
  return (
    <section class="card tournament-strip" aria-label={t("room.tournament")}>
      <p>
        <strong>
          <bdi>{terms.event}</bdi>
        </strong>
        <span class="hint" role="status">
          {goingBack.value ? t("room.goingBack") : t("common.roundAndBoard", { round, board })}
        </span>
      </p>
      {goingBack.value && <Button onClick={stay}>{t("room.stayHere")}</Button>}
      <LinkButton href={tournamentPath(terms.tournament)}>{t("room.standings")}</LinkButton>
    </section>
  );
}
