import type { OwnBot, Tournament } from "../api/wire";
import { toastError } from "../app/announce";
import { PlayerName } from "../game/PlayerName";
import { Button } from "../ui/Button";
import { t } from "../words/say";

interface Props {
  bots: OwnBot[];
  tournament: Tournament;
  change(method: string, path: string, body?: object): Promise<void>;
}

/** A person's own bots on a tournament's page, to enter or withdraw. */
export function EnterBots({ bots, tournament, change }: Props) {
  return (
    <section class="stack" aria-label={t("bots.title")}>
      <h2>{t("bots.title")}</h2>
      <ul class="card rows">
        {bots.map(({ id, name, online }) => {
          const isIn = tournament.players.some((entrant) => entrant.id === id && !entrant.withdrawn);
          const toggle = () =>
            isIn ? change("DELETE", `/players/${id}`) : change("POST", "/players", { player: id });
          return (
            <li key={id} class="list-row">
              <span class="list-row-text">
                <strong>
                  <PlayerName of={{ id, name, bot: true }} />
                </strong>
                <span class="hint">{t("bots.state", { state: online ? "online" : "offline" })}</span>
              </span>
              <Button
                variant={isIn ? "quiet" : "primary"}
                aria-label={t("bots.enterNamed", { isIn, name })}
                onClick={() => toggle().catch(toastError)}
              >
                {t("bots.enter", { isIn })}
              </Button>
            </li>
          );
        })}
      </ul>
    </section>
  );
}
