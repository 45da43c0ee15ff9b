import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { me, session } from "../api/session";
import type { Standing, Tournament } from "../api/wire";
import { playerName } from "../game/words";
import { usePlace } from "../learn/place";
import { LinkButton } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { Checkbox } from "../ui/forms";
import { t } from "../words/say";
import { cellText, Legend, StandingsTable } from "./StandingsTable";
import { whyPlaced } from "./why";
import { pointsText } from "./words";

function StandingDialog(props: { tournament: Tournament; standing: Standing; onClose(): void }) {
  const { tournament, standing, onClose } = props;
  const { player, rank, points, cells, value } = standing;
  return (
    <Dialog title={playerName(player)} onClose={onClose}>
      <div class="your-place">
        <strong>{t("tournament.theirPlace", { rank, points })}</strong>
        {whyPlaced(standing, player.id === me.value?.id).map((line) => (
          <p key={line} class="muted">
            {line}
          </p>
        ))}
      </div>
      <ul class="rows scorecard">
        {cells.map((cell, i) => (
          <li key={i}>
            <span>{cellText(cell, tournament)}</span>
            {cell.outcome !== "playing" && <strong>{pointsText(cell.points)}</strong>}
          </li>
        ))}
        {!!value && (
          <li>
            <span>{t("tournament.placeValue")}</span>
            <strong>{pointsText(value)}</strong>
          </li>
        )}
      </ul>
      {!player.computer && !player.former && (player.id === me.value?.id || session.value.host) && (
        <LinkButton icon="chart" href={`player/${player.id}`}>
          {t("player.title")}
        </LinkButton>
      )}
    </Dialog>
  );
}

interface Props {
  tournament: Tournament;
  /** The way to the rest, while only the leaders are shown. */
  children: ComponentChildren;
}

export function Standings({ tournament, children }: Props) {
  const [wantsCrosstable, setCrosstable] = usePlace("crosstable", false);
  const [opened, setOpened] = useState<string>();
  const standing = tournament.standings.find(({ player }) => player.id === opened);
  const table = { tournament, crosstable: wantsCrosstable && !tournament.brief };
  return (
    <section class="card flush" aria-label={t("tournament.standings")}>
      <div class="row spread card-head">
        <h2>{t("tournament.standings")}</h2>
        {!tournament.brief && (
          <Checkbox label={t("tournament.crosstable")} checked={wantsCrosstable} onChange={setCrosstable} />
        )}
      </div>
      <div class="table-scroll">
        <StandingsTable {...table} onOpen={tournament.brief ? undefined : setOpened} />
      </div>
      <div class="card-foot">
        {children}
        <details>
          <summary>{t("tournament.howPlacesWork")}</summary>
          <Legend {...table} />
        </details>
      </div>
      {standing && (
        <StandingDialog tournament={tournament} standing={standing} onClose={() => setOpened(undefined)} />
      )}
    </section>
  );
}
