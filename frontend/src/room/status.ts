import type { Color, Command, Room } from "../api/types";
import { opposite } from "../board/position";
import { colorName, resultHeadline, resultText, waitText } from "../game/words";
import { offerWords } from "./news";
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
  const name = room[color]?.name;
  return name && name.length <= longestName ? name : colorName(color);
}

/** The room's status for the player of color, or for a spectator. */
export function statusOf(room: Room, color: Color | undefined): RoomStatus {
  if (room.status === "waiting") {
    return { title: "Waiting for the second player", detail: "The board is locked until they join." };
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
    title: `${shortName(room, opposite(color))} is still away`,
    detail: "End the game, or keep waiting.",
    tone: "attention",
    answers: [
      { label: "Claim win", command: { type: "claim", kind: "win" } },
      { label: "Call draw", command: { type: "claim", kind: "draw" } },
    ],
  };
}

function offer(room: Room, color: Color): RoomStatus | undefined {
  const standing = room.offers.find(({ by }) => by !== color);
  if (!standing) return undefined;
  const { kind, by } = standing;
  return {
    title: `${shortName(room, by)} ${offerWords[kind].asks}`,
    tone: "attention",
    answers: [
      { label: "Accept", command: { type: "accept", kind } },
      { label: "Decline", command: { type: "decline", kind } },
    ],
  };
}

function absence(room: Room, color: Color | undefined): RoomStatus | undefined {
  const away = colors.find((side) => side !== color && room[side]?.online === false);
  if (!away) return undefined;
  const { title: now } = progress(room, color);
  const wait = color && room[away]?.claimableInMs;
  return {
    title: `${shortName(room, away)} is disconnected`,
    detail: wait ? `${now}. If they stay away, you can claim the game in ${waitText(wait)}.` : `${now}.`,
    tone: "attention",
  };
}

function progress(room: Room, color: Color | undefined): RoomStatus {
  const { turn, check } = room.game;
  const own = room.offers.findLast(({ by }) => by === color);
  const sent = own && `Your ${offerWords[own.kind].noun} is waiting for an answer.`;
  if (room.paused) {
    return {
      title: "Paused",
      detail: sent ?? (room.exhibition ? undefined : "The game goes on when both players agree."),
    };
  }

  const mover = room[turn];
  const theirs = mover?.computer && color ? "The computer is thinking" : `${colorName(turn)} to move`;
  const checked = turn === color ? "You are in check." : `${colorName(turn)} is in check.`;
  const firstMove =
    room.firstMoveInMs !== undefined &&
    `With no first move in ${waitText(room.firstMoveInMs)}, the game is called off.`;
  const seat = color ? `You play ${colorName(color)}.` : "You are watching.";
  return {
    title: turn === color ? "Your move" : theirs,
    detail: sent || (check && checked) || firstMove || seat,
    tone: turn === color ? "good" : undefined,
  };
}
