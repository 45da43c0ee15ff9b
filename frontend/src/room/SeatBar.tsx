import { me } from "../api/session";
import type { Color, Room } from "../api/wire";
import { PlayerBar } from "../game/PlayerBar";
import { PlayerName } from "../game/PlayerName";
import { classes } from "../ui/Button";
import { rich, t } from "../words/say";
import { LiveClock } from "./LiveClock";
import { colors, hasBothSeats, isClosed, isDaily, isLive } from "./state";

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
  const points = (side: Color) => room[side]?.points ?? room.score[(room[side] ?? game[side])?.id ?? ""] ?? 0;
  const hasScore = colors.some((side) => points(side) > 0);
  const away = seat?.expected ? t("room.badgeExpected") : t("room.badgeAway");
  const presence = seat ? !seat.online && !own && !isDaily(game) && away : player && t("room.badgeLeft");
  const badges = (
    <>
      {own && <span class="badge">{t("room.badgeYou")}</span>}
      {presence && <span class={classes("badge", !seat?.expected && "bad")}>{presence}</span>}
      {hasScore && player && (
        <span class="badge">
          {rich("room.badgeScore", {
            score: scoreText(points(color)),
            word: (text) => <span class="score-word">{text}</span>,
          })}
        </span>
      )}
    </>
  );
  return (
    <PlayerBar
      color={color}
      name={player ? <PlayerName of={player} /> : isClosed(room) ? t("room.nobody") : t("common.freeSeat")}
      game={game}
      ply={ply}
      badges={badges}
    >
      {game.clock && game.timeControl ? (
        <LiveClock
          color={color}
          clock={game.clock}
          at={at}
          initialMs={game.timeControl[`${color}InitialMs`]}
          own={own || hasBothSeats(room, me.value?.id)}
          daily={isDaily(game)}
        />
      ) : (
        isLive(room) && game.turn === color && <span class="badge good">{t("room.badgeToMove")}</span>
      )}
    </PlayerBar>
  );
}
