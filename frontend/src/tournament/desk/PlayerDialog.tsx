import { useState } from "preact/hooks";
import type { Entrant } from "../../api/wire";
import { playerName } from "../../game/words";
import { colorOf } from "../../room/state";
import { Button, IconButton } from "../../ui/Button";
import { Dialog } from "../../ui/Dialog";
import { Checkbox, ErrorLine } from "../../ui/forms";
import { t } from "../../words/say";
import type { Shown } from "../connection";
import { Ask, Select, useSteps, useTick } from "../parts";
import { apartRoute, byeRoute, hasNextRound, pairsFreely, playerRoute } from "../state";
import { byName } from "../words";

type Props = Shown & { player: Entrant };
type Send = (method: string, path: string, body?: object) => void;

const scoringByes = ["fullBye", "halfBye"];
const byeKinds = [...scoringByes, "zeroBye"];

/** A bye for the next round, and for those that the player missed, as a latecomer has. */
function Byes({ tournament, player, send }: Props & { send: Send }) {
  const field = (round: number, kinds: string[], value: string, none: string) => (
    <Select
      key={round}
      label={t("tournament.byeInRound", { round })}
      options={[
        { value: "", label: none },
        ...kinds.map((result) => ({ value: result, label: t("tournament.byeKind", { result }) })),
      ]}
      value={kinds.includes(value) ? value : ""}
      onChange={(result) => send(result ? "PUT" : "DELETE", byeRoute(round, player.id), { result })}
    />
  );
  // Over a ladder's term, the missed weeks would fill the dialog.
  const rounds = tournament.format === "ladder" ? tournament.rounds.slice(-1) : tournament.rounds;
  return (
    <>
      {rounds.map(({ number, boards }) => {
        const board = boards.find((board) => colorOf(board, player.id));
        const result = board?.result ?? "";
        const missed = !board || byeKinds.includes(result);
        return missed && field(number, scoringByes, result, t("tournament.missedRound"));
      })}
      {hasNextRound(tournament) &&
        field(tournament.round + 1, byeKinds, player.bye ?? "", t("tournament.playsAsUsual"))}
    </>
  );
}

function Apart({ tournament, player, send }: Props & { send: Send }) {
  const kept = new Set(tournament.apart?.filter((pair) => pair.includes(player.id)).flat());
  const others = byName(tournament.players).filter(({ id }) => id !== player.id);
  const free = others.filter(({ id, withdrawn, computer }) => !kept.has(id) && !withdrawn && !computer);
  return (
    <>
      <Select
        key={kept.size}
        label={t("tournament.keepApartFrom")}
        options={[
          { value: "", label: t("tournament.chooseSomeone") },
          ...free.map((other) => ({ value: other.id, label: playerName(other) })),
        ]}
        value=""
        onChange={(id) => id && send("PUT", apartRoute(player.id, id))}
      />
      {others
        .filter(({ id }) => kept.has(id))
        .map((other) => (
          <div key={other.id} class="kept-apart">
            <span>{t("tournament.neverMeets", { name: playerName(other) })}</span>
            <IconButton
              icon="close"
              label={t("tournament.letThemMeet", { name: playerName(other) })}
              onClick={() => send("DELETE", apartRoute(player.id, other.id))}
            />
          </div>
        ))}
    </>
  );
}

export function PlayerDialog({ onClose, ...props }: Props & { onClose(): void }) {
  const { tournament, connection, player } = props;
  const { format } = tournament;
  const { take, error } = useSteps();
  const [withdrawing, setWithdrawing] = useState(false);
  const send: Send = (method, path, body) => take(() => connection.change(method, path, body));
  const route = playerRoute(player.id);
  const noDevice = useTick(!!player.noDevice, (noDevice) => connection.change("PATCH", route, { noDevice }));
  const name = playerName(player);
  return (
    <Dialog title={name} onClose={onClose}>
      <Checkbox label={t("tournament.hasNoDevice")} {...noDevice} />
      {pairsFreely(format) && <Byes {...props} send={send} />}
      {format !== "roundRobin" && <Apart {...props} send={send} />}
      <ErrorLine text={error} />
      <Button icon="leave" onClick={() => setWithdrawing(true)}>
        {t("tournament.withdraw")}
      </Button>
      {withdrawing && (
        <Ask
          title={t("tournament.withdrawTitle", { name })}
          text={t("tournament.withdrawText", { format })}
          action={t("tournament.withdraw")}
          onConfirm={() => send("DELETE", route)}
          onClose={() => setWithdrawing(false)}
        />
      )}
    </Dialog>
  );
}
