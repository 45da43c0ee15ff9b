import { useState } from "preact/hooks";
import type { Color, Game } from "../api/wire";
import { announce } from "../app/announce";
import { opposite } from "../board/position";
import { t } from "../words/say";
import { spokenMove } from "./words";

/**
 * Which of a game's positions is on the board, and which way up. It follows the game, until the
 * viewer steps back: then new moves leave it where it is.
 */
export function useReplay(game: Game, side: Color = "white") {
  const [pinned, setPinned] = useState<{ gameId: string; ply: number }>();
  const [flippedGame, setFlippedGame] = useState<string>();
  const plies = game.moves.length;
  const lookingBack = pinned?.gameId === game.id && pinned.ply < plies;
  // A takeback has reached the pinned position, so the board is following again.
  if (pinned && !lookingBack) setPinned(undefined);

  const ply = lookingBack ? pinned.ply : plies;
  const move = game.moves[ply - 1];
  const orientation = flippedGame === game.id ? opposite(side) : side;
  return {
    ply,
    plies,
    lookingBack,
    board: {
      orientation,
      fen: move?.fen ?? game.initialFen,
      lastMove: move?.uci,
      check: lookingBack ? move?.check : game.check,
    },
    onPly(target: number) {
      setPinned(target < plies ? { gameId: game.id, ply: target } : undefined);
      const shown = game.moves[target - 1];
      announce(
        shown ? t("game.showingMove", { move: spokenMove(shown.san) }) : t("game.showingTheStartingPosition"),
      );
    },
    onFlip: () => setFlippedGame((id) => (id === game.id ? undefined : game.id)),
  };
}

export type Replay = ReturnType<typeof useReplay>;
