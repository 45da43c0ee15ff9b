import type { WallPlace } from "../api/wire";
import { PieceIcon } from "../board/PieceIcon";
import { playerName } from "../game/words";
import { numberText } from "../words/format";
import { t } from "../words/say";

const steps = [
  { rank: 1, role: "king" },
  { rank: 2, role: "queen" },
  { rank: 3, role: "rook" },
] as const;

/** How many of those who share a step fit on it. The standings have them all. */
const mostNames = 4;

export function Podium({ places }: { places: WallPlace[] }) {
  return (
    <ol class="wall-podium" aria-label={t("tournament.podium")}>
      {steps.map(({ rank, role }) => {
        const sharing = places.filter((place) => place.rank === rank);
        return (
          sharing[0] && (
            <li key={rank} data-rank={rank}>
              <PieceIcon color="white" role={role} />
              <div class={sharing.length > 2 ? "wall-winners shared" : "wall-winners"}>
                {sharing.slice(0, mostNames).map(({ player }) => (
                  <bdi key={player.id}>{playerName(player)}</bdi>
                ))}
                {sharing.length > mostNames &&
                  t("tournament.andOthers", { count: sharing.length - mostNames })}
              </div>
              <div class="wall-step">
                <b>{numberText(rank)}</b>
                {t("tournament.pointCount", { points: sharing[0].points })}
              </div>
            </li>
          )
        );
      })}
    </ol>
  );
}
