import { useState } from "preact/hooks";
import { apiUrl } from "../api/client";
import type { Color, Room } from "../api/wire";
import { toast, toastError } from "../app/announce";
import { navigate } from "../app/router";
import { opposite } from "../board/position";
import { Button, LinkButton } from "../ui/Button";
import { Confirm } from "../ui/Dialog";
import type { IconName } from "../ui/Icon";
import { useSettled } from "../ui/time";
import { t } from "../words/say";
import type { Command, OfferKind } from "./commands";
import type { RoomConnection } from "./connection";
import { hasOffer, hasSeatToTake } from "./state";

const confirmations = () => ({
  resign: { title: t("room.resignThisGame"), text: t("room.yourOpponentWillWin"), action: t("room.resign") },
  abort: { title: t("room.abortThisGame"), text: t("room.abortWarning"), action: t("room.abort") },
});

interface Props {
  connection: RoomConnection;
  room: Room;
  color?: Color;
  onSit(): void;
}

/** What a visitor can do. Through a game every button keeps its place, whatever is on offer. */
export function Actions({ connection, room, color, onSit }: Props) {
  const [confirming, setConfirming] = useState<{ type: "resign" | "abort"; gameId: string }>();
  const { game, status } = room;
  const usable = useSettled(`${game.id} ${status}`) && connection.link.value === "open";
  const send = (command: Command) => connection.send(command).catch(toastError);

  const action = (icon: IconName, label: string, onClick: () => void, possible = true) => (
    <Button
      key={label}
      variant="quiet"
      class="tall"
      icon={icon}
      aria-disabled={!usable || !possible}
      onClick={onClick}
    >
      {label}
    </Button>
  );

  function offer(kind: OfferKind, icon: IconName, label: string, possible = true) {
    const opponent = color && room[opposite(color)];
    const made = !!color && hasOffer(room, { kind, by: color });
    async function onClick() {
      await connection.send({ type: "offer", kind });
      if (kind === "draw" && opponent?.computer) toast(t("room.computerDeclines"));
    }
    return action(
      icon,
      made && kind === "rematch" ? t("room.offered") : label,
      () => onClick().catch(toastError),
      possible && !made && !!opponent,
    );
  }

  const leave = (label: string) =>
    action("leave", label, () => connection.send({ type: "leave" }).then(() => navigate(""), toastError));

  if (color && status === "playing") {
    const hasMoved = game.moves.length >= (game.turn === color ? 2 : 1);
    const ending = game.moves.length < 2 ? "abort" : "resign";
    return (
      <div class="actions">
        {offer("takeback", "undo", t("room.takeback"), hasMoved)}
        {offer("draw", "draw", t("room.offerDraw"))}
        {room.paused
          ? offer("resume", "play", t("common.resume"))
          : offer("pause", "pause", t("common.pause"))}
        {action("flag", confirmations()[ending].action, () =>
          setConfirming({ type: ending, gameId: game.id }),
        )}
        {confirming?.gameId === game.id && (
          <Confirm
            {...confirmations()[confirming.type]}
            onConfirm={() => send({ type: confirming.type })}
            onClose={() => setConfirming(undefined)}
          />
        )}
      </div>
    );
  }

  const canSit = !color && hasSeatToTake(room);
  const hasRecord = status === "finished" && game.moves.length > 0;
  if (!color && !canSit && !hasRecord) return null;
  return (
    <div class="actions" inert={!usable}>
      {canSit && action("play", t("room.takeASeat"), onSit)}
      {color && status === "finished" && offer("rematch", "repeat", t("room.rematch"))}
      {hasRecord && (
        <>
          <LinkButton
            variant="quiet"
            class="tall"
            icon="chart"
            aria-disabled={!usable}
            href={`game/${game.id}#review`}
          >
            {t("common.review")}
          </LinkButton>
          <LinkButton
            variant="quiet"
            class="tall"
            icon="download"
            aria-disabled={!usable}
            href={apiUrl(`games/${game.id}/pgn`)}
            download
          >
            {t("common.pgn")}
          </LinkButton>
        </>
      )}
      {color && leave(status === "waiting" ? t("room.closeTheRoom") : t("room.leave"))}
    </div>
  );
}
