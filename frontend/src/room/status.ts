import type { Color, Room } from "../api/wire";
import { opposite } from "../board/position";
import { colorName, playerName, resultHeadline, resultText } from "../game/words";
import { sentences, waitText, withFullStop } from "../words/format";
import { t } from "../words/say";
import type { Command } from "./commands";
import { offerText } from "./news";
import { colors } from "./state";

/** The one thing that a visitor most needs to know now, and the answers that it calls for. */
export interface RoomStatus {
  title: string;
  detail?: string;
  tone?: "good" | "attention";
  answers?: { label: string; command: Command }[];
}

const longestName = 12;

/** A long name would push the news itself out of the panel. */
function shortName(room: Room, color: Color): string {
  const name = room[color] && playerName(room[color]);
  return name && name.length <= longestName ? name : colorName(color);
}

/** The room's status for the player of color, or for a spectator. */
export function statusOf(room: Room, color: Color | undefined): RoomStatus {
  if (room.status === "waiting") {
    return { title: t("room.waitingTitle"), detail: t("room.waitingText") };
  }
  const question = color && (claim(room, color) ?? offer(room, color));
  const { result, turn } = room.game;
  if (!result) return question ?? absence(room, color) ?? progress(room, color);
  const tone = color && result.winner === color ? "good" : undefined;
  return { title: resultHeadline(result, color), tone, ...question, detail: resultText(result, turn) };
}

function claim(room: Room, color: Color): RoomStatus | undefined {
  const opponent = room[opposite(color)];
  if (opponent?.claimableInMs !== 0) return undefined;
  return {
    title: t("room.stillAway", { name: shortName(room, opposite(color)) }),
    detail: t("room.claimText"),
    tone: "attention",
    answers: [
      { label: t("room.claimWin"), command: { type: "claim", kind: "win" } },
      { label: t("room.callDraw"), command: { type: "claim", kind: "draw" } },
    ],
  };
}

function offer(room: Room, color: Color): RoomStatus | undefined {
  const standing = room.offers.find(({ by }) => by !== color);
  if (!standing) return undefined;
  const { kind, by } = standing;
  return {
    title: offerText(kind, shortName(room, by)),
    tone: "attention",
    answers: [
      { label: t("room.accept"), command: { type: "accept", kind } },
      { label: t("room.decline"), command: { type: "decline", kind } },
    ],
  };
}

function absence(room: Room, color: Color | undefined): RoomStatus | undefined {
  const away = colors.find((side) => side !== color && room[side]?.online === false);
  if (!away) return undefined;
  const { title: now } = progress(room, color);
  const wait = color && room[away]?.claimableInMs;
  return {
    title: t("room.isDisconnected", { name: shortName(room, away) }),
    detail: sentences(withFullStop(now), !!wait && t("room.claimIn", { wait: waitText(wait) })),
    tone: "attention",
  };
}

function progress(room: Room, color: Color | undefined): RoomStatus {
  const { turn, check } = room.game;
  const own = room.offers.findLast(({ by }) => by === color);
  const sent = own && t("room.offerWaiting", { kind: own.kind });
  if (room.paused) {
    return {
      title: t("room.paused"),
      detail: sent ?? (room.exhibition ? undefined : t("room.pausedText")),
    };
  }

  const mover = room[turn];
  const theirs = mover?.computer && color ? t("room.theComputerIsThinking") : t("room.sideToMove", { turn });
  const checked = turn === color ? t("room.youAreInCheck") : t("room.sideInCheck", { turn });
  const firstMove =
    room.firstMoveInMs !== undefined && t("room.firstMoveIn", { wait: waitText(room.firstMoveInMs) });
  const seat = color ? t("room.youPlay", { color }) : t("room.youAreWatching");
  return {
    title: turn === color ? t("common.yourMove") : theirs,
    detail: sent || (check && checked) || firstMove || seat,
    tone: turn === color ? "good" : undefined,
  };
}
