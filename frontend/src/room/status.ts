import type { Color, Room } from "../api/wire";
import { opposite } from "../board/position";
import { colorName, playerName, resultHeadline, resultText } from "../game/words";
import { sentences, waitText, withFullStop } from "../words/format";
import { t } from "../words/say";
import type { Command } from "./commands";
import { offerText } from "./news";
import { canBeTaken, colorOf, colors, hasBothSeats, isAsking, isClosed, isDaily } from "./state";

/** The one thing that a visitor most needs to know now, and the answers that it calls for. */
export interface RoomStatus {
  title: string;
  detail?: string;
  /** Whether the detail must be shown even where there is hardly room. */
  warns?: boolean;
  tone?: "good" | "attention";
  answers?: { label: string; command: Command }[];
}

const longestName = 12;

/** A long name would push the news itself out of the panel. */
function shortName(room: Room, color: Color): string {
  const name = room[color] && playerName(room[color]);
  return name && name.length <= longestName ? name : colorName(color);
}

/** The same, for someone who has no colour to go by. */
function cutShort(name: string): string {
  const letters = Array.from(new Intl.Segmenter().segment(name), ({ segment }) => segment);
  return letters.length > longestName ? `${letters.slice(0, longestName).join("")}…` : name;
}

/** The room's status for a player or a spectator, who may have no id. */
export function statusOf(room: Room, playerId: string | undefined): RoomStatus {
  if (room.status === "waiting") {
    return isClosed(room)
      ? { title: t("room.thisRoomHasClosed"), detail: t("room.closedText") }
      : {
          title: t("room.waitingTitle"),
          detail: isDaily(room.game) ? t("room.waitingForDays") : t("room.waitingText"),
        };
  }
  if (isAsking(room, playerId)) return { title: t("room.youAsked"), detail: t("room.youAskedText") };
  if (hasBothSeats(room, playerId)) return sharedStatus(room);
  const color = colorOf(room, playerId);
  const question = color && questionFor(room, color);
  const { result, turn } = room.game;
  if (!result) return question ?? absence(room, color) ?? progress(room, color);
  const tone = color && result.winner === color ? "good" : undefined;
  return { title: resultHeadline(result, color), tone, detail: resultText(result, turn), ...question };
}

/** Two who share a device are called by their names. */
function sharedStatus(room: Room): RoomStatus {
  const { result, turn, check } = room.game;
  if (result) {
    const { winner } = result;
    const title = winner ? t("room.namedWins", { name: shortName(room, winner) }) : resultHeadline(result);
    return { title, detail: resultText(result, turn), tone: winner ? "good" : undefined };
  }
  if (room.paused) return { title: t("room.paused") };
  return {
    title: t("room.namedToMove", { name: shortName(room, turn) }),
    detail: check ? t("room.sideInCheck", { turn }) : t("room.youPlay", { color: turn }),
    tone: "good",
  };
}

/** What the player of color has to answer, if anything. */
export const questionFor = (room: Room, color: Color) =>
  claim(room, color) ?? seatRequest(room, color) ?? offer(room, color);

function seatRequest(room: Room, color: Color): RoomStatus | undefined {
  const asker = room.consent?.asking[0];
  const side = opposite(color);
  if (!asker || !canBeTaken(room, side)) return undefined;
  const losesScore = Object.keys(room.score).length > 0 && !(asker.id in room.score);
  return {
    title: t("room.asksToPlay", { name: cutShort(playerName(asker)) }),
    warns: losesScore,
    detail: t("room.ifAdmitted", { replaces: !!room[side], name: shortName(room, side), losesScore }),
    tone: "attention",
    answers: [
      { label: t("room.accept"), command: { type: "seat", kind: "admit", player: asker.id } },
      { label: t("room.decline"), command: { type: "seat", kind: "refuse", player: asker.id } },
    ],
  };
}

function claim(room: Room, color: Color): RoomStatus | undefined {
  const opponent = room[opposite(color)];
  if (opponent?.claimableInMs !== 0) return undefined;
  return {
    title: opponent.removed
      ? t("room.opponentRemoved")
      : t("room.stillAway", { name: shortName(room, opposite(color)) }),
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

const awaySide = (room: Room, color: Color | undefined) =>
  colors.find((side) => side !== color && room[side]?.online === false && !isDaily(room.game));

function awayText(room: Room, side: Color): string {
  const name = shortName(room, side);
  return room[side]?.expected ? t("room.isExpected", { name }) : t("room.isDisconnected", { name });
}

/** An absence comes first only where time is short. With no clock, people come and go. */
function absence(room: Room, color: Color | undefined): RoomStatus | undefined {
  const away = awaySide(room, color);
  if (!away || !room.game.clock?.running) return undefined;
  const wait = color && room[away]?.claimableInMs;
  return {
    title: awayText(room, away),
    detail: sentences(withFullStop(progress(room, color).title), !!wait && claimText(room, away, wait)),
    tone: "attention",
  };
}

/** A claim that their flag would forestall is not promised. */
function claimText({ game }: Room, away: Color, waitMs: number): string {
  const { clock } = game;
  const flagsFirst = clock?.running === away && clock[`${away}Ms`] + (clock.heldMs ?? 0) < waitMs;
  return flagsFirst ? t("room.flagFirst") : t("room.claimIn", { wait: waitText(waitMs) });
}

function firstMoveText({ firstMoveInMs, terms, game: { turn } }: Room): string | undefined {
  if (firstMoveInMs === undefined) return undefined;
  const wait = waitText(firstMoveInMs);
  return terms && !terms.noShowAborts ? t("room.forfeitIn", { wait, turn }) : t("room.firstMoveIn", { wait });
}

function progress(room: Room, color: Color | undefined): RoomStatus {
  const { turn, check } = room.game;
  const own = room.offers.findLast(({ by }) => by === color);
  const sent = own && t("room.offerWaiting", { kind: own.kind });
  const away = awaySide(room, color);
  const absent = away && withFullStop(awayText(room, away));
  if (room.paused) {
    return {
      title: t("room.paused"),
      detail: sentences(absent, sent ?? (!room.exhibition && t("room.pausedText"))),
    };
  }

  const mover = room[turn];
  const theirs = mover?.computer && color ? t("room.theComputerIsThinking") : t("room.sideToMove", { turn });
  const checked = turn === color ? t("room.youAreInCheck") : t("room.sideInCheck", { turn });
  const seat = color ? t("room.youPlay", { color }) : t("room.youAreWatching");
  return {
    title: turn === color ? t("common.yourMove") : theirs,
    detail: sentences(absent, sent || (check && checked) || firstMoveText(room) || seat),
    tone: turn === color ? "good" : undefined,
  };
}
