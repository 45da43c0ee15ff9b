import type { Color, Room } from "../api/wire";
import { opposite } from "../board/position";
import { colorName, playerName, resultText, spokenMove } from "../game/words";
import { withFullStop } from "../words/format";
import { t } from "../words/say";
import type { OfferKind } from "./commands";
import { colors, hasOffer, isDaily } from "./state";

export const offerText = (kind: OfferKind, name: string) => t("room.offer", { kind, name });

export interface News {
  text: string;
  sound?: "move" | "capture" | "end" | "notice";
  /** Set where nothing else on the page would show it. */
  toast?: boolean;
}

/** What happened between two states of a room, as told to the player of color or to a spectator. */
export function newsBetween(before: Room, after: Room, color: Color | undefined): News[] {
  if (before.game.id !== after.game.id || before.status === "waiting") {
    if (after.status !== "playing") return [];
    return [{ text: t("room.started", { color }), sound: "notice" }];
  }
  return [
    ...gameNews(before, after),
    ...offerNews(before, after, color),
    ...requestNews(before, after, color),
    ...seatNews(before, after, color),
  ];
}

function requestNews(before: Room, after: Room, color: Color | undefined): News[] {
  return (after.consent?.asking ?? [])
    .filter((asker) => color && !before.consent?.asking.some(({ id }) => id === asker.id))
    .map((asker) => ({
      text: withFullStop(t("room.asksToPlay", { name: playerName(asker) })),
      sound: "notice",
    }));
}

function gameNews(before: Room, after: Room): News[] {
  const { moves, turn, result } = after.game;
  const news: News[] = [];
  const last = moves.at(-1);
  if (moves.length < before.game.moves.length) {
    news.push({ text: t("room.takenBack", { turn }), sound: "move", toast: true });
  } else if (last && after.game.fen !== before.game.fen) {
    const sound = last.san.includes("x") ? "capture" : "move";
    news.push({ text: t("room.moved", { color: opposite(turn), move: spokenMove(last.san) }), sound });
  }
  if (result && !before.game.result) {
    news.push({ text: withFullStop(resultText(result, turn)), sound: "end" });
  } else if (after.paused !== before.paused) {
    news.push({ text: after.paused ? t("room.theGameIsPaused") : t("room.theGameGoesOn") });
  }
  return news;
}

function offerNews(before: Room, after: Room, color: Color | undefined): News[] {
  const made = after.offers
    .filter((offer) => offer.by !== color && !hasOffer(before, offer))
    .map(
      ({ kind, by }): News => ({
        text: withFullStop(offerText(kind, after[by] ? playerName(after[by]) : colorName(by))),
        sound: "notice",
      }),
    );
  // An offer that was accepted, or overtaken, went with some other change.
  const unchanged =
    after.game.fen === before.game.fen &&
    after.status === before.status &&
    after.paused === before.paused &&
    colors.every((side) => after[side]);
  const declined = before.offers
    .filter((offer) => unchanged && offer.by === color && !hasOffer(after, offer))
    .map(({ kind }) => ({ text: t("room.offerDeclined", { kind }), toast: true }));
  return [...made, ...declined];
}

function seatNews(before: Room, after: Room, color: Color | undefined): News[] {
  return colors.flatMap((side) => {
    const [was, is] = [before[side], after[side]];
    if (side === color || !was) return [];
    if (!is) return { text: t("room.playerLeft", { name: playerName(was) }) };
    if (is.online === was.online || isDaily(after.game)) return [];
    if (was.expected) return { text: t("room.playerArrived", { name: playerName(is) }) };
    return is.online
      ? { text: t("room.playerBack", { name: playerName(is) }), toast: !!color }
      : { text: t("room.playerDisconnected", { name: playerName(is) }) };
  });
}
