// A daily game often ends while one of its players is away. The home page holds the result for them.

import { me } from "../api/session";
import type { GameSummary } from "../api/wire";
import { personal } from "../app/personal";
import { colorOf, isDaily } from "../room/state";
import { useOnScreen } from "./useOnScreen";

const newsForMs = 14 * 24 * 60 * 60 * 1000;
const remembered = 100;

const seen = personal<string[]>("seenResults", []);

export const isUnseenResult = (game: GameSummary) =>
  isDaily(game) &&
  !!colorOf(game, me.value?.id) &&
  (game.endedAt ?? 0) > Date.now() - newsForMs &&
  !seen.value.includes(game.id);

export function markSeen(...ids: string[]) {
  seen.value = [...seen.value, ...ids].slice(-remembered);
}

/** For a page that shows how game ended. */
export function useResultSeen(game: GameSummary | undefined) {
  useOnScreen(game && isUnseenResult(game) ? game.id : undefined, markSeen);
}
