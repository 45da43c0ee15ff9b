import { club } from "../api/club";
import { usePolled } from "../api/usePolled";
import type { OnlineBots } from "../api/wire";
import { BotsOnline } from "../app/features";

const everyMs = 10_000;

/** The bots that are online. Where there are none, it shows nothing. */
export function Bots() {
  const bots = usePolled<OnlineBots>("bots", everyMs).value?.bots;
  return bots?.length && !club.value.noBots ? <BotsOnline bots={bots} /> : null;
}
