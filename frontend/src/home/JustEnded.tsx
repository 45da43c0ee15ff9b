import type { ListedGame } from "../api/wire";
import { GameRows } from "../game/GameRows";
import { isUnseenResult, markSeen } from "../summons/results";
import { IconButton } from "../ui/Button";
import { t } from "../words/say";

/** Those of the player's ended games that were daily, and whose result they have yet to see. */
export function JustEnded({ ended }: { ended: ListedGame[] }) {
  const games = ended.filter(isUnseenResult);
  if (!games.length) return null;
  const title = t("home.justEnded", { count: games.length });
  const dismiss = () => markSeen(...games.map(({ id }) => id));
  return (
    <section class="stack your-turn" aria-label={title}>
      <div class="row spread">
        <h2>{title}</h2>
        <IconButton icon="close" label={t("summons.dismiss")} onClick={dismiss} />
      </div>
      <GameRows games={games} />
    </section>
  );
}
