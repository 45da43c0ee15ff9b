import { club } from "../api/club";
import { useRoute } from "../api/useLoad";
import type { OwnBots } from "../api/wire";
import { EnterBots } from "../app/features";
import type { Shown } from "./connection";

/** Nothing, for all but those who have bots. */
export function YourBots({ tournament, connection }: Shown) {
  const bots = useRoute<OwnBots>("me/bots").value?.bots;
  if (!bots?.length || club.value.noBots || tournament.status === "finished") return null;
  return <EnterBots bots={bots} tournament={tournament} change={(...call) => connection.change(...call)} />;
}
