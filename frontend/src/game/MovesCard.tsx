import type { ComponentChildren } from "preact";
import type { Game } from "../api/wire";
import { MoveList } from "../board/MoveList";
import { MoveNav } from "../board/MoveNav";
import { t } from "../words/say";
import { useOpeningText } from "./opening";
import type { Replay } from "./useReplay";

/** A game's opening, its moves, and the buttons to step through them, then any children. */
export function MovesCard({
  game,
  replay,
  children,
}: {
  game: Game;
  replay: Replay;
  children?: ComponentChildren;
}) {
  const { ply, plies, onPly, onFlip } = replay;
  const opening = useOpeningText(game.opening);
  return (
    <div class="card flush moves-card grow">
      <p class="opening" title={opening}>
        {opening ?? t("common.moves")}
      </p>
      <MoveList initialFen={game.initialFen} moves={game.moves} ply={ply} onPly={onPly} />
      <MoveNav
        ply={ply}
        plies={plies}
        onPly={onPly}
        onFlip={onFlip}
        behind={replay.lookingBack && !game.result}
      >
        {children}
      </MoveNav>
    </div>
  );
}
