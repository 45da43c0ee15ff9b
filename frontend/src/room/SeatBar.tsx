import type { Color, Room } from "../api/types";
import { PlayerBar } from "../game/PlayerBar";
import { LiveClock } from "./LiveClock";
import { isLive } from "./state";

interface Props {
  room: Room;
  /** The time of day at which the room's clock was read. */
  at: number;
  color: Color;
  own: boolean;
  ply: number;
}

const scoreText = (points: number) => String(points).replace(/^0\.5$|\.5$/, "½");

export function SeatBar({ room, at, color, own, ply }: Props) {
  const { game } = room;
  const seat = room[color];
  // Someone who has left a finished game is still the one who played it.
  const player = seat ?? game[color];
  const hasScore = Object.values(room.score).some((points) => points > 0);
  const presence = seat ? !seat.online && !own && "away" : player && "left";
  const badges = (
    <>
      {own && <span class="badge">you</span>}
      {presence && <span class="badge bad">{presence}</span>}
      {hasScore && player && (
        <span class="badge">
          <span class="score-word">score </span>
          {scoreText(room.score[player.id] ?? 0)}
        </span>
      )}
    </>
  );
  return (
    <PlayerBar color={color} name={player?.name ?? "Free seat"} game={game} ply={ply} badges={badges}>
      {game.clock && game.timeControl ? (
        <LiveClock
          color={color}
          clock={game.clock}
          at={at}
          initialMs={game.timeControl[`${color}InitialMs`]}
          own={own}
        />
      ) : (
        isLive(room) && game.turn === color && <span class="badge good">to move</span>
      )}
    </PlayerBar>
  );
}
