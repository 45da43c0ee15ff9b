import { enterRoom } from "../api/rooms";
import { me } from "../api/session";
import type { LobbyGame, LobbyRoom } from "../api/wire";
import { playerName, resultHeadline, termsText } from "../game/words";
import { isSeated } from "../room/state";
import { Button, classes } from "../ui/Button";
import { factsText } from "../words/format";
import { bdi, rich, t } from "../words/say";

/** A game that was called off is no news, so its room shows only who is left. */
const playedOut = ({ ended }: LobbyRoom) => (ended?.result.reason === "aborted" ? undefined : ended);

function outcome(game: LobbyGame) {
  const winner = game.result.winner && game[game.result.winner];
  return winner ? rich("home.wonBy", { name: playerName(winner), bdi }) : resultHeadline(game.result);
}

/** One room of the lobby: its people first, then how things stand between them. */
export function RoomRow({ room }: { room: LobbyRoom }) {
  const { name, open, status, seeking } = room;
  const ended = playedOut(room);
  const [first = "", second] = [(ended ?? room).white, (ended ?? room).black]
    .filter((player) => !!player)
    .map(playerName);
  const action = isSeated(room, me.value?.id)
    ? "return"
    : open
      ? "play"
      : status === "playing"
        ? "watch"
        : "look";
  const state = open ? (ended ? "seatFree" : "waiting") : status === "waiting" ? "away" : status;
  return (
    <li class="list-row">
      <span class="list-row-text">
        <strong>
          {second ? rich("home.roomPlayers", { white: first, black: second, bdi }) : <bdi>{first}</bdi>}
        </strong>
        <span class="room-facts hint">
          <span class={classes("badge", state === "playing" && "good", open && "inviting")}>
            {t("home.roomState", { state })}
          </span>
          {ended && <span class="outcome">{outcome(ended)}</span>}
          <span>{factsText(termsText(room, room.customStart), seeking && t("home.quickPairing"))}</span>
          {!seeking && <bdi>{name}</bdi>}
        </span>
      </span>
      <Button
        variant={action === "play" ? "primary" : undefined}
        aria-label={t("home.enterNamedRoom", { action, name })}
        onClick={() => enterRoom(name, action === "play" ? "play" : "watch")}
      >
        {t("home.enterRoom", { action })}
      </Button>
    </li>
  );
}
