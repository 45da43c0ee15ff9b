import { useState } from "preact/hooks";
import { session } from "../api/session";
import type { Entrant } from "../api/wire";
import { playerName } from "../game/words";
import { Button, IconButton } from "../ui/Button";
import { Checkbox, ErrorLine } from "../ui/forms";
import { Notice } from "../ui/Notice";
import { t } from "../words/say";
import type { Shown } from "./connection";
import { PlayerDialog } from "./desk/PlayerDialog";
import { Name, useSteps, useTick } from "./parts";
import { playerRoute } from "./state";
import { byName } from "./words";

function Notes({ tournament, player }: Shown & { player: Entrant }) {
  const notes = player.withdrawn
    ? [t("tournament.withdrawn")]
    : [
        player.absent && !tournament.you.organiser && t("tournament.absent"),
        player.noDevice && t("tournament.noDevice"),
        player.bye && t("tournament.byeKind", { result: player.bye }),
        tournament.away?.includes(player.id) && t("tournament.offline"),
      ];
  return notes.filter(Boolean).map((note) => (
    <span key={note} class="badge">
      {note}
    </span>
  ));
}

function Presence({ connection, player }: Shown & { player: Entrant }) {
  const tick = useTick(!player.absent, (here) =>
    connection.change("PATCH", playerRoute(player.id), { absent: !here }),
  );
  return <Checkbox label={playerName(player)} {...tick} />;
}

/** Who has entered. An organiser ticks here who is present. */
export function Players(shown: Shown) {
  const { tournament, connection } = shown;
  const [opened, setOpened] = useState<string>();
  const { take, busy, error } = useSteps();
  const manages = tournament.you.organiser && tournament.status !== "finished";
  const players = byName(tournament.players);
  const active = players.filter(({ withdrawn, computer }) => !withdrawn && !computer);
  const player = active.find(({ id }) => id === opened);
  const tickOnly = (here: Entrant[]) => () =>
    take(() => connection.change("PUT", "/present", { players: here.map(({ id }) => id) }));
  // Only a host may enter a player who has a session of their own, even a second time.
  const canReturn = ({ withdrawn, former, named }: Entrant) =>
    manages && withdrawn && !former && (session.value.host || named);
  const bringBack = ({ id, name }: Entrant) =>
    take(() => connection.change("POST", "/players", session.value.host ? { player: id } : { name }));

  return (
    <section class="card stack" aria-label={t("tournament.players")}>
      <div class="row spread">
        <h2>{manages ? t("tournament.whoIsHere") : t("tournament.players")}</h2>
        {manages && active.length > 1 && (
          <div>
            <Button variant="quiet" class="link" aria-busy={busy} onClick={tickOnly(active)}>
              {t("tournament.tickAll")}
            </Button>
            <Button variant="quiet" class="link" aria-busy={busy} onClick={tickOnly([])}>
              {t("tournament.tickNone")}
            </Button>
          </div>
        )}
      </div>
      <ErrorLine text={error} />
      {players.length === 0 && <Notice icon="friends" title={t("tournament.nobodyYet")} />}
      <ul class="entrants">
        {players.map((player) => {
          const isManaged = manages && active.includes(player);
          return (
            <li key={player.id} class={player.withdrawn ? "muted" : undefined}>
              {isManaged ? <Presence {...shown} player={player} /> : <Name of={player} />}
              <Notes {...shown} player={player} />
              {isManaged && (
                <IconButton
                  icon="more"
                  label={t("tournament.optionsFor", { name: playerName(player) })}
                  onClick={() => setOpened(player.id)}
                />
              )}
              {canReturn(player) && (
                <IconButton
                  icon="undo"
                  label={t("tournament.bringBack", { name: playerName(player) })}
                  onClick={() => bringBack(player)}
                />
              )}
            </li>
          );
        })}
      </ul>
      {manages && players.length > 0 && (
        <p class="hint">{t("tournament.tickHint", { format: tournament.format })}</p>
      )}
      {manages && player && <PlayerDialog {...shown} player={player} onClose={() => setOpened(undefined)} />}
    </section>
  );
}
