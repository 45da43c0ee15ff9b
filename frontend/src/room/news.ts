import type { Color, OfferKind, Room } from "../api/types";
import { opposite } from "../board/position";
import { colorName, resultText, spokenMove } from "../game/words";
import { colors, hasOffer } from "./state";

export const offerWords: Record<OfferKind, { asks: string; noun: string }> = {
  draw: { asks: "offers a draw", noun: "draw offer" },
  takeback: { asks: "asks for a takeback", noun: "takeback request" },
  pause: { asks: "asks for a pause", noun: "pause request" },
  resume: { asks: "is ready to go on", noun: "request to go on" },
  rematch: { asks: "wants a rematch", noun: "rematch offer" },
};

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
    return [
      { text: `The game has started.${color ? ` You play ${colorName(color)}.` : ""}`, sound: "notice" },
    ];
  }
  return [...gameNews(before, after), ...offerNews(before, after, color), ...seatNews(before, after, color)];
}

function gameNews(before: Room, after: Room): News[] {
  const { moves, turn, result } = after.game;
  const news: News[] = [];
  const last = moves.at(-1);
  if (moves.length < before.game.moves.length) {
    news.push({ text: `The move was taken back. ${colorName(turn)} to move.`, sound: "move", toast: true });
  } else if (last && after.game.fen !== before.game.fen) {
    const sound = last.san.includes("x") ? "capture" : "move";
    news.push({ text: `${colorName(opposite(turn))}: ${spokenMove(last.san)}.`, sound });
  }
  if (result && !before.game.result) {
    news.push({ text: `${resultText(result, turn)}.`, sound: "end" });
  } else if (after.paused !== before.paused) {
    news.push({ text: after.paused ? "The game is paused." : "The game goes on." });
  }
  return news;
}

function offerNews(before: Room, after: Room, color: Color | undefined): News[] {
  const made = after.offers
    .filter((offer) => offer.by !== color && !hasOffer(before, offer))
    .map(({ kind, by }): News => ({ text: `${after[by]?.name} ${offerWords[kind].asks}.`, sound: "notice" }));
  // An offer that was accepted, or overtaken, went with some other change.
  const unchanged =
    after.game.fen === before.game.fen &&
    after.status === before.status &&
    after.paused === before.paused &&
    colors.every((side) => after[side]);
  const declined = before.offers
    .filter((offer) => unchanged && offer.by === color && !hasOffer(after, offer))
    .map(({ kind }) => ({ text: `Your ${offerWords[kind].noun} was declined.`, toast: true }));
  return [...made, ...declined];
}

function seatNews(before: Room, after: Room, color: Color | undefined): News[] {
  return colors.flatMap((side) => {
    const [was, is] = [before[side], after[side]];
    if (side === color || !was) return [];
    if (!is) return { text: `${was.name} has left the room.` };
    if (is.online === was.online) return [];
    return is.online
      ? { text: `${is.name} is back.`, toast: !!color }
      : { text: `${is.name} has disconnected.` };
  });
}
