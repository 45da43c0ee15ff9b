// The daily games that want the player's attention. They wait to be found, and never call.

import { me } from "../api/session";
import type { ListedGame } from "../api/wire";
import { chatMuted } from "../app/preferences";
import { colorOf } from "../room/state";
import { currentGames } from "./connection";

export const isDue = (game: ListedGame) => !!game.dueAt && game.turn === colorOf(game, me.value?.id);

export const unreadIn = (game: ListedGame) => (chatMuted.value ? 0 : (game.unread ?? 0));

/** The most urgent first. */
export const gamesThatWait = () => [
  ...currentGames.value.filter(isDue).sort((a, b) => Number(a.dueAt) - Number(b.dueAt)),
  ...currentGames.value.filter((game) => !isDue(game) && unreadIn(game) > 0),
];
