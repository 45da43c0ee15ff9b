import { request } from "../api/client";
import { me } from "../api/session";
import { tournamentPath, tournamentRoute } from "../api/tournaments";
import type { Room, TournamentCall } from "../api/wire";
import { toastError } from "../app/announce";
import { tournamentCalls } from "../summons/connection";
import { goingBack } from "../summons/leading";
import { Button, LinkButton } from "../ui/Button";
import { useSettled } from "../ui/time";
import { t } from "../words/say";

/** An arena pairs again so soon after a game that a break has to be asked for during it. */
function Break({ arena: { id, absent = false } }: { arena: TournamentCall }) {
  const settled = useSettled(String(absent));
  const route = `${tournamentRoute(id)}/players/${me.value?.id}`;
  const ask = () => request(route, { method: "PATCH", body: { absent: !absent } }).catch(toastError);
  return (
    <div class="arena-break">
      <span class="hint" role="status">
        {t("room.afterThisGame", { absent })}
      </span>
      <Button aria-disabled={!settled} onClick={ask}>
        {absent ? t("room.keepPlaying") : t("common.takeABreak")}
      </Button>
    </div>
  );
}

/** Which tournament and round a game belongs to, and the way back to its standings. */
export function TournamentStrip({ room: { terms, game } }: { room: Room }) {
  if (!terms?.tournament) return null;
  const [round = 0, board = 0] = (terms.round ?? "").split(".").map(Number);
  const arena = tournamentCalls.value.find(
    ({ format, board }) => format === "arena" && board?.game === game.id && !board.result,
  );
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
      {arena && <Break arena={arena} />}
    </section>
  );
}
