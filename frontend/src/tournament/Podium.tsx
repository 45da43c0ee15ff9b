import type { Standing } from "../api/wire";
import { playerName } from "../game/words";
import { classes } from "../ui/Button";
import { Icon } from "../ui/Icon";
import { t } from "../words/say";
import { Name } from "./parts";
import { podiumSteps } from "./state";

/** Where many share a step, the rest of them are counted. */
const namesOnAStep = 3;
/** A word that is too wide for a third of a phone. */
const longWord = /[^\s-]{11}/;

export function Podium({ standings }: { standings: Standing[] }) {
  const steps = podiumSteps(standings, namesOnAStep);
  const isLong = steps.some(({ shown }) => shown.some(({ player }) => longWord.test(playerName(player))));
  return (
    <section class={classes("card podium", isLong && "long-names")} aria-label={t("tournament.podium")}>
      <ol>
        {steps.map(({ rank, points, shown, others }) => (
          <li key={rank} class={`step-${rank}`}>
            <div class="winners">
              {rank === 1 && <Icon name="trophy" />}
              {shown.map(({ player }) => (
                <strong key={player.id}>
                  <Name of={player} />
                </strong>
              ))}
              {others > 0 && <span>{t("tournament.andOthers", { count: others })}</span>}
              <span class="muted">{t("tournament.pointCount", { points })}</span>
            </div>
            <span class="plinth">{t("tournament.ordinal", { rank })}</span>
          </li>
        ))}
      </ol>
    </section>
  );
}
