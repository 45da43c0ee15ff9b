import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { Player } from "../api/wire";
import { PlayerName } from "../game/PlayerName";
import { Button } from "../ui/Button";
import { t } from "../words/say";
import { PlayButton } from "./ChallengeDialog";

const shownAtFirst = 5;

export function OpponentRow({ player, children }: { player: Player; children?: ComponentChildren }) {
  return (
    <li class="list-row">
      <span class="list-row-text">
        <strong>
          <PlayerName of={player} />
        </strong>
        {children}
      </span>
      <PlayButton player={player} />
    </li>
  );
}

export function BotsOnline({ bots }: { bots: Player[] }) {
  const [shown, setShown] = useState(shownAtFirst);
  return (
    <section class="stack" aria-label={t("challenges.botsOnline")}>
      <h2>{t("challenges.botsOnline")}</h2>
      <ul class="card rows">
        {bots.slice(0, shown).map((bot) => (
          <OpponentRow key={bot.id} player={bot} />
        ))}
      </ul>
      {bots.length > shown && (
        <Button variant="quiet" onClick={() => setShown(Infinity)}>
          {t("challenges.allBots", { count: bots.length })}
        </Button>
      )}
    </section>
  );
}
