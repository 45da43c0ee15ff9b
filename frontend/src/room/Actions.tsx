import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { apiUrl } from "../api/client";
import type { Color, Room } from "../api/wire";
import { toast, toastError } from "../app/announce";
import { navigate } from "../app/router";
import { opposite } from "../board/position";
import { Button, LinkButton } from "../ui/Button";
import type { IconName } from "../ui/Icon";
import { useSettled } from "../ui/time";
import { t } from "../words/say";
import type { Command, OfferKind } from "./commands";
import type { RoomConnection } from "./connection";
import { ConfirmEnding, type Ending } from "./Endings";
import { allows, hasOffer, hasSeatToTake } from "./state";
import { useSeatRequest } from "./useIntent";

interface Props {
  connection: RoomConnection;
  room: Room;
  /** On one device, the side to move. */
  color?: Color;
  onSit(): void;
  /** The last button of the row. */
  children?: ComponentChildren;
}

/** What a visitor can do. Through a game every button keeps its place, whatever is on offer. */
export function Actions({ connection, room, color, onSit, children }: Props) {
  const [confirming, setConfirming] = useState<{ ending: Ending; gameId: string }>();
  const { game, status } = room;
  const usable = useSettled(`${game.id} ${status}`) && connection.link.value === "open";
  const request = useSeatRequest(connection, room);
  const send = (command: Command) => connection.send(command).catch(toastError);

  const action = (icon: IconName, label: string, onClick: () => void, possible = true) => (
    <Button
      key={icon}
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
    if (!allows(room, kind)) return null;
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

  function duringGame() {
    const hasMoved = game.moves.length >= (game.turn === color && !game.sameDevice ? 2 : 1);
    const confirm = (ending: Ending) => () => setConfirming({ ending, gameId: game.id });
    const ending = game.moves.length < 2 && allows(room, "abort") ? "abort" : "resign";
    return (
      <>
        {offer("takeback", "undo", t("room.takeback"), hasMoved)}
        {game.sameDevice
          ? action("draw", t("room.offerDraw"), confirm("draw"))
          : offer("draw", "draw", t("room.offerDraw"))}
        {room.paused
          ? offer("resume", "play", t("common.resume"))
          : offer("pause", "pause", t("common.pause"))}
        {action("flag", ending === "abort" ? t("room.abort") : t("room.resign"), confirm(ending))}
        {confirming?.gameId === game.id && (
          <ConfirmEnding
            ending={confirming.ending}
            room={room}
            send={send}
            onClose={() => setConfirming(undefined)}
          />
        )}
      </>
    );
  }

  const link = (icon: IconName, label: string, href: string, download = false) => (
    <LinkButton
      variant="quiet"
      class="tall"
      icon={icon}
      aria-disabled={!usable}
      inert={!usable}
      href={href}
      download={download || undefined}
    >
      {label}
    </LinkButton>
  );

  function seat() {
    if (request.stands) return action("close", t("room.withdraw"), request.withdraw);
    return action("play", room.consent ? t("room.askToPlay") : t("room.takeASeat"), onSit);
  }

  function betweenGames() {
    const hasRecord = status === "finished" && game.moves.length > 0;
    const leave = () => connection.send({ type: "leave" }).then(() => navigate(""), toastError);
    return (
      <>
        {!color && hasSeatToTake(room) && seat()}
        {color && status === "finished" && offer("rematch", "repeat", t("room.rematch"))}
        {hasRecord && link("chart", t("common.review"), `game/${game.id}#review`)}
        {hasRecord && link("download", t("common.pgn"), apiUrl(`games/${game.id}/pgn`), true)}
        {color && action("leave", status === "waiting" ? t("room.closeTheRoom") : t("room.leave"), leave)}
      </>
    );
  }

  return (
    <div class="actions">
      {color && status === "playing" ? duringGame() : betweenGames()}
      {children}
    </div>
  );
}
