import type { Standing } from "../api/wire";
import { Icon } from "../ui/Icon";
import { t } from "../words/say";
import { Name } from "./parts";

/** Where many share a step, the rest of them are counted. */
const namesOnAStep = 3;

/** The first three places. Players who share one share its step, and the next is then empty. */
export function Podium({ standings }: { standings: Standing[] }) {
  const steps = [1, 2, 3].map((rank) => standings.filter((row) => row.rank === rank));
  return (
    <section class="card podium" aria-label={t("tournament.podium")}>
      <ol>
        {steps.map(
          (rows, i) =>
            rows[0] && (
              <li key={rows[0].rank} class={`step-${i + 1}`}>
                {i === 0 && <Icon name="trophy" />}
                {rows.slice(0, namesOnAStep).map(({ player }) => (
                  <strong key={player.id}>
                    <Name of={player} />
                  </strong>
                ))}
                {rows.length > namesOnAStep && (
                  <span>{t("tournament.andOthers", { count: rows.length - namesOnAStep })}</span>
                )}
                <span class="muted">{t("tournament.pointCount", { points: rows[0].points })}</span>
                <span class="plinth">{t("tournament.ordinal", { rank: i + 1 })}</span>
              </li>
            ),
        )}
      </ol>
    </section>
  );
}
