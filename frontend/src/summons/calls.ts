// Where the player is wanted.

import type { ComponentChildren } from "preact";
import { roomPath } from "../api/rooms";
import { me, session } from "../api/session";
import { tournamentPath } from "../api/tournaments";
import type { ListedGame, TournamentCall } from "../api/wire";
import { route } from "../app/router";
import { roomAt } from "../app/routes";
import { opposite } from "../board/position";
import { playerName } from "../game/words";
import { colorOf, isDaily } from "../room/state";
import { bdi, rich, t } from "../words/say";
import { currentGames, sentSet, tournamentCalls } from "./connection";

interface Call {
  id: string;
  text: ComponentChildren;
  /** The page that answers it, and the words on the link to that page. */
  path: string;
  action: string;
  isHere: boolean;
  isToGame?: boolean;
}

/** The next person at this device has calls of their own. */
export const callId = (subject: string) => `${me.value?.id} ${subject}`;

/** Whether the page is this room's. Its address may spell the name in another case. */
export function isAtRoom(room: string | undefined): boolean {
  const here = roomAt(route.value.path) ?? "";
  return room?.localeCompare(here.trim(), "en", { sensitivity: "accent" }) === 0;
}

/** A game that waits for the player's first move. The computer only calls in a tournament, and a daily game never. */
export function callToGame(game: ListedGame): Call | [] {
  const color = colorOf(game, me.value?.id);
  const opponent = color && game[opposite(color)];
  const hasMoved = game.plies >= (game.turn === color ? 2 : 1);
  if (!opponent || (opponent.computer && !game.event) || !game.room || hasMoved || isDaily(game)) return [];
  return {
    id: callId(game.id),
    text: rich("summons.gameStarted", { name: playerName(opponent), bdi }),
    path: roomPath(game.room),
    action: t("summons.goToGame"),
    isHere: isAtRoom(game.room),
    isToGame: true,
  };
}

/** A round in which the player has no room to go to: a real board, or a bye. */
function callToRound({ id, name, board }: TournamentCall): Call | [] {
  if (!board || (board.black && (board.result || !board.overTheBoard))) return [];
  const color = colorOf(board, me.value?.id) ?? "white";
  const opponent = board[opposite(color)];
  const path = tournamentPath(id);
  return {
    id: callId(`${id} ${board.round}.${board.board}`),
    text: opponent
      ? rich("summons.realBoard", { board: board.board, color, name: playerName(opponent), bdi })
      : rich("summons.noGame", { name, round: board.round, bdi }),
    path,
    action: t("summons.open"),
    isHere: route.value.path === path,
  };
}

/** Puzzles from the coach. They wait while the player is at a running game. */
export function callToSet(): Call | undefined {
  const set = sentSet.value;
  const isPlaying = currentGames.value.some(({ room, status }) => status === "playing" && isAtRoom(room));
  if (!set || session.value.host || isPlaying) return undefined;
  const path = `sets/${set.id}`;
  return {
    id: callId(`${set.id} ${set.sent}`),
    text: rich("summons.setSent", { name: set.name, bdi }),
    path,
    action: t("summons.open"),
    isHere: route.value.path === path,
  };
}

export const currentCalls = () => [
  ...currentGames.value.flatMap(callToGame),
  ...tournamentCalls.value.flatMap(callToRound),
  ...[callToSet()].filter((call) => !!call),
];
