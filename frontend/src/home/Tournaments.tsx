import { request } from "../api/client";
import { me } from "../api/session";
import { useLoad } from "../api/useLoad";
import type { TournamentList } from "../api/wire";
import { TournamentRows } from "../app/features";
import { tournamentCalls } from "../summons/connection";
import { t } from "../words/say";

const shown = 3;

async function fetchUnfinished(signal: AbortSignal) {
  const lists = await Promise.all(
    (me.peek() ? ["mine", "listed"] : ["listed"]).map((show) =>
      request<TournamentList>(`tournaments?show=${show}`, { signal }),
    ),
  );
  const byId = new Map(lists.flatMap(({ tournaments }) => tournaments).map((one) => [one.id, one]));
  return [...byId.values()].filter(({ status }) => status !== "finished");
}

/** The tournaments that the visitor is in or could join. Where there are none, it shows nothing. */
export function Tournaments() {
  const tournaments = useLoad(fetchUnfinished, [me.value?.id, tournamentCalls.value.length]).latest;
  if (!tournaments?.length) return null;
  return (
    <section class="stack" aria-label={t("common.tournaments")}>
      <h2>{t("common.tournaments")}</h2>
      <TournamentRows tournaments={tournaments.slice(0, shown)} />
    </section>
  );
}
