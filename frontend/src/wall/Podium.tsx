import type { WallPlace } from "../api/wire";
import { PieceIcon } from "../board/PieceIcon";
import { Name } from "../tournament/parts";
import { podiumSteps } from "../tournament/state";
import { classes } from "../ui/Button";
import { numberText } from "../words/format";
import { t } from "../words/say";

const roles = { 1: "king", 2: "queen", 3: "rook" } as const;

/** How many of those who share a step fit on it. The standings have them all. */
const mostNames = 4;

export function Podium({ places }: { places: WallPlace[] }) {
  return (
    <ol class="wall-podium" aria-label={t("tournament.podium")}>
      {podiumSteps(places, mostNames).map(({ rank, points, shown, others }) => (
        <li key={rank} data-rank={rank}>
          <PieceIcon color="white" role={roles[rank]} />
          <div class={classes("wall-winners", shown.length > 2 && "shared")}>
            {shown.map(({ player }) => (
              <Name key={player.id} of={player} />
            ))}
            {others > 0 && t("tournament.andOthers", { count: others })}
          </div>
          <div class="wall-step">
            <b>{numberText(rank)}</b>
            {t("tournament.pointCount", { points })}
          </div>
        </li>
      ))}
    </ol>
  );
}
